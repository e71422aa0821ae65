//! Exact thermographs, and what is read from them: stops, temperature and mean.

use std::cmp::Ordering;
use std::rc::Rc;

use num_rational::BigRational;

use super::{Value, Values};
use crate::game::{Dyadic, Player, deeper};

/// From temperature `from` upwards, the wall stands at `at + slope × (t − from)`.
#[derive(Debug, Clone, PartialEq)]
struct Segment {
    from: Dyadic,
    at: Dyadic,
    slope: i8,
}

impl Segment {
    fn restarted(&self, t: &Dyadic) -> Segment {
        let rise = t - &self.from;
        let at = match self.slope {
            0 => self.at.clone(),
            1.. => &self.at + &rise,
            _ => &self.at - &rise,
        };
        Segment { from: t.clone(), at, slope: self.slope }
    }

    /// Where this segment falls to meet one that starts at the same temperature, no higher.
    fn meets(&self, below: &Segment) -> Option<Dyadic> {
        let gap = &self.at - &below.at;
        match below.slope - self.slope {
            1 => Some(&self.from + &gap),
            2 => Some(&self.from + &gap.half()),
            _ => None,
        }
    }
}

/// A piecewise linear function of the temperature, from zero upwards.
#[derive(Debug, Clone, PartialEq)]
struct Wall(Vec<Segment>);

impl Wall {
    fn upright(at: Dyadic) -> Wall {
        Wall(vec![Segment { from: Dyadic::ZERO, at, slope: 0 }])
    }

    fn push(&mut self, segment: Segment) {
        self.0.pop_if(|last| last.from == segment.from);
        if self.0.last().is_none_or(|last| last.slope != segment.slope) {
            self.0.push(segment);
        }
    }

    fn segment_from(&self, t: &Dyadic) -> Segment {
        self.0[self.0.partition_point(|segment| segment.from <= *t) - 1].restarted(t)
    }

    fn mirrored(&self) -> Wall {
        Wall(self.0.iter().map(|s| Segment { from: s.from.clone(), at: -&s.at, slope: -s.slope }).collect())
    }

    /// The wall less the tax `t`.
    fn taxed(&self) -> Wall {
        Wall(self.0.iter().map(|s| Segment { from: s.from.clone(), at: &s.at - &s.from, slope: s.slope - 1 }).collect())
    }

    /// Both walls over each stretch on which neither bends, with the stretch's end if it has one.
    fn stretches(&self, other: &Wall) -> Vec<(Segment, Segment, Option<Dyadic>)> {
        let mut bends: Vec<&Dyadic> = self.0.iter().chain(&other.0).map(|segment| &segment.from).collect();
        bends.sort();
        bends.dedup();
        let stretch = |(index, t): (usize, &Dyadic)| {
            (self.segment_from(t), other.segment_from(t), bends.get(index + 1).copied().cloned())
        };
        bends.iter().copied().enumerate().map(stretch).collect()
    }

    fn max(&self, other: &Wall) -> Wall {
        let mut wall = Wall(Vec::new());
        for (a, b, end) in self.stretches(other) {
            let (high, low) = if (&a.at, a.slope) >= (&b.at, b.slope) { (a, b) } else { (b, a) };
            let crossing = high.meets(&low).filter(|t| end.as_ref().is_none_or(|end| t < end));
            wall.push(high);
            if let Some(t) = crossing {
                wall.push(low.restarted(&t));
            }
        }
        wall
    }

    fn ending_in_mast(mut self, temperature: &Dyadic) -> Wall {
        let mast = Segment { slope: 0, ..self.segment_from(temperature) };
        self.0.retain(|segment| segment.from < *temperature);
        self.push(mast);
        self
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Thermograph {
    /// Left's wall, and the mirror image of Right's, so that one rule builds both.
    walls: [Wall; 2],
    pub temperature: Dyadic,
    pub mean: Dyadic,
}

impl Thermograph {
    /// The points `(temperature, position)` where a wall starts or bends. The last is the foot of the mast.
    pub fn corners(&self, player: Player) -> Vec<(Dyadic, Dyadic)> {
        let corner = |s: &Segment| (s.from.clone(), if player == Player::Left { s.at.clone() } else { -&s.at });
        self.walls[player as usize].0.iter().map(corner).collect()
    }
}

impl Values {
    pub fn thermograph(&mut self, g: Value) -> Rc<Thermograph> {
        if let Some(known) = self.thermographs.get(&g) {
            return known.clone();
        }
        let thermograph = Rc::new(match self.as_nus(g) {
            Some(nus) => Thermograph {
                walls: [Wall::upright(nus.number.clone()), Wall::upright(-&nus.number)],
                temperature: if nus.is_number() { -&nus.number.step() } else { Dyadic::ZERO },
                mean: nus.number.clone(),
            },
            None => deeper(|| self.thermograph_from_options(g)),
        });
        self.thermographs.insert(g, thermograph.clone());
        thermograph
    }

    fn thermograph_from_options(&mut self, g: Value) -> Thermograph {
        let [left, right] = Player::BOTH.map(|player| {
            let replies = self
                .options(g, player)
                .into_iter()
                .map(|x| self.thermograph(x).walls[player.opponent() as usize].mirrored());
            replies.reduce(|a, b| a.max(&b)).expect("a game that is no number has options on both sides").taxed()
        });
        let meeting = left.stretches(&right.mirrored()).into_iter().find_map(|(high, low, end)| {
            if high.at <= low.at {
                return Some(high.from);
            }
            high.meets(&low).filter(|t| end.is_none_or(|end| *t <= end))
        });
        let temperature = meeting.expect("the scaffolds lean towards each other at last");
        let mean = left.segment_from(&temperature).at;
        Thermograph { walls: [left, right].map(|wall| wall.ending_in_mast(&temperature)), temperature, mean }
    }

    /// The number that play stops on when this player starts.
    pub fn stop(&mut self, g: Value, player: Player) -> Dyadic {
        self.thermograph(g).corners(player).swap_remove(0).1
    }

    /// Compares with a number that is not dyadic. No stop can equal it, so the stops decide.
    pub fn compare_with_number(&mut self, g: Value, x: &BigRational) -> Option<Ordering> {
        let [left, right] = Player::BOTH.map(|player| self.stop(g, player).to_rational().cmp(x));
        (left == right).then_some(left)
    }
}
