//! Finds and reads a site's files by their paths from its folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

const MAX_BYTES: u64 = 8_000_000;

/// Follows a relative path from a folder. `None` if it would climb above the top.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split('/').filter(|part| !part.is_empty()).collect();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The file of that name, whether the disk holds its accents composed or apart.
pub fn locate(root: &Path, path: &str) -> PathBuf {
    path.split('/').fold(root.to_owned(), |folder, name| {
        let direct = folder.join(name);
        if name.is_ascii() || direct.exists() {
            return direct;
        }
        let mut entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        entries
            .find(|entry| entry.file_name().to_string_lossy().nfc().eq(name.nfc()))
            .map_or(direct, |entry| entry.path())
    })
}

/// Reads a text file. It refuses pipes and devices, which might never end, and files past the size limit.
pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if metadata.len() > MAX_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it passes the limit of {} MB", MAX_BYTES / 1_000_000),
        ));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}
