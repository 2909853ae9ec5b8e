//! The three jobs of a language: recognise an entry, list its files, and make its command.

use std::path::{Path, PathBuf};

use super::prepared::Prepared;
use crate::disk::extension;
use crate::model::{EntryResult, Host, Limits};
use crate::programs::process::job::{Access, Job, Word};

pub trait Language: Sync {
    /// The endings of its files, without the dot. The usual one comes first.
    fn endings(&self) -> &'static [&'static str] {
        &[]
    }

    /// What else a post may call it, in lower case.
    fn names(&self) -> &'static [&'static str] {
        &[]
    }

    /// What the file or folder at `path` is, or nothing if it is not in this language.
    fn recognise(&self, path: &Path) -> Option<Role>;

    /// Whether a block of code, which may be in any language, is a whole bot in this one.
    fn recognise_block(&self, _code: &str) -> bool {
        false
    }

    /// The entry's files, from its base. Copies of them, laid out alike, play the same.
    fn files(&self, entry: EntryPath<'_>) -> EntryResult<Vec<PathBuf>> {
        Ok(vec![entry.shown.into()])
    }

    /// The command that starts the entry, after any build that it needs.
    fn command(&self, entry: EntryPath<'_>, limits: Limits, host: &Host) -> EntryResult<Prepared>;

    /// Whether `path` is a file with one of its endings.
    fn is_source_file(&self, path: &Path) -> bool {
        self.endings().contains(&&*extension(path)) && path.is_file()
    }
}

/// What something in a folder is to its language.
pub enum Role {
    /// With the bot's name, where the source shows it.
    Bot(Option<String>),
    /// It shows no sign of being a bot, but only running it would tell.
    Script,
    /// It plays only if it is named by itself. The reason and the fix follow its name.
    NoBot(Option<&'static str>),
}

/// Where an entry is.
#[derive(Clone, Copy)]
pub struct EntryPath<'a> {
    /// As the user gave it.
    pub shown: &'a str,
    /// The folder that `shown` starts from.
    pub base: &'a Path,
    /// The folder that is all the entry's own, if `shown` is the main file of one.
    pub own_folder: Option<&'a OwnFolder>,
    pub origin: Origin,
}

pub struct OwnFolder {
    pub path: PathBuf,
    /// The bot's working folder, from `path`.
    pub works_in: PathBuf,
    /// All that it holds, from `path`.
    pub files: Vec<PathBuf>,
}

/// How an entry came into the line-up.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The user named it.
    Named,
    /// It lies in a folder of entries.
    Listed,
    /// It has played before, so its author has seen its warnings.
    Stored,
}

impl<'a> EntryPath<'a> {
    pub fn new(shown: &'a str, base: &'a Path) -> Self {
        Self { shown, base, own_folder: None, origin: Origin::Named }
    }

    pub fn full(self) -> PathBuf {
        self.base.join(self.shown)
    }

    /// A job that runs where this entry does.
    pub fn job(self, program: PathBuf, arguments: Vec<Word>) -> Job {
        match self.own_folder {
            Some(OwnFolder { path, works_in, .. }) => Job {
                access: Access::Read,
                works_in: works_in.clone(),
                ..Job::new(program, arguments, path)
            },
            None => Job::new(program, arguments, self.base),
        }
    }
}
