//! Take-and-break games in which a move may leave three heaps.

use super::{Code, HeapRules, Heaps};
use crate::game::{Engine, Moves, Player, Result, StopFlag, Value};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ThreeWayBreaks {
    pub code: Code,
}

/// What one digit allows on one heap.
struct Leaving {
    counters: u64,
    unbroken: bool,
    /// The largest that the smallest part can be, in a break in two and in a break in three.
    halves: u64,
    thirds: u64,
}

impl ThreeWayBreaks {
    fn leavings(&self, heap: u64) -> impl Iterator<Item = Leaving> {
        self.code.digits.iter().zip((0..=heap).rev()).map(|(digit, counters)| {
            let may_leave = |heaps: u32| digit >> heaps & 1 == 1;
            let [halves, thirds] = [2, 3].map(|heaps| if may_leave(heaps) { counters / u64::from(heaps) } else { 0 });
            Leaving { counters, unbroken: may_leave(u32::from(counters > 0)), halves, thirds }
        })
    }

    fn check_listable(&self, heap: u64) -> Result<()> {
        let breaks = |left: Leaving| left.halves + left.thirds.saturating_mul(left.counters) / 4;
        super::check_listable(self.leavings(heap).map(breaks).fold(0, u64::saturating_add))
    }

    fn breaks_in_three(&self) -> bool {
        self.code.digits.iter().any(|&digit| digit >= 8)
    }
}

/// The values of single heaps. A break in three is its smallest part beside a break of the rest in two.
#[derive(Default)]
struct Sequence {
    values: Vec<u32>,
    /// For each heap, the different values of its breaks in two.
    in_two: Vec<Box<[u32]>>,
    /// A power of two above every value, and so above any exclusive-or of them.
    bound: usize,
}

impl Sequence {
    fn grundy(&mut self, rules: &ThreeWayBreaks, heap: usize, stop: &StopFlag) -> Result<u64> {
        while self.values.len() <= heap {
            stop.check()?;
            self.push_next(rules);
        }
        Ok(self.values[heap].into())
    }

    fn push_next(&mut self, rules: &ThreeWayBreaks) {
        let (heap, values) = (self.values.len(), &self.values);
        let mut reached = vec![false; self.bound];
        (1..=heap / 2).for_each(|small| reached[(values[small] ^ values[heap - small]) as usize] = true);
        self.in_two.push((0..self.bound as u32).filter(|&value| reached[value as usize]).collect());
        reached.fill(false);
        for Leaving { counters, unbroken, halves, thirds } in rules.leavings(heap as u64) {
            let left = counters as usize;
            if unbroken {
                reached[values[left] as usize] = true;
            }
            // A part of nothing, which is worth nought, stands for the breaks in two.
            for small in usize::from(halves == 0)..=thirds as usize {
                self.in_two[left - small].iter().for_each(|rest| reached[(values[small] ^ rest) as usize] = true);
            }
        }
        let mex = reached.iter().take_while(|&&reached| reached).count();
        self.bound = self.bound.max((mex + 1).next_power_of_two());
        self.values.push(mex as u32);
    }
}

impl HeapRules for ThreeWayBreaks {
    type Board = Heaps;
    const IMPARTIAL: bool = true;

    fn moves(&self, board: &Heaps, _: Player, moves: &mut impl Moves<Heaps>) -> Result<()> {
        for (index, &heap) in board.iter().enumerate() {
            self.check_listable(heap)?;
            for Leaving { counters: left, unbroken, halves, thirds } in self.leavings(heap) {
                if unbroken {
                    super::leave(board, index, &[left], moves);
                }
                for small in 1..=halves {
                    super::leave(board, index, &[small, left - small], moves);
                }
                for small in 1..=thirds {
                    for middle in small..=(left - small) / 2 {
                        super::leave(board, index, &[small, middle, left - small - middle], moves);
                    }
                }
            }
        }
        Ok(())
    }

    fn split(&self, board: Heaps, parts: &mut Vec<Heaps>) {
        parts.extend(super::each_alone(&board));
    }

    fn known_value(&self, part: &Heaps, engine: &Engine) -> Result<Option<Value>> {
        if !self.breaks_in_three() {
            return self.code.without_thirds().known_value(part, engine);
        }
        self.check_listable(part[0])?;
        let grundy = engine.table::<_, Sequence>(self).borrow_mut().grundy(self, part[0] as usize, &engine.stop)?;
        Ok(Some(engine.values().nimber(grundy)))
    }
}
