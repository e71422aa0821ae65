//! Text made from other text, with a way back to where each part came from.

use super::Span;

/// A replacement for part of a text. An empty span makes it an insertion.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

#[derive(Debug, Clone, Default)]
pub struct Mapped {
    pub text: String,
    /// Where each piece starts in `text`, and what it came from.
    pieces: Vec<(usize, Span)>,
}

impl Mapped {
    /// Applies edits that do not overlap. Those at one place keep their order.
    pub fn edited(original: &str, mut edits: Vec<Edit>) -> Mapped {
        edits.sort_by_key(|edit| edit.span.start);
        let (mut mapped, mut done) = (Mapped::default(), 0);
        for edit in edits {
            let start = edit.span.start.max(done);
            mapped.push(&original[done..start], Span::new(done, start));
            mapped.push(&edit.text, edit.span);
            done = edit.span.end.max(start);
        }
        mapped.push(&original[done..], Span::new(done, original.len()));
        mapped
    }

    pub fn push(&mut self, text: &str, from: Span) {
        if !text.is_empty() || self.pieces.is_empty() {
            self.pieces.push((self.text.len(), from));
            self.text += text;
        }
    }

    pub fn original(&self, span: Span) -> Span {
        let start = self.offset(span.start, self.pieces.partition_point(|&(at, _)| at <= span.start));
        let end = self.offset(span.end, self.pieces.partition_point(|&(at, _)| at < span.end));
        Span::new(start, end.max(start))
    }

    fn offset(&self, offset: usize, pieces_before: usize) -> usize {
        let index = pieces_before.saturating_sub(1);
        let Some(&(at, from)) = self.pieces.get(index) else { return 0 };
        let piece_end = self.pieces.get(index + 1).map_or(self.text.len(), |next| next.0);
        if offset >= piece_end { from.end } else { (from.start + offset.saturating_sub(at)).min(from.end) }
    }
}
