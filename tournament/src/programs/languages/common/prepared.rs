//! An entry that is built, and ready to start.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::hashed_file::HashedFile;
use crate::disk::file_name;
use crate::model::{EntryResult, ProgramRecord};
use crate::programs::process::job::Job;

#[derive(Default)]
pub struct Prepared {
    pub job: Job,
    pub record: ProgramRecord,
    /// It replaces the name that the bot gives.
    pub name: Option<String>,
    /// What a traceback calls the bot's own file, as against its helpers.
    pub main_file: Option<String>,
    pub has_built_in_bots: bool,
    /// The files that each new process reads, so that an edit must stop the run.
    pub watched: Vec<HashedFile>,
    /// A folder that the bot may write to, and its hash before that.
    pub writable: Option<(PathBuf, String)>,
    /// Something that does its work when it is dropped, once the bot has played.
    pub after_play: Mutex<Option<Box<dyn Send>>>,
}

impl Prepared {
    pub fn new(job: Job, shown: &str, sha256: Option<String>) -> Self {
        let record = ProgramRecord { path: shown.into(), sha256, ..ProgramRecord::default() };
        Self { job, record, ..Self::default() }
    }

    /// A job that reads the file `shown` at each start.
    pub fn of_file(job: Job, shown: &str, base: &Path) -> EntryResult<Self> {
        let file = HashedFile::read(base.join(shown))?;
        let mut prepared = Self::new(job, shown, Some(file.sha256.clone()));
        prepared.main_file = Some(file_name(&file.path));
        prepared.watched.push(file);
        Ok(prepared)
    }

    /// For a job that runs what was compiled from its file, and so outlasts an edit.
    pub fn compiled_with(mut self, helpers_sha256: Option<String>) -> Self {
        self.watched.clear();
        self.record.helpers_sha256 = helpers_sha256;
        self
    }
}
