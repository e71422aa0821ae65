//! Between forms, values and notation. Each direction is asked for by name.

use super::{Form, FormSum, Forms, Tree};
use crate::game::notation::Step;
use crate::game::{Notation, Player, Result, Value, Values, deeper, invalid};

/// The tree of `∗n` has n² options, and that of n ups is n deep.
const MAX_STAR: u64 = 5_000;
const MAX_UPS: u64 = 1_000_000;

impl Forms {
    /// The canonical tree of a value.
    pub fn of_value(&mut self, values: &mut Values, g: Value) -> Result<Form> {
        if let Some(&known) = self.canonical.get(&g) {
            return Ok(known);
        }
        match values.as_nus(g) {
            Some(nus) if nus.is_number() && nus.number.is_integer() => {
                return Ok(self.intern(Tree::Integer(nus.number.clone())));
            }
            Some(nus) if nus.star > MAX_STAR || nus.ups.unsigned_abs() > MAX_UPS => {
                invalid!("this game's tree is too large to build: the limits are *{MAX_STAR} and {MAX_UPS} ups")
            }
            _ => {}
        }
        let [left, right] = Player::BOTH.map(|player| {
            deeper(|| values.options(g, player).iter().map(|&x| self.of_value(values, x)).collect::<Result<Vec<_>>>())
        });
        let form = self.game(&left?, &right?);
        self.canonical.insert(g, form);
        Ok(form)
    }

    /// The tree exactly as written. A name, such as `1/2` or `^`, stands for its canonical tree.
    pub fn read(&mut self, values: &mut Values, notation: &Notation) -> Result<FormSum> {
        let mut built: Vec<FormSum> = Vec::new();
        for step in notation.steps() {
            let sum = match step {
                Step::Nus(nus) => {
                    let value = values.nus(nus.clone());
                    self.of_value(values, value)?.into()
                }
                Step::Options(left, right) => {
                    let [left, right] =
                        [left, right].map(|side| side.iter().map(|&x| self.flatten(&built[x])).collect::<Vec<_>>());
                    self.game(&left, &right).into()
                }
                Step::Negative(g) => self.negative_of_sum(&built[*g]),
                Step::Sum(g, h) => built[*g].plus(&built[*h]),
            };
            built.push(sum);
        }
        Ok(built.pop().unwrap_or_default())
    }

    pub fn value_of_sum(&mut self, values: &mut Values, sum: &FormSum) -> Value {
        sum.parts().iter().fold(Value::ZERO, |total, &part| {
            let value = self.value(values, part);
            values.add(total, value)
        })
    }

    pub fn value(&mut self, values: &mut Values, g: Form) -> Value {
        if let Some(nus) = self.name(g) {
            return values.nus(nus);
        }
        if let Some(&known) = self.values.get(&g) {
            return known;
        }
        let [left, right] = Player::BOTH.map(|player| self.map_options(g, player, |forms, x| forms.value(values, x)));
        let value = values.game(&left, &right);
        self.values.insert(g, value);
        value
    }
}
