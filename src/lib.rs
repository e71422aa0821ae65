//! Rungs builds a site from essays on combinatorial games, and checks every number that they state.
//!
//! The product is the `rungs` command. This library holds its code and promises nothing but [`main`].
//! Data flows one way: find, parse (`essay`), run (`script`), judge (`claim`), render (`figure`, `site`), publish.

mod claim;
mod cli;
mod computed;
mod diagnostic;
mod essay;
mod figure;
#[cfg(test)]
mod fuzz;
mod game;
mod markup;
mod maths;
mod script;
mod settings;
mod site;
mod source;

/// Runs the command line of this process, and returns its exit status.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
