//! Fibonacci Nim.

use smallvec::smallvec;

use crate::game::heaps::{self, HeapBoard, HeapRules, Heaps};
use crate::game::{Argument, Entry, Moves, Player, Result};

pub const ENTRY: Entry = Entry {
    name: "fibonacci_nim",
    calls: &[&["n"], &["n", "most"]],
    about: "One heap. The first move takes any number of counters but not all, or else up to `most`. \
            Each later move takes at most twice as many as the one before.",
    example: "outcome(fibonacci_nim(13)) == \"P\"",
    build: |arguments| FibonacciNim.into_position(ENTRY.name, arguments),
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Heap {
    counters: u64,
    /// How many may be taken, which is never more than there are.
    most: u64,
}

impl Heap {
    fn new(counters: u64, most: u64) -> Heap {
        Heap { counters, most: most.min(counters) }
    }

    fn untouched(counters: u64) -> Heap {
        Heap::new(counters, counters.saturating_sub(1))
    }
}

impl HeapBoard for Heap {
    fn read(arguments: &[Argument]) -> Result<Heap> {
        match Argument::spread(arguments) {
            [n] => Ok(Heap::untouched(n.count("the size of a heap")?)),
            [n, most] => Ok(Heap::new(n.count("the size of a heap")?, most.count("`most`")?)),
            _ => Argument::expected("the size of one heap, and perhaps the most that may be taken", arguments),
        }
    }

    fn sizes(&self) -> Heaps {
        smallvec![self.counters]
    }

    fn written(&self) -> Heaps {
        if *self == Heap::untouched(self.counters) { self.sizes() } else { smallvec![self.counters, self.most] }
    }

    fn most(&self) -> Option<u64> {
        (self.counters > 0).then_some(self.most)
    }

    fn sorted(&self) -> Heap {
        *self
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct FibonacciNim;

impl HeapRules for FibonacciNim {
    type Board = Heap;
    const IMPARTIAL: bool = true;

    fn moves(&self, heap: &Heap, _: Player, moves: &mut impl Moves<Heap>) -> Result<()> {
        heaps::check_listable(heap.most)?;
        for taken in 1..=heap.most {
            heaps::shrink(heap, Heap::new(heap.counters - taken, 2 * taken), moves);
        }
        Ok(())
    }

    fn is_small(&self, _: &Heap) -> bool {
        false
    }

    /// Whinihan's theorem: write the heap greedily as a sum of Fibonacci numbers, and take the last if you may.
    fn first_player_wins(&self, heap: &Heap) -> Option<bool> {
        let (mut rest, mut last) = (heap.counters, None);
        while rest > 0 {
            let (mut term, mut next) = (1, 2);
            while next <= rest {
                (term, next) = (next, term + next);
            }
            (rest, last) = (rest - term, Some(term));
        }
        Some(last.is_some_and(|term| term <= heap.most))
    }
}
