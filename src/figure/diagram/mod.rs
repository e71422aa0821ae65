//! Positions as SVG, with a file for each kind of picture.

mod board;
mod cakes;
mod garden;
mod goban;
mod graph;
mod heaps;
mod hex;
mod piece;
mod row;
mod sprouts;

pub use row::row_html;

use super::canvas::{Anchor, Canvas, Level};
use super::point::{Point, at};
use crate::game::{Colour, Picture, Square, Token};
use crate::results::{Markable, Marks, Summand, summands};

/// A set of marks, and which of the style sheet's styles it has.
struct StyledMarks<'a> {
    style: usize,
    marks: &'a Marks,
}

/// The parts of one summand that are marked in one style.
pub struct Highlight<'a> {
    style: usize,
    parts: &'a [Markable],
}

impl StyledMarks<'_> {
    fn in_summand(&self, index: usize) -> Option<Highlight<'_>> {
        Some(Highlight { style: self.style, parts: self.marks.by_summand.get(index)? })
    }
}

/// For a table or a line of prose.
pub fn small_svg(picture: &Picture, text: &str) -> String {
    unmarked(picture).finish("drawing small", 0.6, text)
}

pub fn unmarked(picture: &Picture) -> Canvas {
    draw(picture, &[])
}

fn draw(picture: &Picture, marks: &[StyledMarks]) -> Canvas {
    let summands = summands(picture);
    let drawings = summands.iter().enumerate().map(|(index, summand)| {
        let highlights: Vec<Highlight> = marks.iter().filter_map(|marks| marks.in_summand(index)).collect();
        draw_term(summand.picture, &Plan::Afresh, &highlights)
    });
    arrange(&summands, drawings).canvas
}

/// Where a picture's parts were first put, so that they stay there as others go.
pub enum Plan {
    Garden(garden::Plan),
    Graph(graph::Plan),
    /// A row of dominoes, which is toppled from both ends.
    Row(Vec<Square>),
    /// Pieces of cake wrap at this width, or the frame that held them all would leave the first one tiny.
    Cakes(f64),
    Afresh,
}

impl Plan {
    pub fn of(picture: &Picture) -> Plan {
        match picture {
            Picture::Garden(edges) => Plan::Garden(garden::Plan::of(edges)),
            Picture::Graph { vertices, edges } => Plan::Graph(graph::Plan::of(vertices, edges)),
            Picture::Grid { rows, token: Token::Domino } => Plan::Row(rows.concat()),
            Picture::Cakes(cakes) => Plan::Cakes(cakes::width_in_play(cakes)),
            _ => Plan::Afresh,
        }
    }
}

/// One summand. The plan must be that of a picture from which play leads to this one.
pub fn draw_term(picture: &Picture, plan: &Plan, highlights: &[Highlight]) -> Canvas {
    let drawing = match (picture, plan) {
        (Picture::Grid { rows, token: Token::Hexagon }, _) => hex::draw(rows, highlights),
        (Picture::Grid { rows, token }, Plan::Row(first)) => {
            // A run that the row has twice is one position, and so can have only one place.
            let standing = rows.concat();
            let indent = (0..first.len()).find(|&indent| first[indent..].starts_with(&standing));
            board::draw(rows, *token, indent.unwrap_or(0), highlights)
        }
        (Picture::Grid { rows, token }, _) => board::draw(rows, *token, 0, highlights),
        (Picture::Goban { rows, prisoners }, _) => goban::draw(rows, *prisoners, highlights),
        (Picture::Heaps { sizes, most }, _) => heaps::draw(sizes, *most, highlights),
        (Picture::Cakes(cakes), Plan::Cakes(width)) => cakes::draw(cakes, *width, highlights),
        (Picture::Cakes(cakes), _) => cakes::draw(cakes, f64::INFINITY, highlights),
        (Picture::Garden(edges), Plan::Garden(plan)) => plan.draw(edges, highlights),
        (Picture::Graph { vertices, edges }, Plan::Graph(plan)) => plan.draw(vertices, edges, highlights),
        (Picture::Garden(_) | Picture::Graph { .. }, _) => draw_term(picture, &Plan::of(picture), highlights),
        (Picture::Sheet(sheet), _) => sprouts::draw(sheet, highlights),
        (Picture::Negative(_) | Picture::Sum(_), _) => draw(picture, &[]),
    };
    if drawing.size().x > 0.0 { drawing } else { sign("0") }
}

pub struct Arranged {
    pub canvas: Canvas,
    /// How far each summand's drawing was moved.
    pub shifts: Vec<Point>,
}

/// The summands' drawings side by side, with their signs.
pub fn arrange(summands: &[Summand], drawings: impl Iterator<Item = Canvas>) -> Arranged {
    let has_ground = |summand: &Summand| matches!(summand.picture, Picture::Garden(_) | Picture::Heaps { .. });
    let level = if summands.iter().all(has_ground) { Level::Origins } else { Level::Middles };
    let (mut canvas, mut shifts) = (Canvas::default(), Vec::new());
    for (index, (summand, drawing)) in summands.iter().zip(drawings).enumerate() {
        if index > 0 || summand.negated {
            canvas.append(sign(if summand.negated { "−" } else { "+" }), level);
        }
        shifts.push(canvas.append(drawing, level));
    }
    Arranged { canvas, shifts }
}

fn sign(symbol: &str) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.text("sign", at(0.0, -16.0), Anchor::Middle, symbol);
    canvas
}

fn colour_class(colour: Colour) -> &'static str {
    match colour {
        Colour::Left => "left",
        Colour::Right => "right",
        Colour::Either => "either",
    }
}

pub fn mark_class(style: usize) -> String {
    format!("mark mark-{style}")
}
