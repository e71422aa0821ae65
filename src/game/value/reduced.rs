//! Reduced canonical form: the simplest game within an infinitesimal of a value.

use rustc_hash::FxHashMap;

use super::{Options, Value, Values};
use crate::game::{Player, deeper};

impl Values {
    pub fn reduced(&mut self, g: Value) -> Value {
        self.reduce(g, &mut FxHashMap::default())
    }

    fn reduce(&mut self, g: Value, known: &mut FxHashMap<Value, Value>) -> Value {
        let stop = self.stop(g, Player::Left);
        if stop == self.stop(g, Player::Right) {
            return self.number(stop);
        }
        if let Some(&reduced) = known.get(&g) {
            return reduced;
        }
        let [left, right] = Player::BOTH.map(|player| {
            let options = deeper(|| self.map_options(g, player, |values, x| values.reduce(x, known)));
            self.simplify_loosely(g, options, player)
        });
        let reduced = self.game(&left, &right);
        known.insert(g, reduced);
        reduced
    }

    /// Bypasses and deletes options as for a canonical form, but blind to infinitesimals.
    fn simplify_loosely(&mut self, g: Value, mut waiting: Options, player: Player) -> Options {
        let opponent = player.opponent();
        let mut kept = Options::new();
        while let Some(option) = waiting.pop() {
            let reversal =
                self.options(option, opponent).into_iter().find(|&reply| self.loosely_favours(opponent, reply, g));
            if let Some(reply) = reversal {
                waiting.extend(self.options(reply, player));
            } else if !kept.iter().any(|&other| self.loosely_favours(player, other, option)) {
                kept.retain(|other| !self.loosely_favours(player, option, *other));
                kept.push(option);
            }
        }
        kept
    }

    /// Whether `g` is at least as good as `h` for the player, give or take an infinitesimal.
    fn loosely_favours(&mut self, player: Player, g: Value, h: Value) -> bool {
        let lead = if player == Player::Left { self.subtract(g, h) } else { self.subtract(h, g) };
        !self.stop(lead, Player::Right).is_negative()
    }
}
