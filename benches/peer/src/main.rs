//! Runs one task of `benches/compare` on the `cgt` crate, with one transposition table for the whole task.

use std::collections::HashMap;

use std::io::{BufWriter, Write};

use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use cgt::total::TotalWrapper;

/// Writing every sum out would take longer than finding it, so one in this many is checked.
const SAMPLE: usize = 199;

/// Each distinct value with the number of times that it came.
fn print_tally(values: impl IntoIterator<Item = CanonicalForm>) {
    let mut counts = HashMap::<TotalWrapper<CanonicalForm>, u64>::new();
    values.into_iter().for_each(|value| *counts.entry(TotalWrapper::new(value)).or_default() += 1);
    let mut out = BufWriter::new(std::io::stdout().lock());
    counts.iter().for_each(|(value, count)| writeln!(out, "{count}\t{}", **value).expect("a reader"));
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |text: &str| text.parse::<u8>().expect("a small number");
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["value", "domineering", board] => {
            let position: Domineering = board.parse().expect("a board");
            print_tally([position.canonical_form(&ParallelTranspositionTable::new())]);
        }
        ["value", "amazons", board] => {
            let position: Amazons = board.replace('L', "x").replace('R', "o").parse().expect("a board");
            print_tally([position.canonical_form(&ParallelTranspositionTable::new())]);
        }
        ["subsets", rows, columns] => {
            let (rows, columns, table) = (number(rows), number(columns), ParallelTranspositionTable::new());
            let position = |blocked| -> Domineering {
                Domineering::new(SmallBitGrid::from_number(columns, rows, blocked).expect("a small board"))
            };
            print_tally((0..1 << (rows * columns)).map(|blocked| position(blocked).canonical_form(&table)));
        }
        ["sums", stride] => {
            let all: Vec<CanonicalForm> =
                std::io::stdin().lines().map(|line| line.expect("a line").parse().expect("a value")).collect();
            let pairs = (0..all.len() * all.len()).step_by(number(stride).into());
            let sums: Vec<CanonicalForm> = pairs.map(|pair| &all[pair / all.len()] + &all[pair % all.len()]).collect();
            print_tally(sums.into_iter().step_by(SAMPLE));
        }
        _ => panic!("benches/compare says how to call this"),
    }
}
