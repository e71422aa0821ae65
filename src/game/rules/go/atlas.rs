//! The positions that one search has met, by number, with their moves in the order to try them.

use std::cmp::Reverse;
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::promise::promise;
use super::region::{Played, Region};
use super::sure::Sure;
use crate::game::Player;
use crate::game::grid::{Bits, Grid};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot(u32);

/// A move. Most are never made, so what it leads to is numbered only when it is.
#[derive(Clone, Copy)]
pub struct Step {
    pub to: Option<Spot>,
    /// Of what it leads to.
    pub sure: Sure,
    pub captured: u8,
    /// Whether a stone comes to live, after which play cannot come back.
    pub is_final: bool,
    point: u8,
}

struct Page {
    sure: Sure,
    /// Where each player's steps are, once they are listed.
    steps: [Option<Range<u32>>; 2],
}

pub struct Atlas<'a, B> {
    grid: &'a Grid<B>,
    pages: IndexMap<Region<B>, Page, FxBuildHasher>,
    steps: Vec<Step>,
    /// What it has cost to list them.
    pub spent: usize,
    /// For each player and point.
    successes: [Vec<u32>; 2],
}

impl<'a, B: Bits> Atlas<'a, B> {
    pub fn new(grid: &'a Grid<B>) -> Self {
        let successes = Player::BOTH.map(|_| vec![0; grid.rows * grid.columns]);
        Atlas { grid, pages: IndexMap::default(), steps: Vec::new(), spent: 0, successes }
    }

    pub fn spot(&mut self, region: Region<B>) -> Spot {
        let page = self.pages.entry(region);
        let spot = Spot(page.index() as u32);
        page.or_insert_with(|| Page { sure: Sure::of_region(self.grid, &region), steps: [None, None] });
        spot
    }

    pub fn region(&self, spot: Spot) -> Region<B> {
        *self.pages.get_index(spot.0 as usize).expect("a spot is a page of its atlas").0
    }

    pub fn sure(&self, spot: Spot) -> Sure {
        self.pages[spot.0 as usize].sure
    }

    /// The numbers of the mover's steps, the most promising first.
    pub fn steps(&mut self, from: Spot, mover: Player) -> Range<u32> {
        if let Some(steps) = &self.pages[from.0 as usize].steps[mover as usize] {
            return steps.clone();
        }
        let (region, start) = (self.region(from), self.steps.len() as u32);
        let rank = |played: Played<B>| {
            let Played { point, captured, secured, after } = played;
            let step = Step {
                to: self.pages.get_index_of(&after).map(|page| Spot(page as u32)),
                sure: Sure::of_region(self.grid, &after),
                captured: captured.count() as u8,
                is_final: (secured[0] | secured[1]).any(),
                point: point.first() as u8,
            };
            let successes = self.successes[mover as usize][point.first()];
            (Reverse(promise(self.grid, &region, mover, &played, successes)), step)
        };
        let mut ranked: SmallVec<[_; 16]> = region.plays(self.grid, mover).map(rank).collect();
        self.spent += ranked.len() * region.steps_to_play();
        ranked.sort_by_key(|&(promise, _)| promise);
        self.steps.extend(ranked.into_iter().map(|(_, step)| step));
        let steps = start..self.steps.len() as u32;
        self.pages[from.0 as usize].steps[mover as usize] = Some(steps.clone());
        steps
    }

    pub fn step(&self, number: u32) -> Step {
        self.steps[number as usize]
    }

    /// Where one of the mover's steps from this spot leads.
    pub fn take(&mut self, from: Spot, mover: Player, number: u32) -> Spot {
        let Step { to, point, .. } = self.step(number);
        to.unwrap_or_else(|| {
            let played = self.region(from).play(self.grid, mover, B::only(point.into()));
            let to = self.spot(played.expect("only legal moves are listed").after);
            self.steps[number as usize].to = Some(to);
            to
        })
    }

    /// Notes that the step was the one that the mover needed, so that its point is tried sooner elsewhere.
    pub fn commend(&mut self, mover: Player, number: u32) {
        let point = self.step(number).point;
        self.successes[mover as usize][usize::from(point)] += 1;
    }
}
