//! The files that `load` reads.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::source::{self, Saved};

/// A file that a run looked for. While each is as it was, the run's results stand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dependency {
    /// From the site's folder.
    pub path: String,
    /// `None` if it could not be read.
    hash: Option<String>,
}

impl Dependency {
    pub fn read(root: &Path, path: String) -> (Dependency, Result<String, String>) {
        let text = read_inside(root, &path);
        let hash = text.as_ref().ok().map(|text| blake3::hash(text.as_bytes()).to_string());
        (Dependency { path, hash }, text)
    }

    pub fn is_unchanged(&self, root: &Path) -> bool {
        Dependency::read(root, self.path.clone()).0 == *self
    }
}

fn read_inside(root: &Path, path: &str) -> Result<String, String> {
    let explain = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => format!("there is no file `{path}`"),
        _ => format!("`{path}` cannot be read: {error}"),
    };
    let real = source::locate(root, path).canonicalize().map_err(explain)?;
    if !real.starts_with(root.canonicalize().map_err(explain)?) {
        return Err(format!("`{path}` is a link that leads out of the site, and `load` stays inside it"));
    }
    let saved = Saved::decode(source::read_limited(&real).map_err(explain)?);
    saved.map(|saved| saved.normal_form()).map_err(|bad| format!("`{path}` cannot be read: {}", bad.reason))
}
