//! Hexadecimal games, in which a move may break a heap in three.

use crate::game::heaps::{Code, HeapRules, Numerals, ThreeWayBreaks};
use crate::game::{Argument, Built, Entry, Result};

pub const ENTRY: Entry = Entry {
    name: "hexadecimal",
    calls: &[&["code"]],
    about: "The ruleset with this hexadecimal code. Call it on the heaps. The digits are as for `octal`, with 8 added \
            if taking may leave three heaps. Before the point, 4, 8 or C allows a heap to be split without taking any.",
    example: "grundy(hexadecimal(\"0.3F\")(8)) == 5",
    build,
};

const NUMERALS: Numerals = Numerals {
    radix: 16,
    name: "a hexadecimal",
    openings: "`0.`, `4.`, `8.` or `C.`",
    range: "from 0 to 9 and from A to F",
    example: "0.3F",
};

fn build(arguments: &[Argument]) -> Result<Built> {
    let code = Code::read(arguments, &NUMERALS)?;
    let spelling = code.spelling();
    Ok(ThreeWayBreaks { code }.into_family(ENTRY.name, vec![spelling]))
}
