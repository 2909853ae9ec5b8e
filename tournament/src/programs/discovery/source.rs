//! One entry: what was named, and the language that it is in.

use std::path::{Path, PathBuf};

use crate::model::{Result, usage};
use crate::programs::languages::common::{EntryPath, Language};
use crate::text::split_words;

#[derive(Clone)]
pub struct Source {
    /// How to name it on the command line. A path is as the user gave it.
    spec: String,
    pub kind: SourceKind,
}

#[derive(Clone)]
pub enum SourceKind {
    /// A file, or a folder with a `bot.toml`.
    Path(&'static dyn Language),
    Command(Vec<String>),
}

impl Source {
    pub(super) fn path(spec: String, language: &'static dyn Language) -> Self {
        Self { spec, kind: SourceKind::Path(language) }
    }

    pub fn command(line: &str) -> Result<Self> {
        let spec = format!("exec:{line}");
        match split_words(line) {
            Some(words) if words.is_empty() => {
                Err(usage!("exec: needs a command, as in exec:'ruby bot.rb'"))
            }
            Some(words) => Ok(Self { spec, kind: SourceKind::Command(words) }),
            None => Err(usage!("{spec} has a missing closing quote: check its quotes")),
        }
    }

    /// How to name it on the command line.
    pub fn spec(&self) -> String {
        self.spec.clone()
    }

    /// The files that make it up, from `base`. Copies of them, laid out alike, play the same.
    pub fn files(&self, base: &Path) -> Result<Vec<PathBuf>> {
        match &self.kind {
            SourceKind::Path(language) => language.files(EntryPath { shown: &self.spec, base }),
            SourceKind::Command(words) => {
                Ok(words.iter().filter(|it| base.join(it).is_file()).map(PathBuf::from).collect())
            }
        }
    }
}
