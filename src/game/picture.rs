//! What a position looks like, as plain data for whoever draws it.

use serde::{Deserialize, Serialize};

use super::{Cake, Colour, Sheet};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Picture {
    /// A board, or a strip if it has one row.
    Grid {
        rows: Vec<Vec<Square>>,
        token: Token,
    },
    /// A Go board, on which a piece is a stone that lives. Left holds so many more prisoners than Right.
    Goban {
        rows: Vec<Vec<Square>>,
        prisoners: i64,
    },
    Heaps {
        sizes: Vec<u64>,
        /// How many counters the next move may take, in a game where that changes.
        most: Option<u64>,
    },
    Cakes(Vec<Cake>),
    /// Hackenbush edges. Vertex 0 is the ground.
    Garden(Vec<Edge>),
    /// Each vertex's name and what is on it, and edges between places in that list. A blocked vertex has been removed.
    Graph {
        vertices: Vec<(u32, Square)>,
        edges: Vec<(usize, usize)>,
    },
    /// The spots and curves of Sprouts.
    Sheet(Sheet),
    Negative(Box<Picture>),
    Sum(Vec<Picture>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Square {
    Empty,
    Blocked,
    Piece(Colour),
    Letter(char),
    /// A Go stone that may yet be taken.
    Capturable(Colour),
}

impl Square {
    pub fn from_letter(letter: char) -> Square {
        match letter {
            '.' => Square::Empty,
            '#' => Square::Blocked,
            _ => Colour::from_letter(letter).map_or(Square::Letter(letter), Square::Piece),
        }
    }

    pub fn letter(self) -> char {
        match self {
            Square::Empty => '.',
            Square::Blocked => '#',
            Square::Piece(colour) => colour.letter(),
            Square::Letter(letter) => letter,
            Square::Capturable(colour) => colour.letter().to_ascii_lowercase(),
        }
    }
}

/// The kind of piece that stands on a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Token {
    Stone,
    /// A stone on a rhombus of hexagons, where each row lies half a cell to the right of the one above.
    Hexagon,
    /// No piece: the empty squares are a bar of chocolate, whose top left square is poisoned.
    Chocolate,
    /// A coin that shows its square's letter, `H` or `T`.
    Face,
    Amazon,
    Coin,
    Domino,
    Amphibian,
    FoxOrGoose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Edge {
    pub ends: [u32; 2],
    pub colour: Colour,
}

impl Picture {
    /// The empty squares as `(row, column)`, if this is a board or a strip.
    pub fn empty_squares(&self) -> Option<Vec<(usize, usize)>> {
        match self {
            Picture::Grid { rows, .. } | Picture::Goban { rows, .. } => {
                let squares = rows.iter().enumerate().flat_map(|(r, row)| (0..row.len()).map(move |c| (r, c)));
                Some(squares.filter(|&(r, c)| rows[r][c] == Square::Empty).collect())
            }
            Picture::Negative(inner) => inner.empty_squares(),
            _ => None,
        }
    }
}
