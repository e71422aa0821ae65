//! Makes a whole ruleset, or a family of them, out of the rules of a game on heaps.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{HeapBoard, Period};
use crate::game::{
    Argument, Built, Call, Described, Engine, Family, FreeMoves, Image, Moves, Picture, Player, Position, Result,
    Ruleset, StoredFamily, Value, invalid,
};

/// The rules of a game on heaps, whose order must make no difference. An item that [`Ruleset`] also has means the
/// same here.
pub trait HeapRules: Clone + Eq + Hash + Send + Sync + 'static {
    type Board: HeapBoard;

    const IMPARTIAL: bool;

    fn moves(&self, board: &Self::Board, player: Player, moves: &mut impl Moves<Self::Board>) -> Result<()>;

    fn split(&self, board: Self::Board, parts: &mut Vec<Self::Board>) {
        parts.push(board);
    }

    fn known_value(&self, _part: &Self::Board, _engine: &Engine) -> Result<Option<Value>> {
        Ok(None)
    }

    fn is_small(&self, _part: &Self::Board) -> bool {
        true
    }

    /// Whether the first player wins a part with nothing beside it, where a theorem says so.
    fn first_player_wins(&self, _part: &Self::Board) -> Option<bool> {
        None
    }

    /// How the values of single heaps repeat, if the periodicity theorem covers these rules.
    fn period(&self, _engine: &Engine, _limit: usize) -> Result<Option<Period>> {
        Ok(None)
    }

    /// What a call such as `nim(3, 4)` builds.
    fn into_position(self, name: &'static str, arguments: &[Argument]) -> Result<Built> {
        let rules = OnHeaps { rules: self, name: Name::Plain(name) };
        Ok(Built::Position(Position::new::<OnHeaps<Self>>(rules, Self::Board::read(arguments)?)))
    }

    /// What a call such as `moore(2)` builds. Equal rules must be given equal parameters.
    fn into_family(self, name: &str, parameters: Vec<Argument>) -> Built {
        Built::Family(Arc::new(HeapFamily { rules: self, stored: Arc::new(StoredFamily::new(name, parameters)) }))
    }
}

struct HeapFamily<G> {
    rules: G,
    stored: Arc<StoredFamily>,
}

impl<G: HeapRules> Family for HeapFamily<G> {
    fn store(&self) -> StoredFamily {
        StoredFamily::clone(&self.stored)
    }

    fn position(&self, arguments: &[Argument]) -> Result<Position> {
        let rules = OnHeaps { rules: self.rules.clone(), name: Name::InFamily(self.stored.clone()) };
        Ok(Position::new::<OnHeaps<G>>(rules, G::Board::read(arguments)?))
    }

    fn period(&self, engine: &Engine, limit: usize) -> Result<Period> {
        match self.rules.period(engine, limit)? {
            Some(period) => Ok(period),
            None => {
                invalid!("the periodicity theorem covers subtraction and octal games, and {} is neither", self.stored)
            }
        }
    }
}

/// What an author calls on the heaps.
#[derive(Clone, PartialEq, Eq)]
enum Name {
    Plain(&'static str),
    InFamily(Arc<StoredFamily>),
}

#[derive(Clone, PartialEq, Eq)]
struct OnHeaps<G> {
    rules: G,
    name: Name,
}

/// Every search hashes its ruleset to find its tables, and the name would add nothing but time.
impl<G: Hash> Hash for OnHeaps<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rules.hash(hasher);
    }
}

impl<G: HeapRules> Ruleset for OnHeaps<G> {
    type Board = G::Board;
    const IMPARTIAL: bool = G::IMPARTIAL;

    #[inline]
    fn moves(&self, board: &G::Board, player: Player, options: &mut Vec<G::Board>) -> Result<()> {
        self.rules.moves(board, player, options)
    }

    fn described_moves(&self, board: &G::Board, player: Player) -> Result<Vec<Described<G::Board>>> {
        let mut moves = Vec::<Described<G::Board>>::new();
        self.rules.moves(board, player, &mut moves)?;
        Ok(moves)
    }

    fn call(&self, board: &G::Board) -> Option<Call> {
        let arguments = board.written().into_iter().map(Argument::of_count).collect();
        Some(match &self.name {
            Name::Plain(name) => Call::new(name, arguments),
            Name::InFamily(family) => StoredFamily::clone(family).called_on(arguments),
        })
    }

    /// A list even of one heap, since a move may break it.
    fn state(&self, board: &G::Board) -> Option<Argument> {
        Some(Argument::List(board.written().into_iter().map(Argument::of_count).collect()))
    }

    fn picture(&self, board: &G::Board) -> Result<Picture> {
        Ok(Picture::Heaps { sizes: board.sizes().into_vec(), most: board.most() })
    }

    #[inline]
    fn split(&self, board: G::Board, parts: &mut Vec<G::Board>) -> Result<()> {
        self.rules.split(board, parts);
        Ok(())
    }

    #[inline]
    fn key(&self, part: &G::Board) -> Result<Image<G::Board>> {
        Ok(Image::upright(part.sorted()))
    }

    fn known_value(&self, part: &G::Board, engine: &Engine) -> Result<Option<Value>> {
        self.rules.known_value(part, engine)
    }

    fn is_small(&self, part: &G::Board) -> bool {
        self.rules.is_small(part)
    }

    fn verdict(&self, parts: &[&G::Board], _: Player, spare: FreeMoves) -> Option<bool> {
        match parts {
            [only] if G::IMPARTIAL && spare == FreeMoves::NONE => self.rules.first_player_wins(only),
            _ => None,
        }
    }
}
