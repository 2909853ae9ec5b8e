//! A file that the system can run by itself, as an entry.

use std::path::Path;

use super::common::{EntryPath, Language, Prepared, Role, script_text};
use crate::model::{EntryResult, Host, Limits};
use crate::programs::process::job::Job;
use crate::programs::process::script;

pub struct Executable;

impl Language for Executable {
    fn recognise(&self, path: &Path) -> Option<Role> {
        which::which(std::path::absolute(path).ok()?).ok()?;
        // Some disks mark every file executable, so a program must also look like one.
        if !script::looks_like_a_program(path) {
            return Some(Role::NoBot(None));
        }
        let is_compiled = script::interpreters(path).is_empty();
        Some(if is_compiled { Role::Bot(None) } else { script_text::role_of(path) })
    }

    fn command(&self, entry: EntryPath<'_>, _: Limits, _: &Host) -> EntryResult<Prepared> {
        let file = entry.full();
        script::check(&file, entry.base)?;
        let job = Job { tools: script::tools(&file), ..entry.job(file, Vec::new()) };
        Prepared::of_file(job, entry.shown, entry.base)
    }
}
