//! The folders that are no part of a neighbouring entry.

use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use crate::disk::document::Kind;
use crate::disk::{self, file_name};

pub const MANIFEST: &str = "bot.toml";
/// A folder that holds one of these is a virtual environment, or a cache such as Cargo's `target`.
pub const TOOL_MARKS: &[&str] = &["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];
/// The same without the caches, since a `bot.toml` may run a program from one.
pub const ENVIRONMENT_MARKS: &[&str] = TOOL_MARKS.split_at(2).0;

pub fn has_mark(folder: &Path, marks: &[&str]) -> bool {
    marks.iter().any(|mark| folder.join(mark).exists())
}

/// Windows keeps a capital that was typed, and Notepad adds an ending that Explorer hides.
pub fn is_manifest(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    name.strip_suffix(".txt").unwrap_or(&name) == MANIFEST
}

pub fn manifest_in(folder: &Path) -> Option<PathBuf> {
    let usual = Some(folder.join(MANIFEST)).filter(|it| it.symlink_metadata().is_ok());
    usual.or_else(|| disk::list(folder).ok()?.into_iter().find(|it| is_manifest(it)))
}

pub fn has_manifest(folder: &Path) -> bool {
    manifest_in(folder).is_some()
}

/// Whether a folder holds one of our own runs, as `out` does after `wbw run .`.
pub fn is_output(folder: &Path) -> bool {
    let run = Kind { file: "run.json", format: "wbw-run", version: u64::MAX };
    matches!(run.read_in(folder), Ok(Some(IgnoredAny)))
}
