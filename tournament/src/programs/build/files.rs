//! The files that a build starts from.

use std::fs;
use std::path::Path;

use include_dir::{Dir, DirEntry};

use crate::disk::{self, extension, file_name};
use crate::model::{InFile, Result};

/// The path and text of each embedded file with one of these endings, in the order of their paths.
/// The endings keep out what an editor or an interpreter left in the folder.
pub fn embedded(folder: &'static Dir<'_>, endings: &[&str]) -> Vec<(&'static Path, &'static str)> {
    let mut files = Vec::new();
    for entry in folder.entries().iter().filter(|it| !file_name(it.path()).starts_with('.')) {
        match entry {
            DirEntry::Dir(inner) => files.extend(embedded(inner, endings)),
            DirEntry::File(file) if endings.contains(&&*extension(file.path())) => {
                files.push((file.path(), file.contents_utf8().expect("our sources are UTF-8")));
            }
            DirEntry::File(_) => {}
        }
    }
    files
}

/// Writes a file of a build's own folder, and the folders above it.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result {
    disk::create_folder(path.parent().unwrap_or(path))?;
    fs::write(path, content).writing(path)
}
