//! What the games on heaps of counters share.

mod adapter;
mod board;
mod code;
mod periodicity;
mod row;
mod sequence;
mod sparse;
mod table;
mod take_and_break;
mod three_way_breaks;
mod value_set;

pub use adapter::HeapRules;
pub use board::{HeapBoard, Heaps, Pair};
pub use code::{Code, Numerals};
pub use periodicity::Period;
pub use sequence::{DEFAULT_PERIOD_LIMIT, UnequalBreaks};
pub use take_and_break::{Allowance, TakeAndBreak};
pub use three_way_breaks::ThreeWayBreaks;

use super::{Action, Moves, Result, Taking, invalid};

/// A heap has about as many moves as counters, and listing them has to fit in memory.
const MAX_LISTED_MOVES: u64 = 10_000_000;

pub fn each_alone(heaps: &Heaps) -> impl Iterator<Item = Heaps> {
    heaps.iter().filter(|&&heap| heap > 0).map(|&heap| Heaps::from_slice(&[heap]))
}

/// The heaps with one of them replaced.
pub fn replacing(heaps: &Heaps, index: usize, with: &[u64]) -> Heaps {
    heaps[..index].iter().chain(with).chain(&heaps[index + 1..]).copied().collect()
}

/// Adds the move that leaves these heaps in the place of one.
#[inline]
pub fn leave(heaps: &Heaps, index: usize, leaves: &[u64], moves: &mut impl Moves<Heaps>) {
    moves.add(replacing(heaps, index, leaves), |_| {
        let counters = heaps[index] - leaves.iter().sum::<u64>();
        Action::Take(vec![Taking { heap: index, counters, leaves: leaves.to_vec() }])
    });
}

/// Adds a move that makes any number of the heaps smaller, and splits none.
#[inline]
pub fn shrink<Board: HeapBoard>(before: &Board, after: Board, moves: &mut impl Moves<Board>) {
    moves.add(after, |after| {
        let (before, after) = (before.sizes(), after.sizes());
        let taking = |heap: usize| Taking { heap, counters: before[heap] - after[heap], leaves: vec![after[heap]] };
        Action::Take((0..before.len()).filter(|&heap| after[heap] < before[heap]).map(taking).collect())
    });
}

pub fn check_listable(moves: u64) -> Result<()> {
    if moves > MAX_LISTED_MOVES {
        invalid!("this position has too many moves to list: the limit is {MAX_LISTED_MOVES}");
    }
    Ok(())
}
