//! Col.

use super::{Built, Entry, GRAPH_CALLS};
use crate::game::graph::{Barred, colouring_position};

pub const ENTRY: Entry = Entry {
    name: "col",
    calls: GRAPH_CALLS,
    about: "A player colours a vertex that has no neighbour of their own colour. The graph is given as for `snort`.",
    example: "value(col([(0, 1)], \"L.\")) == -1",
    build: |arguments| colouring_position("col", Barred::Mover, arguments).map(Built::Position),
};
