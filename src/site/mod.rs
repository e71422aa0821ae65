//! A whole site: finding its files, running and checking its essays, and turning them into pages.

mod audit;
mod check;
mod config;
mod discover;
mod fix;
mod ladders;
pub mod ledger;
mod links;
mod page;
mod places;
mod publish;
mod render;
pub mod run;
mod search;
mod templates;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use crate::diagnostic::{Code, Diagnostic, Place};
use crate::essay::Essay;
use crate::script::{Expression, Program};
use crate::source::{self, Saved, Source, Span};
pub use audit::audit;
pub use check::{Checked, Standing};
pub use config::{Config, Limits};
pub use discover::{is_litter, is_markdown};
pub use fix::{Fix, write_atomically};
pub use places::Places;
pub use publish::{interrupt, publish};
pub use render::{Content, Purpose, Rendered, render};

pub const ESSAYS: &str = "essays";
pub const OUTPUT: &str = "output";

/// Something wrong with the call or the machine, and not with the site.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fatal {
    pub message: String,
    pub help: Option<String>,
}

impl Fatal {
    pub fn new(message: impl Into<String>) -> Fatal {
        Fatal { message: message.into(), help: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> Fatal {
        Fatal { help: Some(help.into()), ..self }
    }

    pub fn io(doing: &str, path: &Path, error: std::io::Error) -> Fatal {
        Fatal::new(format!("cannot {doing} `{}`: {error}", path.display()))
    }
}

pub struct Site {
    pub root: PathBuf,
    pub config: Config,
    /// In the order of their paths.
    pub essays: Vec<Entry>,
    /// The other files under `essays/`, by their paths from there.
    pub assets: Vec<String>,
    /// What is wrong outside any one essay.
    pub diagnostics: Vec<Diagnostic>,
}

/// An essay that has been read and not yet run.
pub struct Entry {
    pub essay: Essay,
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
}

impl Site {
    pub fn load(root: &Path) -> Result<Site, Fatal> {
        let mut diagnostics = Vec::new();
        let found = discover::find(root, &mut diagnostics)?;
        let config = Config::read(root, &mut diagnostics);
        let read = |path: &String| match read_source(root, path) {
            Ok(source) => Entry::new(source),
            Err(diagnostic) => Entry { diagnostics: vec![*diagnostic], ..Entry::new(Place::file(path).source) },
        };
        let essays = found.essays.par_iter().map(read).collect();
        Ok(Site { root: root.to_owned(), config, essays, assets: found.assets, diagnostics })
    }
}

impl Entry {
    pub fn new(source: Arc<Source>) -> Entry {
        let (essay, diagnostics) = Essay::parse(source);
        Entry::of(essay, diagnostics)
    }

    pub fn of(essay: Essay, diagnostics: Vec<Diagnostic>) -> Entry {
        let mut expressions: Vec<Expression> = essay.inlines.iter().map(expression_of).collect();
        expressions.sort();
        expressions.dedup();
        let blocks = essay.blocks.iter().map(|block| block.code.text.clone()).collect();
        let program = Program { folder: source::folder_of(&essay.source.path).to_owned(), blocks, expressions };
        Entry { essay, program, diagnostics }
    }

    pub fn path(&self) -> &str {
        &self.essay.source.path
    }

    /// Its path from `essays/`, without the extension.
    pub fn slug(&self) -> &str {
        let path = self.path().strip_prefix(ESSAYS).unwrap_or(self.path()).trim_start_matches('/');
        path.rsplit_once('.').map_or(path, |(stem, _)| stem)
    }

    /// Its page's path from `output/`.
    pub fn page(&self) -> String {
        format!("{}.html", self.slug())
    }

    /// Where an inline's result stands among the program's.
    fn expression_index(&self, inline: usize) -> usize {
        self.program
            .expressions
            .binary_search(&expression_of(&self.essay.inlines[inline]))
            .expect("the program holds every expression")
    }
}

fn expression_of(inline: &crate::essay::Inline) -> Expression {
    Expression { blocks_above: inline.blocks_above, code: inline.code.text.clone() }
}

/// Reads a text file of the site, by its path from the site's folder.
fn read_source(root: &Path, path: &str) -> Result<Arc<Source>, Box<Diagnostic>> {
    let bytes = source::read_limited(&source::locate(root, path)).map_err(|error| {
        let code = if error.kind() == std::io::ErrorKind::FileTooLarge { Code::Limit } else { Code::Unreadable };
        Diagnostic::new(code, Place::file(path), format!("this file cannot be read: {error}"))
    })?;
    match Saved::decode(bytes) {
        Ok(saved) => Ok(Arc::new(Source::new(path, saved.normal_form()))),
        Err(bad) => {
            let span = Span::new(bad.before.len(), bad.before.len() + 1);
            let source = Arc::new(Source::new(path, bad.before + "\u{fffd}"));
            Err(Diagnostic::at(Code::Unreadable, &source, span, bad.reason).with_help("save it as UTF-8").into())
        }
    }
}
