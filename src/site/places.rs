//! Turns spots in code into places in files, as those files now stand.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place};
use crate::essay::{Essay, Inline};
use crate::script::{Fault, Origin, Spot};
use crate::source::{Source, Span};

pub struct Places<'a> {
    root: &'a Path,
    essay: &'a Essay,
    loaded: RefCell<HashMap<String, Arc<Source>>>,
}

impl<'a> Places<'a> {
    pub fn new(root: &'a Path, essay: &'a Essay) -> Places<'a> {
        Places { root, essay, loaded: RefCell::default() }
    }

    /// `inline` is the expression whose result the spot came with.
    pub fn of(&self, spot: &Spot, inline: Option<&Inline>) -> Place {
        let span = match &spot.origin {
            Origin::Block(index) if spot.span == Span::default() => {
                self.essay.blocks.get(*index).map(|block| block.span)
            }
            Origin::Block(index) => self.essay.blocks.get(*index).map(|block| block.code.original(spot.span)),
            Origin::Expression if spot.span == Span::default() => inline.map(Inline::code_span),
            Origin::Expression => inline.map(|inline| inline.code.original(spot.span)),
            Origin::File(path) => {
                let read = || super::read_source(self.root, path).unwrap_or_else(|_| Place::file(path).source);
                return Place::new(self.loaded.borrow_mut().entry(path.clone()).or_insert_with(read), spot.span);
            }
        };
        Place::new(&self.essay.source, span.unwrap_or_default())
    }

    pub fn diagnostic(&self, fault: &Fault, inline: Option<&Inline>) -> Diagnostic {
        Diagnostic {
            labels: fault.related.iter().map(|(spot, label)| (self.of(spot, inline), label.clone())).collect(),
            help: fault.help.iter().cloned().collect(),
            ..Diagnostic::new(fault.code, self.of(&fault.spot, inline), &fault.message)
        }
    }
}
