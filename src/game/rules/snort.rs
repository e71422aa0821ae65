//! Snort.

use super::{Built, Entry, GRAPH_CALLS};
use crate::game::graph::{Barred, colouring_position};

pub const ENTRY: Entry = Entry {
    name: "snort",
    calls: GRAPH_CALLS,
    about: "A player colours a vertex that has no neighbour of the opposing colour. An edge is `(a, b)`, and \
            `colours` has a `.`, `L` or `R` for each vertex from 0 up. A size or a board gives a grid graph.",
    example: "value(snort([(0, 1)])) == value(\"+-1\")",
    build: |arguments| colouring_position("snort", Barred::Opponent, arguments).map(Built::Position),
};
