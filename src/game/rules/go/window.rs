//! One region, cut out of its board so that it fits a machine word.

use super::region::Region;
use crate::game::grid::{Bits, Grid, Wide};
use crate::game::{Cell, Result, invalid};

const MAX_EMPTY: usize = 16;
pub const MAX_STEPS: usize = 10_000_000;
/// A region with no more empty points than this is valued or refused within a second, however many stones it holds.
const SMALL_EMPTY: usize = 8;
const MAX_SMALL_STEPS: usize = 1_200_000;

pub type Word = u128;

pub struct Window {
    /// The rectangle around the region.
    pub grid: Grid<Word>,
    pub region: Region<Word>,
    /// Where its first point is on the board.
    start: Cell,
}

impl Window {
    pub fn around(board: &Grid<Wide>, region: &Region<Wide>) -> Result<Window> {
        let (cells, start) = (board.cells(region.points()), board.cell(region.points()));
        let left = cells.iter().fold(start.column, |left, cell| left.min(cell.column));
        let rows = cells.iter().fold(0, |rows, cell| rows.max(cell.row + 1 - start.row));
        let columns = cells.iter().fold(0, |columns, cell| columns.max(cell.column + 1 - left));
        if region.empty.count() > MAX_EMPTY {
            return too_large(
                start,
                format!("has {} empty points, and the limit is {MAX_EMPTY}", region.empty.count()),
            );
        }
        if rows * columns >= Word::WIDTH {
            let most = Word::WIDTH - 1;
            return too_large(start, format!("spans {rows} by {columns} points, and the limit is {most} in all"));
        }
        let bit = |cell: Cell| Word::only((cell.row - start.row) * columns + cell.column - left);
        let region = region.map(|set| board.cells(set).into_iter().map(bit).sum::<Word>());
        Ok(Window { grid: Grid::new(rows, columns), region, start })
    }

    pub fn most_steps(&self) -> usize {
        if self.region.empty.count() <= SMALL_EMPTY { MAX_SMALL_STEPS } else { MAX_STEPS }
    }

    pub fn name(&self) -> String {
        name(self.start)
    }

    pub fn past_limit<T>(&self, steps: usize) -> Result<T> {
        too_large(self.start, format!("takes more than {steps} steps to search, which is the limit"))
    }
}

fn name(Cell { row, column }: Cell) -> String {
    format!("the region at ({row}, {column})")
}

fn too_large<T>(start: Cell, reason: String) -> Result<T> {
    invalid!("{} {reason}: make it smaller, or write in capitals any stones that are sure to live", name(start))
}
