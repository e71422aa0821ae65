//! The boards of the games on heaps.

use std::hash::Hash;

use smallvec::{SmallVec, smallvec};

use crate::game::{Argument, Result};

/// The heaps in the order given. One that has been emptied stays, as 0.
pub type Heaps = SmallVec<[u64; 2]>;

pub trait HeapBoard: Clone + Eq + Hash + Send + Sync + 'static {
    fn read(arguments: &[Argument]) -> Result<Self>;

    fn sizes(&self) -> Heaps;

    /// The numbers that [`HeapBoard::read`] makes this board of.
    fn written(&self) -> Heaps {
        self.sizes()
    }

    /// How many counters the next move may take, if the board says.
    fn most(&self) -> Option<u64> {
        None
    }

    /// One stand-in for all the orders that the heaps can be in.
    fn sorted(&self) -> Self;
}

impl HeapBoard for Heaps {
    fn read(arguments: &[Argument]) -> Result<Heaps> {
        Argument::spread(arguments).iter().map(|heap| heap.count("the size of a heap")).collect()
    }

    fn sizes(&self) -> Heaps {
        self.clone()
    }

    fn sorted(&self) -> Heaps {
        let mut sorted: Heaps = self.iter().copied().filter(|&heap| heap > 0).collect();
        sorted.sort_unstable();
        sorted
    }
}

/// Exactly two heaps, which are quicker to search than a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pair {
    pub a: u64,
    pub b: u64,
}

impl HeapBoard for Pair {
    fn read(arguments: &[Argument]) -> Result<Pair> {
        match Heaps::read(arguments)?[..] {
            [a, b] => Ok(Pair { a, b }),
            _ => Argument::expected("the sizes of two heaps", arguments),
        }
    }

    fn sizes(&self) -> Heaps {
        smallvec![self.a, self.b]
    }

    #[inline]
    fn sorted(&self) -> Pair {
        Pair { a: self.a.min(self.b), b: self.a.max(self.b) }
    }
}
