//! The squares, edges, heaps or vertices that a diagram picks out.

use serde::{Deserialize, Serialize};

use super::terms;
use crate::game::{Edge, Picture};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Marks {
    pub label: Option<String>,
    /// Each with the board of the sum that it is in.
    parts: Vec<(usize, Part)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Square(usize, usize),
    /// By its place in the picture's list, as are the next two.
    Edge(usize),
    Vertex(usize),
    /// A heap's counters from this height up.
    Heap(usize, u64),
}

impl Marks {
    /// Each place is the numbers that name it.
    pub fn of_places(label: Option<String>, picture: &Picture, places: &[Vec<usize>]) -> Result<Marks, String> {
        let [(_, board)] = terms(picture)[..] else {
            return Err("a sum can be marked only with one of its options".into());
        };
        let mut parts = Vec::new();
        for place in places {
            let (found, expected) = match (board, &place[..]) {
                (Picture::Grid { rows, .. }, place) => {
                    let (row, column) = match *place {
                        [row, column] => (row, column),
                        [column] if rows.len() == 1 => (0, column),
                        _ => (rows.len(), 0),
                    };
                    (
                        rows.get(row).and_then(|squares| squares.get(column)).map(|_| Part::Square(row, column)),
                        "a square, as (row, column)",
                    )
                }
                (Picture::Garden(edges), place) => {
                    let joins = |edge: &Edge| matches!(*place, [a, b] if edge.ends.map(|end| end as usize) == [a.min(b), a.max(b)]);
                    let mut matching = (0..edges.len()).filter(|&index| joins(&edges[index])).map(Part::Edge);
                    (
                        matching.clone().find(|part| !parts.contains(&(0, part.clone()))).or(matching.next()),
                        "an edge, as (a, b)",
                    )
                }
                (Picture::Heaps(heaps), &[heap]) => {
                    (heaps.get(heap).map(|_| Part::Heap(heap, 0)), "a heap, counted from 0")
                }
                (Picture::Graph { vertices, .. }, &[name]) => {
                    (vertices.iter().position(|vertex| vertex.0 as usize == name).map(Part::Vertex), "a vertex")
                }
                _ => (None, "one number, for a heap or a vertex"),
            };
            parts.push((
                0,
                found.ok_or_else(|| {
                    format!("{place:?} cannot be marked: expected {expected}, that is in the position")
                })?,
            ));
        }
        Ok(Marks { label, parts })
    }

    /// Whatever differs between a position and one of its followers.
    pub fn of_move(label: Option<String>, before: &Picture, after: &Picture) -> Result<Marks, String> {
        let (before, after) = (terms(before), terms(after));
        let changes =
            before.iter().zip(&after).map(|(before, after)| changes(before.1, after.1)).collect::<Option<Vec<_>>>();
        let changes = changes
            .filter(|_| before.len() == after.len())
            .ok_or("the move to mark must be an option of the position that is drawn")?;
        let parts =
            changes.into_iter().enumerate().flat_map(|(term, parts)| parts.into_iter().map(move |part| (term, part)));
        Ok(Marks { label, parts: parts.collect() })
    }

    pub(super) fn in_term(&self, term: usize) -> Vec<&Part> {
        self.parts.iter().filter(|part| part.0 == term).map(|part| &part.1).collect()
    }

    pub(super) fn describe(&self) -> String {
        let name = |(_, part): &(usize, Part)| match part {
            Part::Square(row, column) => format!("row {row} column {column}"),
            Part::Edge(index) => format!("edge {}", index + 1),
            Part::Vertex(index) => format!("vertex {}", index + 1),
            Part::Heap(index, _) => format!("heap {}", index + 1),
        };
        format!(
            "{}: {}",
            self.label.as_deref().unwrap_or("marked"),
            self.parts.iter().map(name).collect::<Vec<_>>().join(", ")
        )
    }
}

fn changes(before: &Picture, after: &Picture) -> Option<Vec<Part>> {
    Some(match (before, after) {
        (Picture::Grid { rows, .. }, Picture::Grid { rows: next, .. }) if rows.len() == next.len() => {
            let mut parts = Vec::new();
            for (row, (old, new)) in rows.iter().zip(next).enumerate() {
                // A row of dominoes that has been toppled is what remains at one end.
                let skipped = if old.starts_with(new) { 0 } else { old.len().checked_sub(new.len())? };
                let differs =
                    |&column: &usize| column.checked_sub(skipped).and_then(|at| new.get(at)) != Some(&old[column]);
                parts.extend((0..old.len()).filter(differs).map(|column| Part::Square(row, column)));
            }
            parts
        }
        (Picture::Garden(edges), Picture::Garden(kept)) => {
            let mut kept = kept.iter().peekable();
            let gone =
                (0..edges.len()).filter(|&index| kept.next_if_eq(&&edges[index]).is_none()).map(Part::Edge).collect();
            kept.peek().is_none().then_some(gone)?
        }
        (Picture::Heaps(heaps), Picture::Heaps(next)) if heaps.len() == next.len() => (0..heaps.len())
            .filter(|&index| heaps[index] != next[index])
            .map(|index| Part::Heap(index, next[index]))
            .collect(),
        (Picture::Heaps(heaps), Picture::Heaps(next)) => {
            vec![Part::Heap(heaps.iter().zip(next).position(|(a, b)| a != b)?, 0)]
        }
        (Picture::Graph { vertices, .. }, Picture::Graph { vertices: next, .. }) if vertices.len() == next.len() => {
            (0..vertices.len()).filter(|&index| vertices[index] != next[index]).map(Part::Vertex).collect()
        }
        _ => return None,
    })
}
