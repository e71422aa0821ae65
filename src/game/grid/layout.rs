//! Reads a board from the way an author gives it.

use super::{Bits, Grid, MAX_SQUARES, Pieces};
use crate::game::{Argument, Result, invalid};

pub struct Layout {
    pub rows: usize,
    pub columns: usize,
    letters: Vec<u8>,
}

impl Layout {
    /// From a string of `allowed` letters, or from a size, which `fill` gives the letters for by row and column.
    pub fn read(arguments: &[Argument], allowed: &str, fill: fn(usize, usize) -> u8) -> Result<Layout> {
        match Argument::spread(arguments) {
            [Argument::Text(text)] => Layout::parse(text, allowed),
            [rows @ Argument::Integer(_), columns] => {
                let (rows, columns): (usize, usize) =
                    (rows.count("the number of rows")?, columns.count("the number of columns")?);
                check_size(rows, columns)?;
                let (rows, columns) = if rows * columns == 0 { (0, 0) } else { (rows, columns) };
                let letters = (0..rows * columns).map(|square| fill(square / columns, square % columns)).collect();
                Ok(Layout { rows, columns, letters })
            }
            _ => Argument::expected("a size, as (rows, columns), or a board, such as \"..#|...\"", arguments),
        }
    }

    fn parse(text: &str, allowed: &str) -> Result<Layout> {
        if let Some(stray) = text.chars().find(|&letter| letter != '|' && !allowed.contains(letter)) {
            let listed: Vec<String> = allowed.chars().map(|letter| format!("`{letter}`")).collect();
            invalid!("{stray:?} cannot stand on this board: use {}, with `|` between rows", listed.join(", "));
        }
        let rows: Vec<&str> = text.split('|').collect();
        let columns = rows[0].len();
        if let Some(index) = rows.iter().position(|row| row.len() != columns) {
            let (number, length) = (index + 1, rows[index].len());
            invalid!("the rows of a board must be equally long, but row 1 has {columns} and row {number} has {length}");
        }
        check_size(rows.len(), columns)?;
        Ok(Layout { rows: if columns == 0 { 0 } else { rows.len() }, columns, letters: rows.concat().into_bytes() })
    }

    /// The bits that the board needs, allowing for a shift by one whole row.
    pub fn bits(&self) -> usize {
        self.letters.len().max(self.columns + 1)
    }

    pub fn grid<B: Bits>(&self) -> Grid<B> {
        Grid::new(self.rows, self.columns)
    }

    pub fn pieces<B: Bits>(&self) -> Pieces<B> {
        let marked = |wanted: u8| {
            let squares = self.letters.iter().enumerate().filter(|&(_, &letter)| letter == wanted);
            squares.fold(B::NONE, |set, (square, _)| set | B::only(square))
        };
        Pieces { empty: marked(b'.'), owned: [marked(b'L'), marked(b'R')] }
    }

    pub fn empty(_row: usize, _column: usize) -> u8 {
        b'.'
    }

    pub fn chequered(row: usize, column: usize) -> u8 {
        b"LR"[(row + column) % 2]
    }
}

fn check_size(rows: usize, columns: usize) -> Result<()> {
    if rows.saturating_mul(columns) > MAX_SQUARES {
        invalid!("a board of {rows} by {columns} passes the limit of {MAX_SQUARES} squares");
    }
    Ok(())
}
