//! Gets each essay's results: from the cache, or from a worker process.

mod cache;
mod protocol;
mod workers;

use std::sync::Arc;

pub use cache::Cache;
pub use protocol::{Message, Request};
pub use workers::{WORKER_COMMAND, Workers};

use crate::script::Results;

#[derive(Clone, Default)]
pub struct Run {
    pub results: Arc<Results>,
    /// How many blocks were run, and how many were taken from the cache or from a worker's memory.
    pub ran: usize,
    pub cached: usize,
}

/// Reads what Rungs itself wrote. A game tree in a figure nests deeper than the parser allows by default.
fn from_json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).ok()
}
