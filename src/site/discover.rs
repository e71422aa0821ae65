//! Finds the essays and their assets.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::{ESSAYS, Fatal};
use crate::diagnostic::{Code, Diagnostic, Place};

const LITTER_ENDINGS: [&str; 9] = ["~", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", "thumbs.db", "desktop.ini"];

#[derive(Default)]
pub struct Found {
    /// From the site's folder.
    pub essays: Vec<String>,
    /// From `essays/`.
    pub assets: Vec<String>,
}

/// Hidden files, and what editors and file managers leave behind.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || LITTER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn is_markdown(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| ["md", "markdown"].contains(&extension.to_lowercase().as_str()))
}

/// The files under one of the site's folders, by their paths from it, in order.
pub fn files_in(root: &Path, folder: &str, diagnostics: &mut Vec<Diagnostic>) -> Vec<String> {
    let top = root.join(folder);
    let homes = [root, &top].map(|home| home.canonicalize().unwrap_or_else(|_| home.to_owned()));
    let name_of = |path: &Path| {
        let parts =
            path.strip_prefix(&top).unwrap_or(path).iter().map(|part| part.to_string_lossy().nfc().collect::<String>());
        parts.collect::<Vec<_>>().join("/")
    };
    let mut refuse = |path: &Path, message: String| {
        diagnostics.push(Diagnostic::new(
            Code::Unreadable,
            Place::file(&format!("{folder}/{}", name_of(path))),
            message,
        ));
    };
    let is_hidden =
        |path: &Path| path != top && path.file_name().is_some_and(|name| is_litter(&name.to_string_lossy()));
    let mut files = Vec::new();
    let mut walk = WalkDir::new(&top).follow_links(true).into_iter().filter_entry(|entry| !is_hidden(entry.path()));
    while let Some(entry) = walk.next() {
        match entry {
            Err(error) if error.path().is_some_and(is_hidden) => {}
            Err(error) => {
                let why =
                    error.io_error().map_or("it is a symbolic link that makes a loop".into(), ToString::to_string);
                refuse(error.path().unwrap_or(&top), format!("this cannot be read: {why}"));
            }
            Ok(entry)
                if entry.path_is_symlink()
                    && !entry
                        .path()
                        .canonicalize()
                        .is_ok_and(|real| homes.iter().any(|home| real.starts_with(home))) =>
            {
                refuse(entry.path(), "this symbolic link leads out of the site".into());
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
            }
            Ok(entry)
                if entry.depth() > 0
                    && entry
                        .file_name()
                        .to_str()
                        .is_none_or(|name| name.contains(|letter: char| letter.is_control() || letter == '\\')) =>
            {
                refuse(entry.path(), "this name is not UTF-8, or holds a control character or a backslash".into());
            }
            Ok(entry) if entry.file_type().is_file() => files.push(name_of(entry.path())),
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => refuse(entry.path(), "this is not an ordinary file".into()),
        }
    }
    files.sort();
    files
}

pub fn find(root: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Found, Fatal> {
    let folder = root.join(ESSAYS);
    let none = || {
        let help = "a site is a folder with `essays/`, which holds `.md` files; `rungs init` starts one";
        Fatal::new(format!("no essays found in `{}`", folder.display())).with_help(help)
    };
    if !folder.is_dir() {
        return Err(none());
    }
    let (essays, assets): (Vec<_>, Vec<_>) =
        files_in(root, ESSAYS, diagnostics).into_iter().partition(|path| is_markdown(path));
    if essays.is_empty() && diagnostics.is_empty() {
        return Err(none());
    }
    Ok(Found { essays: essays.iter().map(|path| format!("{ESSAYS}/{path}")).collect(), assets })
}
