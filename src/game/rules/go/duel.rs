//! Whether a player wins a region beside a given value, without ever repeating a position.
//!
//! That takes only one good answer to each move, where a value takes them all.

use smallvec::SmallVec;

use super::aside::Aside;
use super::atlas::Spot;
use super::bounds::Bounds;
use super::records::{Key, Verdict};
use super::search::{Search, Searched};
use super::sure::Sure;
use crate::game::grid::Bits;
use crate::game::{Player, deeper};

/// A position in a duel takes about as long as listing so many moves.
const STEPS_TO_DUEL: usize = 3;

#[derive(Clone, Copy)]
pub struct Duel {
    pub spot: Spot,
    pub aside: Aside,
    /// The player who has to win without repeating.
    pub prover: Player,
    pub mover: Player,
}

impl Duel {
    /// The duel after a move to this spot.
    pub fn after(self, spot: Spot, captured: u8) -> Duel {
        Duel { spot, aside: self.aside.with(self.mover, captured.into()), mover: self.mover.opponent(), ..self }
    }

    pub fn lead(self) -> i16 {
        self.aside.sure[self.prover]
    }

    fn key(self) -> Key {
        Key { spot: self.spot, rest: self.aside.rest, prover: self.prover, mover: self.mover }
    }

    /// The verdict, if it follows from what is sure of the region.
    fn foregone(self, sure: Sure) -> Option<Verdict> {
        sure.winner(self.aside.sure, self.mover).map(|winner| Verdict::of(winner == self.prover))
    }
}

impl<B: Bits> Search<'_, B> {
    /// Whether the prover wins. No duel on the same points may be under way.
    pub fn wins(&mut self, duel: Duel) -> Searched<bool> {
        if let Some(verdict) = duel.foregone(self.atlas.sure(duel.spot)) {
            return Ok(verdict == Verdict::Won);
        }
        let duel = self.in_largest_part(duel)?;
        loop {
            let pass = self.records.begin_pass();
            let verdict = self.verdict(duel)?;
            if self.records.end_pass(pass) || verdict != Verdict::AssumedLost {
                return Ok(verdict == Verdict::Won);
            }
        }
    }

    /// The same duel, with the other parts of its region valued and put aside.
    fn in_largest_part(&mut self, mut duel: Duel) -> Searched<Duel> {
        let whole = self.atlas.region(duel.spot);
        let largest = whole.parts(self.grid).max_by_key(|part| part.points().count());
        let Some(largest) = largest.filter(|&largest| largest != whole) else { return Ok(duel) };
        for part in whole.parts(self.grid).filter(|&part| part != largest) {
            let value = self.bounds(part)?.worst_for(duel.prover);
            duel.aside = self.asides.sum(duel.aside, value);
        }
        Ok(Duel { spot: self.atlas.spot(largest), ..duel })
    }

    fn verdict(&mut self, duel: Duel) -> Searched<Verdict> {
        if let Some(verdict) = duel.foregone(self.atlas.sure(duel.spot)) {
            return Ok(verdict);
        }
        if let Some(&bounds) = self.known.get(&self.atlas.region(duel.spot)) {
            return Ok(self.by_value(duel, bounds));
        }
        if let Some(verdict) = self.recorded(duel) {
            return Ok(verdict);
        }
        let attempt = self.records.begin(duel.key(), duel.lead());
        self.spend(STEPS_TO_DUEL)?;
        let verdict = deeper(|| self.by_moves(duel))?;
        self.records.end(attempt, verdict);
        Ok(verdict)
    }

    fn by_value(&mut self, Duel { aside, prover, mover, .. }: Duel, bounds: Bounds) -> Verdict {
        let mut values = self.engine.values();
        let aside = aside.value(&mut values);
        let needed = values.negative(aside);
        let mover_loses = values.favours(mover, needed, bounds.worst_for(prover));
        Verdict::of(mover_loses != (mover == prover))
    }

    fn by_moves(&mut self, duel: Duel) -> Searched<Verdict> {
        let Duel { spot, aside, mover, .. } = duel;
        let mut choice = Choice::new(duel);
        let waiting = duel.after(spot, 0);
        // A move that is known to do saves searching the others, and keeps a cycle small.
        let mut unknown = SmallVec::<[u32; 16]>::new();
        for number in self.atlas.steps(spot, mover) {
            let step = self.atlas.step(number);
            let next = duel.after(step.to.unwrap_or(spot), step.captured);
            match next.foregone(step.sure).or_else(|| step.to.and_then(|_| self.recorded(next))) {
                Some(verdict) if choice.is_made_by(verdict) => return Ok(verdict),
                Some(_) => {}
                None => unknown.push(number),
            }
        }
        if let Some(verdict) = aside.spent_by(mover).and_then(|aside| self.recorded(Duel { aside, ..waiting }))
            && choice.is_made_by(verdict)
        {
            return Ok(verdict);
        }
        for number in unknown {
            let step = self.atlas.step(number);
            let next = duel.after(self.atlas.take(spot, mover, number), step.captured);
            let verdict = if step.is_final { Verdict::of(self.wins(next)?) } else { self.verdict(next)? };
            if choice.is_made_by(verdict) {
                self.atlas.commend(mover, number);
                return Ok(verdict);
            }
        }
        for aside in self.asides.options(aside, mover) {
            if choice.is_made_by(self.verdict(Duel { aside, ..waiting })?) {
                break;
            }
        }
        Ok(choice.best)
    }

    fn recorded(&mut self, duel: Duel) -> Option<Verdict> {
        self.records.verdict(duel.key(), duel.lead())
    }
}

/// The best that the mover has found so far.
struct Choice {
    is_provers: bool,
    best: Verdict,
}

impl Choice {
    fn new(duel: Duel) -> Choice {
        let is_provers = duel.mover == duel.prover;
        Choice { is_provers, best: Verdict::of(!is_provers) }
    }

    /// Takes in the verdict after one more move, and says whether the mover need look no further.
    fn is_made_by(&mut self, verdict: Verdict) -> bool {
        self.best = if self.is_provers { self.best.max(verdict) } else { self.best.min(verdict) };
        (verdict == Verdict::Won) == self.is_provers
    }
}
