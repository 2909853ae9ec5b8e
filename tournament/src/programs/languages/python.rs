//! A `.py` file as an entry.

use std::path::Path;

use super::common::{EntryPath, Language, Prepared, Role};
use crate::model::{Host, Limits, Result};
use crate::programs::process::job::{Word, find};

pub struct Python;

impl Language for Python {
    fn endings(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn recognise(&self, path: &Path) -> Option<Role> {
        self.is_source_file(path).then_some(Role::BOT)
    }

    fn command(&self, entry: EntryPath<'_>, _: Limits, host: &Host) -> Result<Prepared> {
        let python = match &host.python {
            Some(python) => python.clone(),
            None => find(&["python3", "python"], entry.shown)?,
        };
        let runner = Word::text(include_str!("run_script.py"));
        let job = entry.job(python, vec![Word::text("-c"), runner, Word::path(entry.full())]);
        Prepared::of_file(job, entry.shown, entry.base)
    }
}
