//! Lists the shapes that a number of squares can make.

use rustc_hash::FxHashSet;

use crate::game::{Result, invalid};

/// There are 505,861 of this size.
const MAX_SIZE: usize = 12;

type Shape = Vec<(i8, i8)>;

/// Every polyomino of the size as a board, with translations identified, in a fixed order.
pub fn polyominoes(size: usize) -> Result<Vec<String>> {
    if !(1..=MAX_SIZE).contains(&size) {
        invalid!("polyominoes are listed from 1 square to the limit of {MAX_SIZE}, but this asks for {size}");
    }
    let mut shapes = FxHashSet::from_iter([vec![(0, 0)]]);
    for _ in 1..size {
        shapes = shapes.iter().flat_map(grown).collect();
    }
    let mut shapes: Vec<Shape> = shapes.into_iter().collect();
    shapes.sort_unstable();
    Ok(shapes.iter().map(board).collect())
}

fn grown(shape: &Shape) -> impl Iterator<Item = Shape> {
    let around =
        shape.iter().flat_map(|&(row, column)| super::ORTHOGONAL.map(|(down, right)| (row + down, column + right)));
    around.filter(|square| !shape.contains(square)).map(|added| {
        let (top, left) = (added.0.min(0), added.1.min(0));
        let mut larger: Shape = shape.iter().chain([&added]).map(|&(row, column)| (row - top, column - left)).collect();
        larger.sort_unstable();
        larger
    })
}

fn board(shape: &Shape) -> String {
    let (bottom, right) = shape.iter().fold((0, 0), |far, square| (square.0.max(far.0), square.1.max(far.1)));
    let row = |row| (0..=right).map(|column| if shape.contains(&(row, column)) { '.' } else { '#' }).collect();
    (0..=bottom).map(row).collect::<Vec<String>>().join("|")
}
