//! Whether any line of play in a region, however bad, comes back to a position.

use rustc_hash::FxHashMap;

use super::region::Region;
use super::window::{MAX_STEPS, Window, Word};
use crate::game::grid::Bits;
use crate::game::{Engine, Player, Result, deeper};

#[derive(PartialEq)]
enum Visit {
    Begun,
    Finished,
}

pub fn can_repeat(engine: &Engine, window: &Window) -> Result<bool> {
    Walk { engine, window, visits: FxHashMap::default(), spent: 0 }.leads_back(window.region)
}

struct Walk<'a> {
    engine: &'a Engine,
    window: &'a Window,
    visits: FxHashMap<Region<Word>, Visit>,
    spent: usize,
}

impl Walk<'_> {
    fn leads_back(&mut self, region: Region<Word>) -> Result<bool> {
        if let Some(visit) = self.visits.get(&region) {
            return Ok(*visit == Visit::Begun);
        }
        self.engine.stop.check()?;
        self.spent += 2 * region.empty.count() * region.steps_to_play();
        if self.spent > MAX_STEPS {
            return self.window.past_limit(MAX_STEPS);
        }
        self.visits.insert(region, Visit::Begun);
        let grid = &self.window.grid;
        let plays = Player::BOTH.into_iter().flat_map(|player| region.plays(grid, player));
        for part in plays.flat_map(|played| played.after.parts(grid)) {
            if deeper(|| self.leads_back(part))? {
                return Ok(true);
            }
        }
        self.visits.insert(region, Visit::Finished);
        Ok(false)
    }
}
