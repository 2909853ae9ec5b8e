//! The names of an entry's files, which may tell who made it.

use std::fs::File;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::sources::walk;
use crate::disk::extension;

/// An entry with more has a library in it, which lies deeper than its own files.
const MAX_NAMES: usize = 200;

/// The names of a file or folder and of what it holds, in archives too, outermost first.
pub fn file_names(item: &Path) -> Vec<String> {
    let mut paths = Vec::new();
    for (path, kind) in walk(Path::new(""), item) {
        if kind.is_file() && extension(&path) == "zip" {
            paths.extend(paths_in_archive(&path).unwrap_or_default());
        }
        paths.push(path);
    }
    paths.sort_by_cached_key(|path| (path.iter().count(), path.clone()));
    let parent = item.parent().unwrap_or(item);
    let parts = paths.iter().filter_map(|path| path.strip_prefix(parent).ok()).flatten();
    let mut names: Vec<String> = Vec::new();
    for name in parts.map(|name| name.to_string_lossy()) {
        if names.len() < MAX_NAMES && !names.iter().any(|known| *known == name) {
            names.push(name.into());
        }
    }
    names
}

fn paths_in_archive(path: &Path) -> Option<Vec<PathBuf>> {
    let archive = ZipArchive::new(File::open(path).ok()?).ok()?;
    let inner = |name: &str| path.join(name.replace('\\', "/").trim_start_matches('/'));
    Some(archive.file_names().map(inner).collect())
}
