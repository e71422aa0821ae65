//! Brings stated quantities up to date in an essay's file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::{Checked, Entry, Fatal, Standing};
use crate::source::{self, Edit, Mapped, Saved, Source};

pub struct Fix {
    edits: Vec<Edit>,
    before: Arc<Source>,
    /// The essay as it would be.
    pub after: Entry,
}

impl Fix {
    /// `None` if there is nothing to change. The new text is read and judged again, and must mend every claim that it touches.
    pub fn new(root: &Path, checked: &Checked) -> Option<Fix> {
        let before = checked.entry.essay.source.clone();
        let mut edits = checked.edits.clone();
        let touches = |edit: &Edit, claim: usize| checked.claims[claim].place.span.covers(edit.span);
        for _ in 0..2 {
            let after =
                Entry::new(Arc::new(Source::new(&*before.path, Mapped::edited(&before.text, edits.clone()).text)));
            if edits.is_empty() || after.program != checked.entry.program {
                return None;
            }
            let again = Checked::new(root, &after, checked.results);
            let unmended: Vec<usize> = (0..checked.claims.len())
                .filter(|&claim| again.claims.get(claim).is_none_or(|claim| claim.standing != Standing::Held))
                .collect();
            let count = edits.len();
            edits.retain(|edit| !unmended.iter().any(|&claim| touches(edit, claim)));
            if edits.len() == count {
                return Some(Fix { edits, before, after });
            }
        }
        None
    }

    pub fn diff(&self) -> String {
        let path = &self.before.path;
        let diff = similar::TextDiff::from_lines(&self.before.text, &self.after.essay.source.text);
        diff.unified_diff().context_radius(1).header(&format!("a/{path}"), &format!("b/{path}")).to_string()
    }

    pub fn write(&self, root: &Path) -> Result<(), Fatal> {
        let path = source::locate(root, &self.before.path);
        let saved = Saved::decode(source::read_limited(&path).map_err(|error| Fatal::io("read", &path, error))?).ok();
        let Some(saved) = saved.filter(|saved| saved.normal_form() == self.before.text) else {
            return Err(Fatal::new(format!(
                "`{}` changed while it was being checked, so it was left alone",
                path.display()
            )));
        };
        let replace = || {
            let real = path.canonicalize()?;
            let permissions = fs::metadata(&real)?.permissions();
            if permissions.readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            write_atomically(&real, &saved.edited(&self.edits), Some(permissions))
        };
        replace().map_err(|error| Fatal::io("write", &path, error))
    }
}

/// Leaves either the old file or the new one. With `permissions`, it is a user's file, and is flushed to the disk first.
pub fn write_atomically(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
        file.as_file().sync_all()?;
    }
    file.persist(path)?;
    Ok(())
}
