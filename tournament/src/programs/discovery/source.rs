//! One entry: what was named, and the language that it is in.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::{self, extension};
use crate::model::{EntryResult, Result, usage};
use crate::programs::languages::common::{
    Contents, EntryPath, Language, Origin, TOOL_MARKS, is_code,
};
use crate::text::split_words;

#[derive(Clone)]
pub struct Source {
    /// How to name it on the command line. A path is as the user gave it.
    pub spec: String,
    pub kind: SourceKind,
    pub origin: Origin,
    /// Whether it is a folder with a `bot.toml` and several bots. One entrant's loose `bot.toml`
    /// makes a folder of entries look like that.
    pub(super) has_several_bots: bool,
}

#[derive(Clone)]
pub enum SourceKind {
    /// A file, or a folder with a `bot.toml`.
    Path(&'static dyn Language),
    /// A folder with one bot in it, whose files are all the rest.
    Folder {
        main_file: PathBuf,
        language: &'static dyn Language,
    },
    /// A `.zip` or `.md` file with this hash. What it holds is in the cache, under `base`.
    Unpacked {
        sha256: String,
        base: PathBuf,
        inner: Box<Source>,
        /// The links that were left out of it.
        links: Vec<String>,
    },
    Command(Vec<String>),
}

impl Source {
    pub(super) fn new(spec: String, kind: SourceKind) -> Self {
        Self { spec, kind, origin: Origin::Named, has_several_bots: false }
    }

    pub fn command(line: &str) -> Result<Self> {
        let spec = format!("exec:{line}");
        match split_words(line) {
            Some(words) if words.is_empty() => {
                Err(usage!("exec: needs a command, as in exec:'ruby bot.rb'"))
            }
            Some(words) => Ok(Self::new(spec, SourceKind::Command(words))),
            None => Err(usage!("{spec} has a missing closing quote: check its quotes")),
        }
    }

    /// Whether it plays in the sandbox unless the user says otherwise. That is all but a file, a
    /// `bot.toml` folder or a command that the user named.
    pub fn is_sandboxed_by_default(&self) -> bool {
        self.origin == Origin::Listed || self.is_sandboxed_when_named()
    }

    /// A folder with one bot may be a folder of entries that has only one so far.
    pub fn is_sandboxed_when_named(&self) -> bool {
        match self.kind {
            SourceKind::Folder { .. } => true,
            SourceKind::Unpacked { .. } => extension(Path::new(&self.spec)) == "zip",
            SourceKind::Path(_) | SourceKind::Command(_) => self.has_several_bots,
        }
    }

    /// The files that make it up, from `base`. Copies of them, laid out alike, play the same.
    pub fn files(&self, base: &Path) -> EntryResult<Vec<PathBuf>> {
        let path = Path::new(&self.spec);
        // All that is in a stored copy belongs to it.
        let marks = if self.origin == Origin::Stored { &[] } else { TOOL_MARKS };
        match &self.kind {
            SourceKind::Path(language) => language
                .files(EntryPath { origin: self.origin, ..EntryPath::new(&self.spec, base) }),
            SourceKind::Folder { main_file, language } => {
                let own = Contents::of(base, &self.spec, &[], marks)?.files;
                let mut files: Vec<PathBuf> = own.iter().map(|file| path.join(file)).collect();
                // Its code may name files outside the folder too.
                let real = |file: &PathBuf| fs::canonicalize(base.join(file)).ok();
                let known: BTreeSet<_> = files.iter().map(real).collect();
                let main = path.join(main_file);
                let named = language.files(EntryPath::new(&main.to_string_lossy(), base))?;
                files.extend(named.into_iter().filter(|file| !known.contains(&real(file))));
                Ok(files)
            }
            SourceKind::Unpacked { .. } => Ok(vec![path.into()]),
            SourceKind::Command(words) => {
                Ok(words.iter().filter(|it| base.join(it).is_file()).map(PathBuf::from).collect())
            }
        }
    }

    /// Each file of its code with its text, also where that is in an archive or a post.
    pub fn code(&self, base: &Path) -> BTreeMap<PathBuf, String> {
        if let SourceKind::Unpacked { base, inner, .. } = &self.kind {
            return inner.code(base);
        }
        let files = self.files(base).unwrap_or_default().into_iter().map(|file| base.join(file));
        let code = files.filter(|it| is_code(it) || it.ends_with("Makefile"));
        code.filter_map(|file| disk::read_text(&file).ok().map(|text| (file, text))).collect()
    }

    /// Whether it is a folder that a stored run knows by this hash. Up to version 3 of `run.json`,
    /// that covered what tools had left in the folder too.
    pub fn had_hash(&self, base: &Path, sha256: &str) -> bool {
        let whole = || Contents::of(base, &self.spec, &[], &[])?.hash();
        matches!(self.kind, SourceKind::Folder { .. }) && whole().is_ok_and(|it| it.1 == sha256)
    }
}
