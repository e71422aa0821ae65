//! The graphs of Snort and Col.

use std::f64::consts::TAU;

use super::{Marked, Part, board};
use crate::figure::svg::{Anchor, Canvas, Point, at};
use crate::game::{Colour, Token};

const EDGE_LENGTH: f64 = 46.0;
const ROUNDS: usize = 300;

/// Places vertices so that their distances on the page follow their distances in the graph.
fn layout(count: usize, edges: &[(usize, usize)]) -> Vec<Point> {
    let mut apart = vec![vec![f64::INFINITY; count]; count];
    (0..count).for_each(|vertex| apart[vertex][vertex] = 0.0);
    edges.iter().for_each(|&(a, b)| (apart[a][b], apart[b][a]) = (1.0, 1.0));
    for (via, a, b) in (0..count.pow(3)).map(|index| (index / count / count, index / count % count, index % count)) {
        apart[a][b] = apart[a][b].min(apart[a][via] + apart[via][b]);
    }
    let unconnected =
        apart.iter().flatten().copied().filter(|length| length.is_finite()).fold(0.0, f64::max) / 2.0 + 1.2;
    apart.iter_mut().flatten().filter(|length| length.is_infinite()).for_each(|length| *length = unconnected);
    let farthest = |from: &[f64]| (0..count).max_by(|&a, &b| from[a].total_cmp(&from[b])).unwrap_or(0);
    let first = apart.first().map_or(0, |from| farthest(from));
    let start =
        |vertex: usize| at(apart[first][vertex], 0.0) + Point::towards(TAU * vertex as f64 / count as f64) * 0.4;
    let mut places: Vec<Point> = (0..count).map(start).collect();
    for vertex in (0..count).cycle().take(ROUNDS * count).filter(|_| count > 1) {
        let pulls = (0..count).filter(|&other| other != vertex).map(|other| {
            let (away, weight) = (places[vertex] - places[other], apart[vertex][other].powi(-2));
            ((places[other] + away * (apart[vertex][other] / away.length().max(1e-6))) * weight, weight)
        });
        let (sum, weight) = pulls.fold((Point::default(), 0.0), |total, pull| (total.0 + pull.0, total.1 + pull.1));
        places[vertex] = sum * weight.recip();
    }
    let tilt = apart.get(first).map_or(0.0, |from| TAU / 4.0 - (places[farthest(from)] - places[first]).angle());
    let mirror = if places.first().zip(places.last()).is_some_and(|(a, b)| a.turned(tilt).x > b.turned(tilt).x) {
        -1.0
    } else {
        1.0
    };
    places.into_iter().map(|place| place.turned(tilt) * (EDGE_LENGTH * mirror)).collect()
}

pub fn draw(vertices: &[(u32, Option<Colour>)], edges: &[(usize, usize)], marked: &Marked) -> Canvas {
    let (mut canvas, places) = (Canvas::default(), layout(vertices.len(), edges));
    edges.iter().for_each(|&(a, b)| canvas.line("link", &[places[a], places[b]]));
    for (index, (&(name, colour), &place)) in vertices.iter().zip(&places).enumerate() {
        for (style, _) in marked.iter().filter(|(_, parts)| parts.contains(&&Part::Vertex(index))) {
            canvas.circle(&format!("mark mark-{style}"), place, 15.5);
        }
        if let Some(colour) = colour {
            board::piece(&mut canvas, place, colour, Token::Stone);
        } else {
            canvas.circle("square", place, 10.5);
            canvas.text("letter quiet", place, Anchor::Middle, &name.to_string());
        }
    }
    canvas
}
