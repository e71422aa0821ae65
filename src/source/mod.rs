//! The text of a file, and places in it.

mod encoding;
mod files;
mod mapped;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use encoding::Saved;
pub use files::{folder_of, join, locate, read_limited};
pub use mapped::{Edit, Mapped};

/// A range of bytes in some text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start, end }
    }

    pub fn at(offset: usize) -> Span {
        Span::new(offset, offset)
    }

    pub fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn covers(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span::new(range.start, range.end)
    }
}

/// A file's text in its one normal form: no byte order mark, `\n` line ends, composed accents.
#[derive(Debug)]
pub struct Source {
    /// From the site's folder, with forward slashes.
    pub path: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: String) -> Source {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Source { path: path.into(), text, line_starts }
    }

    /// The line and the column in characters, both counted from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (line, self.text[self.line_starts[line - 1]..offset].chars().count() + 1)
    }

    /// A line without its line end.
    pub fn line(&self, number: usize) -> Span {
        let index = number.clamp(1, self.line_starts.len()) - 1;
        Span::new(self.line_starts[index], self.line_starts.get(index + 1).map_or(self.text.len(), |next| next - 1))
    }

    /// The nearest span that can be cut out of the text.
    pub fn clamp(&self, span: Span) -> Span {
        let start = self.text.floor_char_boundary(span.start);
        Span::new(start, self.text.ceil_char_boundary(span.end).max(start))
    }
}
