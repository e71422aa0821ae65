//! The parts in which two pictures differ.

use super::Markable;
use crate::game::{Cake, Edge, Picture, Sheet, Square};

/// `None` if play cannot lead from the one picture to the other.
pub fn changed_parts(before: &Picture, after: &Picture) -> Option<Vec<Markable>> {
    match (before, after) {
        (Picture::Grid { rows, .. }, Picture::Grid { rows: next, .. }) if rows.len() == next.len() => {
            changed_squares(rows, next)
        }
        (Picture::Goban { rows, .. }, Picture::Goban { rows: next, .. })
            if rows.iter().map(Vec::len).eq(next.iter().map(Vec::len)) =>
        {
            changed_squares(rows, next)
        }
        (Picture::Garden(edges), Picture::Garden(kept)) => fallen_edges(edges, kept),
        (Picture::Cakes(cakes), Picture::Cakes(next)) => cut_cakes(cakes, next),
        (Picture::Heaps { sizes, .. }, Picture::Heaps { sizes: next, .. }) => changed_heaps(sizes, next),
        (Picture::Graph { vertices, .. }, Picture::Graph { vertices: next, .. }) if vertices.len() >= next.len() => {
            let changed = (0..vertices.len()).filter(|&index| !next.contains(&vertices[index]));
            Some(changed.map(|index| Markable::Vertex { index }).collect())
        }
        (Picture::Sheet(sheet), Picture::Sheet(next)) => joined_spots(sheet, next),
        _ => None,
    }
}

fn changed_squares(before: &[Vec<Square>], after: &[Vec<Square>]) -> Option<Vec<Markable>> {
    let mut changed = Vec::new();
    for (row, (old, new)) in before.iter().zip(after).enumerate() {
        // A row of dominoes that has been toppled is what remains at one end.
        let skipped = if old.starts_with(new) { 0 } else { old.len().checked_sub(new.len())? };
        for (column, square) in old.iter().enumerate() {
            if column < skipped || new.get(column - skipped) != Some(square) {
                changed.push(Markable::Square { row, column });
            }
        }
    }
    Some(changed)
}

fn fallen_edges(edges: &[Edge], kept: &[Edge]) -> Option<Vec<Markable>> {
    let mut kept = kept.iter().peekable();
    let mut fallen = Vec::new();
    for (index, edge) in edges.iter().enumerate() {
        if kept.next_if_eq(&edge).is_none() {
            fallen.push(Markable::Edge { index });
        }
    }
    kept.peek().is_none().then_some(fallen)
}

/// The pieces of each cake stand together in its place, and have its area.
fn cut_cakes(before: &[Cake], after: &[Cake]) -> Option<Vec<Markable>> {
    let (mut pieces, mut cut) = (after.iter().peekable(), Vec::new());
    for (index, cake) in before.iter().enumerate() {
        if pieces.peek() != Some(&cake) {
            cut.push(Markable::Cake { index });
        }
        let mut area = cake.rows * cake.columns;
        while area > 0 {
            area = area.checked_sub(pieces.next().map(|piece| piece.rows * piece.columns)?)?;
        }
    }
    pieces.peek().is_none().then_some(cut)
}

fn changed_heaps(before: &[u64], after: &[u64]) -> Option<Vec<Markable>> {
    let mut changed = (0..before.len().min(after.len())).filter(|&index| before[index] != after[index]);
    if before.len() == after.len() {
        Some(changed.map(|index| Markable::Heap { index, kept: after[index] }).collect())
    } else {
        // A heap was split or removed, which moves all the later ones along.
        Some(vec![Markable::Heap { index: changed.next()?, kept: 0 }])
    }
}

/// The spots of a sheet at which later curves end.
fn joined_spots(before: &Sheet, after: &Sheet) -> Option<Vec<Markable>> {
    let follows = before.first_spots() == after.first_spots() && after.curves().starts_with(before.curves());
    let joined = (0..before.spots()).filter(|&spot| after.lives(spot) < before.lives(spot));
    follows.then(|| joined.map(|index| Markable::Vertex { index }).collect())
}
