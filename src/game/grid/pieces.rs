//! A board with pieces of two colours on it.

use super::Bits;
use crate::game::{Colour, Player, Square};

/// A square in none of the three sets is blocked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pieces<B> {
    pub empty: B,
    pub owned: [B; 2],
}

impl<B: Bits> Pieces<B> {
    pub fn none(empty: B) -> Self {
        Pieces { empty, owned: [B::NONE; 2] }
    }

    #[inline]
    pub fn of(&self, player: Player) -> B {
        self.owned[player as usize]
    }

    #[inline]
    pub fn occupied(&self) -> B {
        self.owned[0] | self.owned[1]
    }

    #[inline]
    pub fn unblocked(&self) -> B {
        self.empty | self.occupied()
    }

    #[inline]
    pub fn within(&self, region: B) -> Self {
        Pieces { empty: self.empty & region, owned: self.owned.map(|owned| owned & region) }
    }

    #[inline]
    pub fn swapped(&self) -> Self {
        Pieces { empty: self.empty, owned: [self.owned[1], self.owned[0]] }
    }

    /// The board with each of these sets changed at the given squares.
    #[inline]
    pub fn toggled(&self, player: Player, empty: B, own: B, opposing: B) -> Self {
        let [left, right] = if player == Player::Left { [own, opposing] } else { [opposing, own] };
        Pieces { empty: self.empty ^ empty, owned: [self.owned[0] ^ left, self.owned[1] ^ right] }
    }

    pub fn at(&self, square: usize) -> Square {
        match (self.empty.has(square), self.owned.map(|owned| owned.has(square))) {
            (true, _) => Square::Empty,
            (_, [true, _]) => Square::Piece(Colour::Left),
            (_, [_, true]) => Square::Piece(Colour::Right),
            _ => Square::Blocked,
        }
    }
}
