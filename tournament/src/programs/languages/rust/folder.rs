//! The Rust entries in a folder of entries.

use std::fs;
use std::path::{Path, PathBuf};

use super::Outline;
use crate::disk;
use crate::disk::extension;
use crate::programs::discovery::source::{Language, Source};

pub struct Folder {
    entries: Vec<Entry>,
    /// The real paths of the other files that they use.
    used: Vec<PathBuf>,
}

struct Entry {
    /// Its file or its subfolder.
    path: PathBuf,
    /// Its bot's name, where that can be told.
    name: Option<String>,
}

impl Folder {
    /// `paths` is what is directly in the folder.
    pub fn of(paths: &[PathBuf]) -> Self {
        let entries: Vec<_> = paths.iter().filter_map(|path| Entry::at(path)).collect();
        let files = entries
            .iter()
            .filter_map(|it| super::files(&file_of(&it.path, &it.path), Path::new("")).ok());
        let used = files.flat_map(|files| files.into_iter().skip(1));
        Self { used: used.filter_map(|path| fs::canonicalize(path).ok()).collect(), entries }
    }

    pub fn has_entry(&self, path: &Path) -> bool {
        self.entries.iter().any(|entry| entry.path == path)
    }

    /// The source of the entry at `path`, which the user knows as `shown`, or why it is left out.
    pub fn source(
        &self,
        path: &Path,
        shown: &str,
        is_seated: &dyn Fn(&str) -> bool,
    ) -> Result<Source, String> {
        let name = self.entries.iter().find(|it| it.path == path).and_then(|it| it.name.as_ref());
        if let Some(name) = name.filter(|name| is_seated(name)) {
            return Err(format!("{name} plays already, compiled in. To enter both, name the file"));
        }
        let file = file_of(path, Path::new(shown));
        Ok(Source::File(file.to_string_lossy().into_owned(), Language::Rust))
    }

    /// Whether an entry uses this file, or one within this subfolder.
    pub fn uses(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|real| self.used.iter().any(|it| it.starts_with(&real)))
    }
}

impl Entry {
    /// A broken file that may hold a bot is an entry, so that its author hears what is wrong.
    fn at(path: &Path) -> Option<Self> {
        let file = file_of(path, path);
        if extension(&file) != "rs" || !file.is_file() {
            return None;
        }
        let text = disk::read_text(&file).ok()?;
        let outline = Outline::of(&text).ok().filter(|it| it.syntax_error.is_none());
        let name = outline.as_ref().and_then(|it| Some(it.bot().ok()?.name.clone()));
        let is_entry = outline.map_or_else(|| text.contains("Player"), |it| it.has_bot());
        is_entry.then(|| Self { path: path.into(), name })
    }
}

/// The file that stands for what is at `path`, by way of the name `shown`.
fn file_of(path: &Path, shown: &Path) -> PathBuf {
    if path.is_dir() { shown.join("mod.rs") } else { shown.into() }
}
