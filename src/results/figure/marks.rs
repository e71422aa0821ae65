//! The squares, edges, heaps or vertices that a diagram picks out.

use serde::{Deserialize, Serialize};

use super::changes::changed_parts;
use super::summands;
use crate::game::{Action, Cell, Edge, Line, Move, Picture, Spot, Square, Taking};

/// A set of marks that share a style.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Marks {
    pub label: Option<String>,
    /// What is marked in each summand of the picture, from left to right.
    pub by_summand: Vec<Vec<Markable>>,
}

/// A part of a picture. An `index` is the part's place in the picture's own list.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Markable {
    Square {
        row: usize,
        column: usize,
    },
    Edge {
        index: usize,
    },
    Vertex {
        index: usize,
    },
    Cake {
        index: usize,
    },
    Line {
        cake: usize,
        line: Line,
    },
    /// All of a heap's counters but the lowest `kept`.
    Heap {
        index: usize,
        kept: u64,
    },
}

impl Marks {
    /// Each place is the numbers by which an author names it.
    pub fn of_places(label: Option<String>, picture: &Picture, places: &[Vec<usize>]) -> Result<Marks, String> {
        let [only] = summands(picture)[..] else {
            return Err("a sum can be marked only with one of its options".into());
        };
        let mut marked = Vec::new();
        for place in places {
            let part = named_part(only.picture, place, &marked).map_err(|expected| {
                format!("{place:?} cannot be marked: expected {expected}, that is in the position")
            })?;
            marked.push(part);
        }
        Ok(Marks { label, by_summand: vec![marked] })
    }

    /// What a move touches, on the way from the one picture to the other.
    pub fn of_move(label: Option<String>, played: &Move, before: &Picture, after: &Picture) -> Result<Marks, String> {
        let Some(parts) = touched_parts(&played.action) else { return Marks::of_change(label, before, after) };
        let mut by_summand = vec![Vec::new(); played.term];
        by_summand.push(parts);
        Ok(Marks { label, by_summand })
    }

    /// Whatever differs between a position and one of its followers.
    pub fn of_change(label: Option<String>, before: &Picture, after: &Picture) -> Result<Marks, String> {
        const UNRELATED: &str = "the move to mark must be an option of the position that is drawn";
        let (before, after) = (summands(before), summands(after));
        if before.len() != after.len() {
            return Err(UNRELATED.into());
        }
        let mut by_summand = Vec::new();
        for (before, after) in before.iter().zip(&after) {
            by_summand.push(changed_parts(before.picture, after.picture).ok_or(UNRELATED)?);
        }
        Ok(Marks { label, by_summand })
    }
}

/// The part that an author's numbers name, or else what they should have named.
fn named_part(picture: &Picture, place: &[usize], marked: &[Markable]) -> Result<Markable, &'static str> {
    match (picture, place) {
        (Picture::Grid { rows, .. } | Picture::Goban { rows, .. }, _) => {
            named_square(rows, place).ok_or("a square, as (row, column)")
        }
        (Picture::Garden(edges), _) => named_edge(edges, place, marked).ok_or("an edge, as (a, b)"),
        (Picture::Heaps { sizes, .. }, &[index]) => {
            (index < sizes.len()).then_some(Markable::Heap { index, kept: 0 }).ok_or("a heap, counted from 0")
        }
        (Picture::Graph { vertices, .. }, &[wanted]) => {
            let index = vertices.iter().position(|&(name, _)| name as usize == wanted).ok_or("a vertex")?;
            Ok(Markable::Vertex { index })
        }
        (Picture::Graph { vertices, edges }, &[a, b]) => {
            let name = |end: usize| vertices[end].0 as usize;
            let index = edges.iter().position(|&(from, to)| [[a, b], [b, a]].contains(&[name(from), name(to)]));
            Ok(Markable::Edge { index: index.ok_or("an edge, as (a, b)")? })
        }
        (Picture::Cakes(cakes), &[index]) if index < cakes.len() => Ok(Markable::Cake { index }),
        (Picture::Cakes(_), _) => Err("a piece of cake, counted from 0"),
        (Picture::Sheet(sheet), _) => match *place {
            [name] if (1..=sheet.spots()).contains(&name) => Ok(Markable::Vertex { index: name - 1 }),
            _ => Err("a spot, by its number"),
        },
        _ => Err("one number, for a heap or a vertex"),
    }
}

fn named_square(rows: &[Vec<Square>], place: &[usize]) -> Option<Markable> {
    let (row, column) = match *place {
        [row, column] => (row, column),
        [column] if rows.len() == 1 => (0, column),
        _ => return None,
    };
    (column < rows.get(row)?.len()).then_some(Markable::Square { row, column })
}

/// Naming the same two vertices again picks the next edge between them.
fn named_edge(edges: &[Edge], place: &[usize], marked: &[Markable]) -> Option<Markable> {
    let &[a, b] = place else { return None };
    let joins = |&index: &usize| edges[index].ends.map(|end| end as usize) == [a.min(b), a.max(b)];
    let parallel: Vec<Markable> = (0..edges.len()).filter(joins).map(|index| Markable::Edge { index }).collect();
    parallel.iter().find(|edge| !marked.contains(edge)).or(parallel.first()).copied()
}

/// The parts that an action touches. `None` if the action alone does not tell: the rules decide what slides or falls
/// with a piece, and an author's ruleset says nothing of where it plays.
fn touched_parts(action: &Action) -> Option<Vec<Markable>> {
    let squares = |mut cells: Vec<Cell>| {
        cells.sort();
        cells.dedup();
        cells.into_iter().map(|Cell { row, column }| Markable::Square { row, column }).collect()
    };
    let counters = |taking: &Taking| {
        // A heap that is split is marked whole.
        let kept = if let [rest] = taking.leaves[..] { rest } else { 0 };
        Markable::Heap { index: taking.heap, kept }
    };
    let spot = |spot: &Spot| match *spot {
        Spot::Square(Cell { row, column }) => Markable::Square { row, column },
        Spot::Vertex(index) => Markable::Vertex { index },
    };
    match action {
        Action::Place(cells) | Action::Turn(cells) => Some(squares(cells.clone())),
        Action::Travel { from, to, captured } => Some(squares([&[*from, *to], &captured[..]].concat())),
        Action::Stone { point, captured, .. } => Some(squares([&[*point], &captured[..]].concat())),
        Action::ReturnPrisoner => Some(Vec::new()),
        Action::Shoot { from, to, arrow } => Some(squares(vec![*from, *to, *arrow])),
        Action::Colour { vertex } => Some(vec![Markable::Vertex { index: *vertex }]),
        Action::Draw(curve) => {
            let ends = [curve.from.spot, curve.to.spot].map(|index| Markable::Vertex { index });
            Some(ends[usize::from(ends[0] == ends[1])..].to_vec())
        }
        Action::Take(takings) => Some(takings.iter().map(counters).collect()),
        Action::Remove { chosen, .. } => Some(chosen.iter().map(spot).collect()),
        &Action::Slice { cake, line } => Some(vec![Markable::Line { cake, line }]),
        Action::Bite(_) | Action::Push { .. } | Action::Topple { .. } | Action::Cut { .. } | Action::Listed(_) => None,
    }
}
