//! Where the vertices of a Hackenbush picture go: stalks upright, branches side by side and cycles round.
//!
//! Lengths are in edges, and up is negative.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::{PI, TAU};

use crate::figure::svg::{Point, at};
use crate::game::Edge;

/// The search for a block's longest cycle gives up after this many steps, and keeps its best.
const SEARCH_STEPS: usize = 20_000;

/// Something that stands on one vertex, at the origin.
#[derive(Default)]
pub struct Plant {
    pub places: BTreeMap<u32, Point>,
    /// For each edge that is not a loop, how far it bows to the right on its way from its first end.
    pub bulges: BTreeMap<usize, f64>,
    pub loops: Vec<usize>,
}

struct Garden<'a>(&'a [Edge]);

pub fn plants(edges: &[Edge]) -> Vec<Plant> {
    let garden = Garden(edges);
    garden.pieces(0, &(0..edges.len()).collect::<Vec<_>>()).iter().map(|piece| garden.piece(0, piece)).collect()
}

impl Plant {
    fn absorb(&mut self, other: Plant, root: u32, place: impl Fn(Point) -> Point) {
        self.places.extend(
            other
                .places
                .into_iter()
                .filter(|(vertex, _)| *vertex != root)
                .map(|(vertex, point)| (vertex, place(point))),
        );
        self.bulges.extend(other.bulges);
        self.loops.extend(other.loops);
    }
}

