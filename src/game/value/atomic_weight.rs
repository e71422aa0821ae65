//! Atomic weight: how many ups an all-small game is worth.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Options, Value, Values};
use crate::game::{Dyadic, Player, Result, deeper, invalid};

impl Values {
    pub fn atomic_weight(&mut self, g: Value) -> Result<Value> {
        let Some(largest) = self.largest_star_if_all_small(g) else {
            invalid!(
                "atomic weight is defined for all-small games, where both players can move whenever either can, and this game is not one"
            );
        };
        let remote_star = self.nimber((largest | 1).saturating_add(1));
        Ok(self.weigh(g, remote_star, &mut FxHashMap::default()))
    }

    fn largest_star_if_all_small(&mut self, g: Value) -> Option<u64> {
        let mut largest = 0;
        let mut seen = FxHashSet::default();
        let mut waiting = vec![g];
        while let Some(next) = waiting.pop() {
            match self.as_nus(next) {
                Some(nus) if nus.number.is_zero() => largest = nus.star.max(largest),
                Some(_) => return None,
                None => {
                    let options = Player::BOTH.map(|player| self.options(next, player)).concat();
                    waiting.extend(options.into_iter().filter(|&x| seen.insert(x)));
                }
            }
        }
        Some(largest)
    }

    fn weigh(&mut self, g: Value, remote_star: Value, known: &mut FxHashMap<Value, Value>) -> Value {
        if let Some(nus) = self.as_nus(g) {
            return self.integer(nus.ups);
        }
        if let Some(&weight) = known.get(&g) {
            return weight;
        }
        let [left, right] = [(Player::Left, -2), (Player::Right, 2)].map(|(player, shift)| {
            let shift = self.integer(shift);
            self.map_options(g, player, |values, option| {
                let weight = deeper(|| values.weigh(option, remote_star, known));
                values.add(weight, shift)
            })
        });
        let mut weight = self.game(&left, &right);
        if self.as_number(weight).is_some_and(Dyadic::is_integer) {
            weight = match self.compare(g, remote_star) {
                Some(Ordering::Greater) => self.largest_integer_not_reaching(&right),
                Some(Ordering::Less) => {
                    let mirrored: Options = left.iter().map(|&x| self.negative(x)).collect();
                    let largest = self.largest_integer_not_reaching(&mirrored);
                    self.negative(largest)
                }
                _ => Value::ZERO,
            };
        }
        known.insert(g, weight);
        weight
    }

    /// The largest integer that is less than or confused with each of the games.
    fn largest_integer_not_reaching(&mut self, games: &[Value]) -> Value {
        let mut n = games.iter().map(|&g| self.stop(g, Player::Left).floor()).min().unwrap_or(Dyadic::ZERO);
        loop {
            let candidate = self.number(n.clone());
            if games.iter().all(|&g| !self.at_most(g, candidate)) {
                return candidate;
            }
            n = &n - &Dyadic::integer(1);
        }
    }
}
