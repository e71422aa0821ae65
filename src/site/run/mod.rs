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
