//! The two players, and who wins.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Player {
    Left,
    Right,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    pub fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }

    /// The player who has this player's moves in a game that may be negated.
    pub fn swapped_if(self, negated: bool) -> Player {
        if negated { self.opponent() } else { self }
    }
}

/// Who may take a piece or an edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Colour {
    Left,
    Right,
    Either,
}

impl Colour {
    pub fn from_letter(letter: char) -> Option<Colour> {
        match letter {
            'L' => Some(Colour::Left),
            'R' => Some(Colour::Right),
            'E' => Some(Colour::Either),
            _ => None,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Colour::Left => 'L',
            Colour::Right => 'R',
            Colour::Either => 'E',
        }
    }

    pub fn swapped(self) -> Colour {
        match self {
            Colour::Left => Colour::Right,
            Colour::Right => Colour::Left,
            Colour::Either => Colour::Either,
        }
    }

    pub fn allows(self, player: Player) -> bool {
        !matches!((self, player), (Colour::Left, Player::Right) | (Colour::Right, Player::Left))
    }
}

/// An outcome class, held as whether each player wins moving first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub left_first: bool,
    pub right_first: bool,
}

impl Outcome {
    pub const NEXT: Outcome = Outcome { left_first: true, right_first: true };

    /// Left's order: L above N and P, and both above R.
    pub fn at_least(self, other: Outcome) -> bool {
        self.left_first >= other.left_first && self.right_first <= other.right_first
    }

    pub fn letter(self) -> &'static str {
        match (self.left_first, self.right_first) {
            (true, false) => "L",
            (false, true) => "R",
            (true, true) => "N",
            (false, false) => "P",
        }
    }
}