impl Garden<'_> {
    fn vertices(&self, edges: &[usize]) -> BTreeSet<u32> {
        edges.iter().flat_map(|&edge| self.0[edge].ends).collect()
    }

    /// The sets of edges that hang together without passing through the vertex.
    fn pieces(&self, vertex: u32, edges: &[usize]) -> Vec<Vec<usize>> {
        let mut pieces: Vec<Vec<usize>> = Vec::new();
        for &edge in edges {
            let meets =
                |other: &usize| self.0[*other].ends.iter().any(|end| *end != vertex && self.0[edge].ends.contains(end));
            let first = pieces.iter().position(|piece| piece.iter().any(meets)).unwrap_or(pieces.len());
            let joined = pieces.extract_if(.., |piece| piece.iter().any(meets)).flatten().chain([edge]).collect();
            pieces.insert(first, joined);
        }
        pieces
    }

    /// Everything on a vertex, its pieces side by side.
    fn bush(&self, root: u32, pieces: &[Vec<usize>]) -> Plant {
        let (loops, mut grown): (Vec<Plant>, Vec<Plant>) =
            pieces.iter().map(|piece| self.piece(root, piece)).partition(|plant| plant.bulges.is_empty());
        let mut bush = if grown.len() == 1 { grown.remove(0) } else { Plant::default() };
        let reach = |plant: &Plant, side: f64| {
            let extra =
                |vertex: &u32| if plant.loops.iter().any(|&edge| self.0[edge].ends[0] == *vertex) { 0.8 } else { 0.0 };
            let round = if plant.bulges.values().any(|bulge| bulge.abs() > 0.0) { 0.6 } else { 0.4 };
            plant.places.iter().map(|(vertex, place)| place.x * side + extra(vertex)).fold(0.0, f64::max) + round
        };
        let width: f64 = grown.iter().map(|plant| reach(plant, -1.0) + reach(plant, 1.0)).sum();
        let (mut left, rise) = (-width / 2.0, (width / 5.0 - 0.4).max(-0.1));
        for mut plant in grown {
            let shift = at(
                left + reach(&plant, -1.0),
                -rise - if plant.bulges.values().any(|bulge| bulge.abs() > 0.0) { 0.5 } else { 0.0 },
            );
            left += reach(&plant, -1.0) + reach(&plant, 1.0);
            // The edges at the root are stretched sideways, and a full curve would run into its neighbours.
            plant
                .bulges
                .iter_mut()
                .filter(|(edge, _)| self.0[**edge].ends.contains(&root))
                .for_each(|(_, bulge)| *bulge *= 0.25);
            bush.absorb(plant, root, |point| point + shift);
        }
        loops.into_iter().for_each(|plant| bush.absorb(plant, root, |point| point));
        bush
    }

    /// One piece: the block that holds the root, and a bush on each of the block's other vertices.
    fn piece(&self, root: u32, edges: &[usize]) -> Plant {
        let mut plant = Plant { places: BTreeMap::from([(root, Point::default())]), ..Plant::default() };
        if self.vertices(edges).len() == 1 {
            return Plant { loops: edges.to_vec(), ..plant };
        }
        let hanging = |vertex: u32| {
            let mut pieces = self.pieces(vertex, edges);
            pieces.retain(|piece| !self.vertices(piece).contains(&root));
            pieces
        };
        let bushes: BTreeMap<u32, Vec<Vec<usize>>> = self
            .vertices(edges)
            .into_iter()
            .filter(|&vertex| vertex != root)
            .map(|vertex| (vertex, hanging(vertex)))
            .collect();
        let beyond: BTreeSet<usize> = bushes.values().flatten().flatten().copied().collect();
        let block: Vec<usize> = edges.iter().copied().filter(|edge| !beyond.contains(edge)).collect();
        let centre = self.place_block(root, &block, &mut plant);
        for vertex in self.vertices(&block).into_iter().filter(|&vertex| vertex != root) {
            let base = plant.places[&vertex];
            let lean = ((base - centre).angle() * 0.62).clamp(-PI / 2.0, PI / 2.0);
            plant.absorb(self.bush(vertex, &bushes[&vertex]), vertex, |point| base + point.turned(lean));
        }
        plant
    }

    /// Puts the longest cycle on a circle and the rest inside it. Returns the circle's centre.
    fn place_block(&self, root: u32, block: &[usize], plant: &mut Plant) -> Point {
        let neighbours = |vertex: u32| {
            let ends = block.iter().map(|&edge| self.0[edge].ends).filter(move |ends| ends.contains(&vertex));
            ends.map(move |[a, b]| a ^ b ^ vertex).collect::<BTreeSet<u32>>()
        };
        let mut ring = Vec::new();
        longest_cycle(&mut vec![root], &neighbours, &mut ring, &mut { SEARCH_STEPS });
        let step = TAU / ring.len() as f64;
        let radius =
            if ring.len() == 2 { 0.5 } else { (1.1 / step).max(0.7) * (block.len() as f64 / ring.len() as f64).sqrt() };
        let centre = at(0.0, -radius);
        plant.places.extend(
            ring.iter()
                .zip(0..)
                .map(|(&vertex, index)| (vertex, centre + Point::towards(PI + step * f64::from(index)) * radius)),
        );
        let inner: Vec<u32> = self.vertices(block).into_iter().filter(|vertex| !ring.contains(vertex)).collect();
        plant.places.extend(inner.iter().map(|&vertex| (vertex, centre)));
        for (index, &vertex) in inner.iter().enumerate().cycle().take(40 * inner.len()) {
            let near = neighbours(vertex);
            let mean = near.iter().fold(Point::default(), |sum, other| sum + plant.places[other])
                * (near.len() as f64).recip();
            // Twins would land on one spot without a nudge.
            let twins = inner.iter().filter(|&&other| neighbours(other) == near).count();
            let nudge = if twins > 1 {
                Point::towards(TAU * index as f64 / inner.len() as f64 + 1.0) * (radius * 0.4)
            } else {
                Point::default()
            };
            plant.places.insert(vertex, mean + nudge);
        }
        for &edge in block {
            let ends = self.0[edge].ends;
            let twins: Vec<usize> = block.iter().copied().filter(|&other| self.0[other].ends == ends).collect();
            let spacing = (0.9 / twins.len() as f64).max(0.2);
            let fan = (twins.partition_point(|&other| other < edge) as f64 - (twins.len() - 1) as f64 / 2.0) * spacing;
            let follows = |a: u32, b: u32| {
                ring.len() > 2 && (0..ring.len()).any(|index| ring[index] == a && ring[(index + 1) % ring.len()] == b)
            };
            let outwards = f64::from(i8::from(follows(ends[1], ends[0])) - i8::from(follows(ends[0], ends[1])));
            plant.bulges.insert(edge, fan + outwards * radius * (1.0 - (step / 2.0).cos()));
        }
        centre
    }
}

/// A single edge counts as a cycle of two.
fn longest_cycle(
    path: &mut Vec<u32>,
    neighbours: &dyn Fn(u32) -> BTreeSet<u32>,
    best: &mut Vec<u32>,
    steps: &mut usize,
) {
    for next in neighbours(path[path.len() - 1]) {
        if next == path[0] && path.len() > best.len() {
            best.clone_from(path);
        } else if !path.contains(&next) && *steps > 0 {
            *steps -= 1;
            path.push(next);
            longest_cycle(path, neighbours, best, steps);
            path.pop();
        }
    }
}
