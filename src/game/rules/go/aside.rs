//! The values that lie beside a region in a duel.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::sure::Sure;
use crate::game::{Engine, Player, Value, Values};

/// A value, held so that a prisoner costs no arithmetic. Those that differ by whole points have the same `rest`.
#[derive(Clone, Copy)]
pub struct Aside {
    /// The value, less the points that Left is sure of.
    pub rest: Value,
    pub sure: Sure,
}

impl Aside {
    /// So many points for the player.
    pub fn points(player: Player, points: i16) -> Aside {
        Aside { rest: Value::ZERO, sure: Sure::points(player, points) }
    }

    pub fn with(self, player: Player, points: i16) -> Aside {
        Aside { sure: self.sure + Sure::points(player, points), ..self }
    }

    pub fn value(self, values: &mut Values) -> Value {
        let points = values.integer(self.sure[Player::Left].into());
        values.add(self.rest, points)
    }

    /// The mover's option, if it is an integer that has one.
    pub fn spent_by(self, mover: Player) -> Option<Aside> {
        (self.rest == Value::ZERO && self.sure[mover] > 0).then(|| self.with(mover, -1))
    }
}

pub struct Asides<'a> {
    engine: &'a Engine,
    by_value: FxHashMap<Value, Aside>,
}

impl<'a> Asides<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        Asides { engine, by_value: FxHashMap::default() }
    }

    pub fn of(&mut self, value: Value) -> Aside {
        *self.by_value.entry(value).or_insert_with(|| {
            let mut values = self.engine.values();
            let sure = Sure::of_value(&mut values, value);
            let points = values.integer(sure[Player::Left].into());
            Aside { rest: values.subtract(value, points), sure }
        })
    }

    pub fn sum(&mut self, aside: Aside, value: Value) -> Aside {
        let other = self.of(value);
        let rests = self.engine.values().add(aside.rest, other.rest);
        self.of(rests).with(Player::Left, aside.sure[Player::Left] + other.sure[Player::Left])
    }

    /// By translation, a value that is not an integer has the options of its `rest`, moved by the same points.
    pub fn options(&mut self, aside: Aside, mover: Player) -> SmallVec<[Aside; 4]> {
        let rests = self.engine.values().options(aside.rest, mover);
        let moved = rests.into_iter().map(|rest| self.of(rest).with(Player::Left, aside.sure[Player::Left]));
        moved.chain(aside.spent_by(mover)).collect()
    }
}
