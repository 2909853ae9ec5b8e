//! An entry that is built, and ready to start.

use std::path::Path;

use super::hashed_file::HashedFile;
use crate::model::{ProgramRecord, Result};
use crate::programs::process::job::Job;

/// Something that does its work when it is dropped, once the bot has played.
pub type AfterPlay = Box<dyn Send + Sync>;

pub struct Prepared {
    pub job: Job,
    pub record: ProgramRecord,
    /// It replaces the name that the bot gives.
    pub name: Option<String>,
    /// The files that each new process reads, so that an edit must stop the run.
    pub watched: Vec<HashedFile>,
    pub after_play: Option<AfterPlay>,
}

impl Prepared {
    pub fn new(job: Job, shown: &str, sha256: Option<String>) -> Self {
        let record =
            ProgramRecord { path: shown.into(), sha256, helpers_sha256: None, author: None };
        Self { job, record, name: None, watched: Vec::new(), after_play: None }
    }

    /// A job that reads the file `shown` at each start.
    pub fn of_file(job: Job, shown: &str, base: &Path) -> Result<Self> {
        let file = HashedFile::read(base.join(shown))?;
        let mut prepared = Self::new(job, shown, Some(file.sha256.clone()));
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
