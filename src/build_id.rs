//! The build script. It names this build of the engine, so that no other build's cached results are trusted.

use std::path::Path;

fn main() {
    let mut hasher = blake3::Hasher::new();
    for top in ["src", "Cargo.toml", "Cargo.lock"].into_iter().filter(|top| Path::new(top).exists()) {
        println!("cargo::rerun-if-changed={top}");
        for entry in walkdir::WalkDir::new(top).sort_by_file_name().into_iter().flatten() {
            hasher.update(&std::fs::read(entry.path()).unwrap_or_default());
        }
    }
    println!("cargo::rustc-env=RUNGS_BUILD_ID={}", hasher.finalize());
}
