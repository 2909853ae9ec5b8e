//! The programs and Python packages that this machine has.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use super::runtimes::{PYTHON, find, printed};
use crate::disk::{self, cache};
use crate::model::{Cause, Error, ErrorKind, LeagueEntry, Problem, Result};

const LIST_PACKAGES: &str = "import pkgutil; print(*(it.name for it in pkgutil.iter_modules()))";

/// It looks only when it is first asked.
#[derive(Default)]
pub struct Installed {
    /// In place of the one on `PATH`.
    python: Option<PathBuf>,
    programs: OnceLock<BTreeSet<String>>,
    packages: OnceLock<BTreeSet<String>>,
}

impl Installed {
    pub fn with_python(python: Option<PathBuf>) -> Self {
        Self { python, ..Self::default() }
    }

    pub fn has_program(&self, name: &str) -> bool {
        let programs = self.programs.get_or_init(|| {
            let path = env::var_os("PATH").unwrap_or_default();
            let names = env::split_paths(&path).flat_map(|folder| disk::names_in(&folder));
            names.map(|name| name.trim_end_matches(".exe").into()).collect()
        });
        programs.contains(name)
    }

    pub fn has_package(&self, name: &str) -> bool {
        self.packages.get_or_init(|| self.list_packages().unwrap_or_default()).contains(name)
    }

    /// Fails if a version that has played has this `problem` on a machine that has lost something of
    /// what it used. Nothing that the entry says or does now counts for that.
    pub fn refuse_loss(&self, last: &LeagueEntry, problem: &Problem, path: &str) -> Result {
        let is_lost = |name: &&String| !self.has_program(name) && !self.has_package(name);
        let lost: Vec<&str> = last.needs.iter().filter(is_lost).map(|it| &**it).collect();
        let what = match problem.cause {
            Cause::MissingLanguage => "its language".into(),
            _ if lost.is_empty() => return Ok(()),
            _ => lost.join(", "),
        };
        Err(Error::new(
            ErrorKind::RuntimeMissing,
            format!(
                "{} {}\n{} has played before, and this machine has lost {what} since then. Install \
                 that again, or remove {path} to go on without it.",
                last.path, problem.text, last.name
            ),
        ))
    }

    fn list_packages(&self) -> Option<BTreeSet<String>> {
        let mut python = Command::new(self.python.clone().or_else(|| find(&PYTHON).ok())?);
        // Python imports from its working folder, so that must hold no entry's files.
        python.args(["-c", LIST_PACKAGES]).current_dir(cache::folder("empty").ok()?);
        Some(printed(&mut python, "").ok()?.split_whitespace().map(Into::into).collect())
    }
}
