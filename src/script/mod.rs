//! [`Program`] to [`Results`], in Starlark.

mod authored;
mod bindings;
mod evaluate;
mod faults;
mod library;
mod prepare;
#[cfg(test)]
mod reference;
mod runner;
mod scope;
mod seam;
mod session;
mod types;

pub use faults::STOPPED;
pub use library::Dependency;
pub use prepare::string_end;
pub use runner::{Runner, STACK_BYTES};
pub use seam::{BlockClaim, Evaluated, Expression, Fault, Origin, Output, Program, Progress, Results, Side, Spot};
