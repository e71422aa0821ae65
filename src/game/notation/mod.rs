//! Games as text and as TeX.

mod parse;
mod print;

pub use parse::{Notation, Step};
pub use print::Style;

use super::{Value, Values};

impl Notation {
    /// A rough bound on the work of reading it: the sizes of games that are added multiply.
    pub fn cost(&self) -> u64 {
        // For each step, about how many followers it has, and whether it is a name, which adds at no cost.
        let mut sizes: Vec<(u64, bool)> = Vec::new();
        let mut cost: u64 = 0;
        for step in self.steps() {
            sizes.push(match step {
                Step::Nus(nus) => (nus.star.saturating_add(nus.ups.unsigned_abs() + 1), true),
                Step::Options(left, right) => {
                    (left.iter().chain(right).fold(1, |size: u64, &x| size.saturating_add(sizes[x].0)), false)
                }
                Step::Negative(g) => sizes[*g],
                Step::Sum(g, h) if sizes[*g].1 && sizes[*h].1 => (sizes[*g].0.saturating_add(sizes[*h].0), true),
                Step::Sum(g, h) => (sizes[*g].0.saturating_mul(sizes[*h].0), false),
            });
            cost = cost.saturating_add(sizes.last().filter(|(_, is_name)| !is_name).map_or(1, |(size, _)| *size));
        }
        cost
    }
}

impl Values {
    /// The value that the notation describes.
    pub fn read(&mut self, notation: &Notation) -> Value {
        let mut built: Vec<Value> = Vec::new();
        for step in notation.steps() {
            let gather = |indices: &[usize]| indices.iter().map(|&index| built[index]).collect::<Vec<_>>();
            let value = match step {
                Step::Nus(nus) => self.nus(nus.clone()),
                Step::Options(left, right) => self.game(&gather(left), &gather(right)),
                Step::Negative(g) => self.negative(built[*g]),
                Step::Sum(g, h) => self.add(built[*g], built[*h]),
            };
            built.push(value);
        }
        built.pop().unwrap_or(Value::ZERO)
    }
}
