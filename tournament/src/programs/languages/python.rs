//! A `.py` file as an entry.

use std::path::{Path, PathBuf};

use super::common::{EntryPath, Language, Prepared, Role, script_text};
use crate::model::{EntryResult, Host, Limits};
use crate::programs::process::job::Word;
use crate::programs::process::runtimes::{PYTHON, find};

pub struct Python;

impl Language for Python {
    fn endings(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn names(&self) -> &'static [&'static str] {
        &["python", "python3", "py3"]
    }

    fn recognise(&self, path: &Path) -> Option<Role> {
        self.is_source_file(path).then(|| script_text::role_of(path))
    }

    /// JavaScript and Java have lines that begin alike, but with quotes, braces or a semicolon.
    fn recognise_block(&self, code: &str) -> bool {
        let is_python = |line: &str| {
            let statement = line.split([';', '#']).next().unwrap_or_default();
            ["import ", "from ", "def "].iter().any(|word| statement.starts_with(word))
                && !statement.contains(['"', '\'', '{'])
                && !line.trim_end().ends_with(';')
        };
        script_text::is_bot(code) && code.lines().any(is_python)
    }

    fn command(&self, entry: EntryPath<'_>, _: Limits, host: &Host) -> EntryResult<Prepared> {
        let python = match &host.python {
            Some(python) => python.clone(),
            None => find(&PYTHON).or_else(|missing| beside_this_executable().ok_or(missing))?,
        };
        let runner = Word::text(include_str!("run_script.py"));
        let job = entry.job(python, vec![Word::text("-c"), runner, Word::path(entry.full())]);
        Prepared::of_file(job, entry.shown, entry.base)
    }
}

/// The Python of the environment that the wheel was installed in, which may not be on `PATH`.
fn beside_this_executable() -> Option<PathBuf> {
    let executable = std::env::current_exe().and_then(std::fs::canonicalize).ok()?;
    let folder = executable.parent()?;
    PYTHON.iter().find_map(|name| which::which(folder.join(name)).ok())
}
