//! What is known of duels, and what is only assumed.
//!
//! A duel that is under way is assumed lost, since to come back to it is to repeat. If one that was leant on is then
//! won, the losses of that pass may be wrong, and are forgotten. Wins never rest on an assumption.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::atlas::Spot;
use crate::game::{Player, Value};

/// For the prover.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Lost,
    AssumedLost,
    Won,
}

impl Verdict {
    pub fn of(is_won: bool) -> Verdict {
        if is_won { Verdict::Won } else { Verdict::Lost }
    }
}

/// The duels that differ only in the prover's lead.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub spot: Spot,
    pub rest: Value,
    pub prover: Player,
    pub mover: Player,
}

struct Record {
    won_from: i16,
    lost_up_to: i16,
    assumed_up_to: i16,
    is_leant_on: bool,
}

const BLANK: Record = Record { won_from: i16::MAX, lost_up_to: i16::MIN, assumed_up_to: i16::MIN, is_leant_on: false };

/// One search of the duels on a set of points. Those on fewer points have passes of their own, inside it.
pub struct Pass {
    first_assumption: usize,
    was_misled: bool,
}

/// A duel that is under way.
pub struct Attempt {
    index: usize,
    lead: i16,
    assumed_before: i16,
}

#[derive(Default)]
pub struct Records {
    records: IndexMap<Key, Record, FxBuildHasher>,
    /// The records that may hold an assumption, oldest first.
    assumptions: Vec<usize>,
    /// Whether an assumption of the present pass was leant on and proved wrong.
    is_misled: bool,
}

impl Records {
    pub fn verdict(&mut self, key: Key, lead: i16) -> Option<Verdict> {
        let record = self.records.get_mut(&key)?;
        if lead >= record.won_from || lead <= record.lost_up_to {
            return Some(Verdict::of(lead >= record.won_from));
        }
        let is_assumed = lead <= record.assumed_up_to;
        record.is_leant_on |= is_assumed;
        is_assumed.then_some(Verdict::AssumedLost)
    }

    /// The duel must have no verdict yet.
    pub fn begin(&mut self, key: Key, lead: i16) -> Attempt {
        let entry = self.records.entry(key);
        let index = entry.index();
        self.assumptions.push(index);
        Attempt { index, lead, assumed_before: std::mem::replace(&mut entry.or_insert(BLANK).assumed_up_to, lead) }
    }

    pub fn end(&mut self, Attempt { index, lead, assumed_before }: Attempt, verdict: Verdict) {
        let record = &mut self.records[index];
        match verdict {
            Verdict::Won => {
                record.won_from = record.won_from.min(lead);
                record.assumed_up_to = assumed_before;
                self.is_misled |= record.is_leant_on;
            }
            Verdict::Lost => record.lost_up_to = record.lost_up_to.max(lead),
            Verdict::AssumedLost => {}
        }
    }

    pub fn begin_pass(&mut self) -> Pass {
        Pass { first_assumption: self.assumptions.len(), was_misled: std::mem::take(&mut self.is_misled) }
    }

    /// Says whether the assumptions held. Then they are losses, since the opponent can keep play among them.
    pub fn end_pass(&mut self, Pass { first_assumption, was_misled }: Pass) -> bool {
        let have_held = !std::mem::replace(&mut self.is_misled, was_misled);
        for index in self.assumptions.drain(first_assumption..) {
            let Record { won_from, lost_up_to, assumed_up_to, .. } = self.records[index];
            let lost_up_to = if have_held { lost_up_to.max(assumed_up_to) } else { lost_up_to };
            self.records[index] = Record { won_from, lost_up_to, ..BLANK };
        }
        have_held
    }
}

#[cfg(test)]
mod tests {
    use super::super::atlas::Atlas;
    use super::super::region::Region;
    use super::*;
    use crate::game::grid::Grid;

    #[test]
    fn a_loss_that_leant_on_a_duel_stands_only_if_that_duel_is_lost() {
        let grid = Grid::<u64>::new(1, 1);
        let spot = Atlas::new(&grid).spot(Region { empty: 1, stones: [0; 2], footholds: [0; 2] });
        let [outer, inner] = Player::BOTH.map(|mover| Key { spot, rest: Value::ZERO, prover: Player::Left, mover });
        for (ending, left_behind) in [(Verdict::Won, None), (Verdict::AssumedLost, Some(Verdict::Lost))] {
            let mut records = Records::default();
            let pass = records.begin_pass();
            let (first, second) = (records.begin(outer, 0), records.begin(inner, 0));
            assert!(records.verdict(outer, 0) == Some(Verdict::AssumedLost));
            records.end(second, Verdict::AssumedLost);
            records.end(first, ending);
            assert_eq!(records.end_pass(pass), left_behind.is_some());
            assert!(records.verdict(inner, 0) == left_behind && records.verdict(inner, 1).is_none());
        }
    }
}
