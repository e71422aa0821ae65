//! Hackenbush pictures.

use std::f64::consts::{PI, TAU};

use super::garden_layout::{Plant, plants};
use super::{Marked, Part, colour_class};
use crate::figure::svg::{Canvas, Point, at, px};
use crate::game::{Colour, Edge};

const EDGE_LENGTH: f64 = 36.0;
const SHORTEST_EDGE: f64 = 13.0;
const TALLEST: f64 = 380.0;

/// Left's edges are solid, Right's hollow and green ones dashed, so that they differ in more than colour.
pub fn stroke(canvas: &mut Canvas, colour: Colour, commands: &str, extent: &[Point]) {
    canvas.path(&format!("edge {}", colour_class(colour)), commands, extent);
    if colour == Colour::Right {
        canvas.path("edge hollow", commands, extent);
    }
}

/// An arc whose middle stands `bulge` to the right of the straight line, and some points along it.
fn arc(from: Point, to: Point, bulge: f64) -> (String, Vec<Point>) {
    if bulge.abs() < 0.1 {
        return (format!("M{from}L{to}"), vec![from, to]);
    }
    let chord = to - from;
    let radius = (chord.length().powi(2) / 4.0 + bulge * bulge) / (2.0 * bulge.abs());
    let side = Point::towards(chord.angle() + PI / 2.0) * bulge.signum();
    let centre = (from + to) * 0.5 + side * (bulge.abs() - radius);
    let half_sweep = ((radius - bulge.abs()) / radius).acos();
    let along = (-4..=4).map(|step| centre + side.turned(half_sweep * f64::from(step) / 4.0) * radius).collect();
    let flags = format!("{} {}", u8::from(bulge.abs() > radius), u8::from(bulge < 0.0));
    (format!("M{from}A{0} {0} 0 {flags} {to}", px(radius)), along)
}

/// A loop that leaves a vertex in a direction, and fills about `spread` of the angle around it.
fn petal(from: Point, direction: f64, spread: f64, length: f64) -> (String, Vec<Point>) {
    let half = (spread * 0.36).min(0.7);
    let [first, second] =
        [-half, half].map(|turn| from + Point::towards(direction + turn) * (length * 1.25 / half.cos()));
    let point =
        |t: f64| from + (first - from) * (3.0 * t * (1.0 - t).powi(2)) + (second - from) * (3.0 * t * t * (1.0 - t));
    (format!("M{from}C{first} {second} {from}"), (0..8).map(|step| point(f64::from(step) / 8.0)).collect())
}

/// Directions and widths for loops, in the widest gaps between a vertex's other edges.
fn loop_directions(mut taken: Vec<f64>, count: usize) -> Vec<(f64, f64)> {
    taken.sort_by(f64::total_cmp);
    let ends = taken.iter().skip(1).copied().chain(taken.first().map(|first| first + TAU));
    let mut gaps: Vec<(f64, f64, f64)> =
        taken.iter().zip(ends).map(|(&start, end)| (start, end - start, 0.0)).collect();
    for _ in 0..count {
        // Between equal gaps, the one that faces up wins.
        let room = |&(start, width, loops): &(f64, f64, f64)| width / (loops + 1.0) + 0.3 * (start + width / 2.0).cos();
        gaps.iter_mut().max_by(|a, b| room(a).total_cmp(&room(b))).into_iter().for_each(|gap| gap.2 += 1.0);
    }
    let spread = |(start, width, loops): (f64, f64, f64)| {
        (1..=loops as u32).map(move |nth| (start + width * f64::from(nth) / (loops + 1.0), width / (loops + 0.3)))
    };
    gaps.into_iter().flat_map(spread).collect()
}

/// The path of each of a plant's edges, with its root at the origin.
fn paths(plant: &Plant, edges: &[Edge], unit: f64) -> Vec<(usize, String, Vec<Point>)> {
    let mut paths = Vec::new();
    for (&index, &bulge) in &plant.bulges {
        let [from, to] = edges[index].ends.map(|end| plant.places[&end] * unit);
        let (commands, along) = arc(from, to, bulge * unit);
        paths.push((index, commands, along));
    }
    for (vertex, &place) in &plant.places {
        let loops: Vec<usize> = plant.loops.iter().copied().filter(|&index| edges[index].ends[0] == *vertex).collect();
        let leaving = paths.iter().filter(|path| edges[path.0].ends.contains(vertex)).filter_map(|(_, _, along)| {
            let away = along.iter().map(|&point| point - place * unit).filter(|away| away.length() > 0.5);
            away.min_by(|a, b| a.length().total_cmp(&b.length())).map(Point::angle)
        });
        let taken = if *vertex == 0 { vec![PI] } else { leaving.collect() };
        for (&index, (direction, spread)) in loops.iter().zip(loop_directions(taken, loops.len())) {
            let (commands, along) = petal(place * unit, direction, spread, unit);
            paths.push((index, commands, along));
        }
    }
    paths
}

pub fn draw(edges: &[Edge], marked: &Marked) -> Canvas {
    let mut plants = plants(edges);
    let height = plants.iter().flat_map(|plant| plant.places.values()).map(|place| -place.y).fold(1.0, f64::max);
    let unit = (TALLEST / height).clamp(SHORTEST_EDGE, EDGE_LENGTH);
    let mut right = 0.0;
    for plant in &mut plants {
        let xs: Vec<f64> = paths(plant, edges, unit).into_iter().flat_map(|path| path.2).map(|point| point.x).collect();
        let shift = right + 16.0 - xs.iter().copied().fold(0.0, f64::min);
        right = shift + xs.into_iter().fold(0.0, f64::max);
        plant.places.values_mut().for_each(|place| place.x += shift / unit);
    }
    let mut canvas = Canvas::default();
    canvas.line("ground", &[at(0.0, 2.0), at(right + 16.0, 2.0)]);
    if plants.is_empty() {
        canvas.circle("knot", at(8.0, 0.0), 3.4);
    }
    for plant in &plants {
        for (index, commands, along) in paths(plant, edges, unit) {
            for (style, _) in marked.iter().filter(|(_, parts)| parts.contains(&&Part::Edge(index))) {
                along.iter().for_each(|&point| canvas.include(point, 8.0));
                canvas.path(&format!("glow mark-{style}"), &commands, &along);
            }
            stroke(&mut canvas, edges[index].colour, &commands, &along);
        }
        plant.places.values().for_each(|&place| canvas.circle("knot", place * unit, 3.4));
    }
    canvas
}
