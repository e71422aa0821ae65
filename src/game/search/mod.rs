//! The searches that every ruleset shares.

mod algebra;
mod exhaustive;
mod nimber;
mod transpositions;
mod winner;

pub use algebra::{Grundy, Literal, NormalPlay};
pub use exhaustive::Exhaustive;
pub use nimber::NimberSearch;
pub use winner::WinnerSearch;
