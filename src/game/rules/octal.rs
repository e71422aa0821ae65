//! Octal games.

use crate::game::heaps::{Code, HeapRules, Numerals};
use crate::game::{Argument, Built, Entry, Result};

pub const ENTRY: Entry = Entry {
    name: "octal",
    calls: &[&["code"]],
    about: "The ruleset with this octal code. Call it on the heaps. The k-th digit after the point says what taking \
            k counters from a heap may leave: 1 for nothing, 2 for one heap and 4 for two, added up. A 4 before the \
            point allows a heap to be split without taking any.",
    example: "grundy(octal(\"0.77\")(7)) == 2",
    build,
};

const NUMERALS: Numerals =
    Numerals { radix: 8, name: "an octal", openings: "`0.` or `4.`", range: "from 0 to 7", example: "0.77" };

fn build(arguments: &[Argument]) -> Result<Built> {
    let code = Code::read(arguments, &NUMERALS)?;
    Ok(code.without_thirds().into_family(ENTRY.name, vec![code.spelling()]))
}
