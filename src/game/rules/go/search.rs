//! Values a region from the few moves that matter.
//!
//! A position starts with each player's best-scoring move. Any other is followed only if a duel shows that it would
//! change the value found so far: the rest are gift horses. Captures let play return, so positions are settled a cycle
//! at a time (Tarjan).

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::aside::Asides;
use super::atlas::{Atlas, Spot};
use super::bounds::{Bounds, Link, Node, sidle};
use super::duel::Duel;
use super::records::Records;
use super::region::{Region, signed};
use super::window::Window;
use crate::game::grid::{Bits, Grid};
use crate::game::{Engine, GameError, Player, Result, Value, deeper};

/// With so few points, to follow every move is quicker than to choose among them.
const FEW_POINTS: usize = 3;
/// Sidling a position takes about as long as listing so many moves.
const STEPS_TO_SIDLE: usize = 8;

type Known<B> = FxHashMap<Region<B>, Bounds>;

/// The value of a region, or `None` if it turns on a ko.
pub fn value(engine: &Engine, window: &Window) -> Result<Option<Value>> {
    let Grid { rows, columns, .. } = window.grid;
    // Nearly every region fits half the word, and is searched much faster there.
    if rows * columns < u64::WIDTH {
        value_on(engine, window, &Grid::new(rows, columns), window.region.map(|set| set as u64))
    } else {
        value_on(engine, window, &window.grid, window.region)
    }
}

fn value_on<B: Bits>(engine: &Engine, window: &Window, grid: &Grid<B>, region: Region<B>) -> Result<Option<Value>> {
    let (table, limit) = (engine.table::<_, Known<B>>(grid), window.most_steps());
    let known = &mut table.borrow_mut();
    let (atlas, asides) = (Atlas::new(grid), Asides::new(engine));
    let (records, open) = Default::default();
    match (Search { engine, grid, known, atlas, asides, records, open, spent: 0, limit }).value(region) {
        Ok(value) => Ok(value),
        Err(Halt::Error(error)) => Err(error),
        Err(Halt::Limit) => window.past_limit(limit),
    }
}

pub enum Halt {
    Limit,
    Error(GameError),
}

pub type Searched<T> = std::result::Result<T, Halt>;

enum Reached {
    Settled(Bounds),
    /// It is at `index` among the open positions, and leads back as far as `earliest`.
    Open {
        index: usize,
        earliest: usize,
    },
}

/// A position that waits on a cycle.
struct Open {
    /// The moves that have been followed. Links count from the oldest open position.
    node: Node,
    /// Each player's other steps.
    unfollowed: [Vec<u32>; 2],
}

pub struct Search<'a, B> {
    pub engine: &'a Engine,
    pub grid: &'a Grid<B>,
    pub known: &'a mut Known<B>,
    pub atlas: Atlas<'a, B>,
    pub asides: Asides<'a>,
    pub records: Records,
    /// Oldest first.
    open: IndexMap<Spot, Open, FxBuildHasher>,
    /// The steps taken, besides those of the atlas.
    spent: usize,
    limit: usize,
}

