//! Guy and Smith's codes for take-and-break games, such as 0.77.

use std::sync::Arc;

use super::{Allowance, TakeAndBreak};
use crate::game::{Argument, Result, invalid};

/// The digits that a family of codes is written in, and how its errors speak of them.
pub struct Numerals {
    pub radix: u32,
    /// With its article.
    pub name: &'static str,
    pub openings: &'static str,
    pub range: &'static str,
    pub example: &'static str,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Code {
    /// Bit `n` of `digits[k]` says whether taking `k` counters may leave `n` heaps. No needless nought ends it.
    pub digits: Arc<[u32]>,
}

impl Code {
    pub fn read(arguments: &[Argument], numerals: &Numerals) -> Result<Code> {
        let Numerals { radix, name, openings, range, example } = *numerals;
        let [Argument::Text(code)] = arguments else {
            return Argument::expected(&format!("{name} code in a string, such as {example:?}"), arguments);
        };
        // A move that takes nothing must break the heap, so the digit before the point has neither low bit.
        let (whole, digits) = match code.split_once('.') {
            Some(("" | "0", digits)) if !digits.is_empty() => (0, digits),
            Some(("4", digits)) => (4, digits),
            Some(("8", digits)) if radix > 8 => (8, digits),
            Some(("C" | "c", digits)) if radix > 12 => (12, digits),
            _ => {
                invalid!("{name} code is {openings} and then digits {range}, such as {example:?}, but this is {code:?}")
            }
        };
        let digits = digits.trim_end_matches('0').chars().map(|letter| match letter.to_digit(radix) {
            Some(digit) => Ok(digit),
            None => invalid!("{letter:?} cannot stand in {name} code: its digits run {range}"),
        });
        Ok(Code { digits: std::iter::once(Ok(whole)).chain(digits).collect::<Result<_>>()? })
    }

    /// The one way to write it.
    pub fn spelling(&self) -> Argument {
        let digits: String = self.digits[1..].iter().map(|digit| format!("{digit:X}")).collect();
        Argument::Text(format!("{:X}.{digits:0<1}", self.digits[0]))
    }

    /// The game of the moves that leave no more than two heaps.
    pub fn without_thirds(&self) -> TakeAndBreak {
        let digits = (0..).zip(self.digits.iter()).filter(|&(_, &digit)| digit != 0);
        TakeAndBreak { allowances: digits.map(|(count, &digit)| Allowance::of_digit(count, digit)).collect() }
    }
}
