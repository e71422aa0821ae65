//! Ordinal sums: a move in the base wipes out the branch.

use rustc_hash::FxHashMap;

use super::{Value, Values};
use crate::game::{Dyadic, Player, deeper};

impl Values {
    /// `base : branch`, taking the base in its canonical form.
    pub fn ordinal_sum(&mut self, base: Value, branch: Value) -> Value {
        if let (Some(a), Some(b)) = (self.as_nimber(base), self.as_nimber(branch))
            && let Some(sum) = a.checked_add(b)
        {
            return self.nimber(sum);
        }
        if let (Some(a), Some(b)) = (self.as_number(base), self.as_number(branch))
            && a.is_integer()
            && b.is_integer()
            && a.is_negative() == b.is_negative()
        {
            return self.add(base, branch);
        }
        let [left, right] = Player::BOTH.map(|player| self.options(base, player));
        self.graft([&left, &right], branch)
    }

    /// `{left | right} : branch`. The result depends on the base's options, and not just on its value.
    pub fn graft(&mut self, base: [&[Value]; 2], branch: Value) -> Value {
        self.graft_remembering(base, branch, &mut FxHashMap::default())
    }

    fn graft_remembering(&mut self, base: [&[Value]; 2], branch: Value, known: &mut FxHashMap<Value, Value>) -> Value {
        if let Some(&sum) = known.get(&branch) {
            return sum;
        }
        if let Some(number) = self.graft_on_one_sided_integer(base, branch) {
            return self.number(number);
        }
        let [left, right] = Player::BOTH.map(|player| {
            let mut options =
                deeper(|| self.map_options(branch, player, |values, x| values.graft_remembering(base, x, known)));
            options.extend_from_slice(base[player as usize]);
            options
        });
        let sum = self.game(&left, &right);
        known.insert(branch, sum);
        sum
    }

    /// `{n | } : x = n + 1 + x` for a whole `n ≥ 0` and a number `x ≥ 0`, and its mirror image.
    fn graft_on_one_sided_integer(&self, base: [&[Value]; 2], branch: Value) -> Option<Dyadic> {
        let (option, step) = match base {
            [[option], []] => (option, Dyadic::integer(1)),
            [[], [option]] => (option, Dyadic::integer(-1)),
            _ => return None,
        };
        let (n, x) = (self.as_number(*option)?, self.as_number(branch)?);
        let agrees = |number: &Dyadic| number.is_zero() || number.is_negative() == step.is_negative();
        (n.is_integer() && agrees(n) && agrees(x)).then(|| &(n + &step) + x)
    }
}