impl<B: Bits> Search<'_, B> {
    pub fn spend(&mut self, steps: usize) -> Searched<()> {
        self.engine.stop.check().map_err(Halt::Error)?;
        self.spent += steps;
        if self.spent + self.atlas.spent > self.limit { Err(Halt::Limit) } else { Ok(()) }
    }

    fn value(&mut self, region: Region<B>) -> Searched<Option<Value>> {
        let spot = self.atlas.spot(region);
        // Most kos show in the score, long before the moves that matter are known.
        if self.if_one_keeps_all(spot)?.is_none() && self.score_turns_on_ko(spot)? {
            return Ok(None);
        }
        Ok(self.bounds(region)?.exact())
    }

    /// The region must have fewer points than any open position.
    pub fn bounds(&mut self, region: Region<B>) -> Searched<Bounds> {
        match self.visit(region)? {
            Reached::Settled(bounds) => Ok(bounds),
            Reached::Open { .. } => unreachable!("a region never grows"),
        }
    }

    fn visit(&mut self, region: Region<B>) -> Searched<Reached> {
        if let Some(&bounds) = self.known.get(&region) {
            return Ok(Reached::Settled(bounds));
        }
        let spot = self.atlas.spot(region);
        if let Some(index) = self.open.get_index_of(&spot) {
            return Ok(Reached::Open { index, earliest: index });
        }
        if region.points().count() > FEW_POINTS
            && let Some(score) = self.if_integer(spot)?
        {
            let bounds = Bounds::exactly(self.engine.values().integer(score));
            self.known.insert(region, bounds);
            return Ok(Reached::Settled(bounds));
        }
        deeper(|| self.expand(spot))
    }

    fn expand(&mut self, spot: Spot) -> Searched<Reached> {
        let region = self.atlas.region(spot);
        let node = Node { best_scores: Player::BOTH.map(|player| region.best_score(player)), ..Node::default() };
        let unfollowed = Player::BOTH.map(|mover| self.atlas.steps(spot, mover).collect());
        let (own, _) = self.open.insert_full(spot, Open { node, unfollowed });
        let mut earliest = own;
        for mover in Player::BOTH {
            let steps = if region.points().count() <= FEW_POINTS {
                self.atlas.steps(spot, mover).collect()
            } else {
                let duel = self.closest_win(spot, mover, mover)?;
                Vec::from_iter(self.good_step(own, &[duel])?)
            };
            for step in steps {
                earliest = earliest.min(self.follow(own, mover, step)?);
            }
        }
        while earliest == own {
            let (bounds, mut is_complete) = (self.sidle_from(own)?, true);
            for (index, &bounds) in (own..).zip(&bounds) {
                for mover in Player::BOTH {
                    if let Some(step) = self.telling_step(index, mover, bounds)? {
                        earliest = earliest.min(self.follow(index, mover, step)?);
                        is_complete = false;
                    }
                }
            }
            if is_complete {
                let regions = self.open.drain(own..).map(|(spot, _)| self.atlas.region(spot));
                self.known.extend(regions.zip(bounds.iter().copied()));
                return Ok(Reached::Settled(bounds[0]));
            }
        }
        Ok(Reached::Open { index: own, earliest })
    }

    fn open_spot(&self, index: usize) -> Spot {
        *self.open.get_index(index).expect("the position is still open").0
    }

    /// An unfollowed step that is no gift horse: for one of the bounds, it leads to something at least as good.
    fn telling_step(&mut self, index: usize, mover: Player, bounds: Bounds) -> Searched<Option<u32>> {
        let spot = self.open_spot(index);
        let mut duel = |prover| {
            let negative = self.engine.values().negative(bounds.worst_for(prover));
            Duel { spot, aside: self.asides.of(negative), prover, mover }
        };
        // Where the bounds meet, a step that the opponent can answer without repeating changes neither.
        let provers = [Some(mover.opponent()), bounds.exact().is_none().then_some(mover)];
        let duels: Vec<Duel> = provers.into_iter().flatten().map(&mut duel).collect();
        self.good_step(index, &duels)
    }

    /// The first unfollowed step by which the mover gets the better of one of these duels.
    fn good_step(&mut self, index: usize, duels: &[Duel]) -> Searched<Option<u32>> {
        let Duel { spot, mover, .. } = duels[0];
        for step in self.open[index].unfollowed[mover as usize].clone() {
            let (to, captured) = (self.atlas.take(spot, mover, step), self.atlas.step(step).captured);
            for duel in duels {
                if self.wins(duel.after(to, captured))? == (duel.prover == mover) {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }

    /// Adds a step to an open position, and gives the earliest one that it leads back to.
    fn follow(&mut self, from: usize, mover: Player, step: u32) -> Searched<usize> {
        self.open[from].unfollowed[mover as usize].retain(|&other| other != step);
        let to = self.atlas.take(self.open_spot(from), mover, step);
        let prisoners = self.engine.values().integer(signed(mover, self.atlas.step(step).captured.into()));
        let mut sum = Bounds::exactly(prisoners);
        for part in self.atlas.region(to).parts(self.grid) {
            match self.visit(part)? {
                Reached::Settled(bounds) => sum = sum.plus(bounds, &mut self.engine.values()),
                // A region never grows, so a part that leads back is the whole of it.
                Reached::Open { index, earliest } => {
                    self.open[from].node.links.push(Link { mover, to: index, prisoners });
                    return Ok(earliest);
                }
            }
        }
        self.open[from].node.exits[mover as usize].push(sum);
        Ok(from)
    }

    /// The bounds of the open positions from this one on, which all lead to each other.
    fn sidle_from(&mut self, first: usize) -> Searched<Vec<Bounds>> {
        self.spend(STEPS_TO_SIDLE * (self.open.len() - first))?;
        let mut nodes: Vec<Node> = self.open[first..].values().map(|open| open.node.clone()).collect();
        nodes.iter_mut().flat_map(|node| &mut node.links).for_each(|link| link.to -= first);
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.sort_by_cached_key(|&index| self.atlas.region(self.open_spot(first + index)).empty.count());
        sidle(self.engine, &nodes, &order).map_err(Halt::Error)
    }
}
