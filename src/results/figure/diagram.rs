//! The data of a drawn position.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::Marks;
use super::limits::within_limit;
use crate::game::Picture;
use crate::results::Computed;

const MAX_DIAGRAMS: usize = 64;
const MAX_SUMMANDS: usize = 12;
const MAX_SIDE: usize = 40;
const MAX_HEAPS: usize = 24;
const MAX_CAKES: usize = 24;
const MAX_EDGES: usize = 64;
const MAX_VERTICES: usize = 40;
const MAX_MARK_LABELS: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Diagram {
    pub picture: Picture,
    /// The call that makes the position.
    pub text: String,
    pub label: Option<Computed>,
    pub marks: Vec<Marks>,
}

impl Diagram {
    pub(super) fn data(&self) -> Vec<Computed> {
        let mut row = vec![Computed::Text(self.text.clone())];
        row.extend(self.label.clone());
        row
    }
}

/// One of the pictures that stand side by side in a sum.
#[derive(Clone, Copy)]
pub struct Summand<'a> {
    pub negated: bool,
    pub picture: &'a Picture,
}

/// A picture that is not a sum has one summand.
pub fn summands(picture: &Picture) -> Vec<Summand<'_>> {
    match picture {
        Picture::Sum(all) => all.iter().flat_map(summands).collect(),
        Picture::Negative(picture) => vec![Summand { negated: true, picture }],
        picture => vec![Summand { negated: false, picture }],
    }
}

/// The distinct labels of the marks in a row of diagrams, in order of first use.
pub fn mark_labels(diagrams: &[Diagram]) -> IndexSet<Option<&str>> {
    diagrams.iter().flat_map(|diagram| &diagram.marks).map(|marks| marks.label.as_deref()).collect()
}

/// Says why a picture is too large to draw.
pub fn check_picture(picture: &Picture) -> Result<(), String> {
    let summands = summands(picture);
    within_limit(summands.len(), MAX_SUMMANDS, "boards in a sum")?;
    summands.iter().try_for_each(|summand| match summand.picture {
        Picture::Grid { rows, .. } | Picture::Goban { rows, .. } => {
            within_limit(rows.len().max(rows.first().map_or(0, Vec::len)), MAX_SIDE, "squares on a side")
        }
        Picture::Heaps { sizes, .. } => within_limit(sizes.len(), MAX_HEAPS, "heaps"),
        Picture::Cakes(cakes) => {
            within_limit(cakes.len(), MAX_CAKES, "pieces of cake")?;
            cakes.iter().try_for_each(|cake| within_limit(cake.rows.max(cake.columns), MAX_SIDE, "squares on a side"))
        }
        Picture::Garden(edges) => within_limit(edges.len(), MAX_EDGES, "edges"),
        Picture::Graph { vertices, .. } => within_limit(vertices.len(), MAX_VERTICES, "vertices"),
        Picture::Sheet(sheet) => within_limit(sheet.spots(), MAX_VERTICES, "spots"),
        Picture::Negative(_) | Picture::Sum(_) => Ok(()),
    })
}

pub(super) fn check_row(diagrams: &[Diagram]) -> Result<(), String> {
    diagrams.first().ok_or("there is nothing to draw")?;
    within_limit(diagrams.len(), MAX_DIAGRAMS, "positions in one figure")?;
    within_limit(mark_labels(diagrams).len(), MAX_MARK_LABELS, "kinds of mark")?;
    diagrams.iter().try_for_each(|diagram| check_picture(&diagram.picture))
}
