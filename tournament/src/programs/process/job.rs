//! A program to run, described apart from whether it is shut in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::sandbox;
use crate::model::{Error, Host, Result};

pub type Environment = Vec<(OsString, OsString)>;

/// One argument of a program.
pub struct Word {
    pub text: OsString,
    /// What it names, if the program must be able to read that in the sandbox too.
    pub names: Option<PathBuf>,
}

impl Word {
    pub fn text(text: impl Into<OsString>) -> Self {
        Self { text: text.into(), names: None }
    }

    pub fn path(path: PathBuf) -> Self {
        Self { text: path.clone().into(), names: Some(path) }
    }
}

/// What the sandbox lets a job do with its working folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// It works in a scratch folder instead.
    None,
    Read,
    Write,
}

/// All its paths are absolute.
pub struct Job {
    pub program: PathBuf,
    pub arguments: Vec<Word>,
    pub folder: PathBuf,
    pub access: Access,
    /// What else the sandbox shows, each in its own place.
    pub readable: Vec<PathBuf>,
    /// The names or paths of programs that it may start, whose runtimes the sandbox shows.
    pub tools: Vec<String>,
    /// On top of the host's environment, or of the sandbox's.
    pub environment: Environment,
}

/// A job as the system is asked for it.
pub struct Invocation {
    /// The program first.
    pub words: Vec<OsString>,
    pub folder: PathBuf,
    pub environment: Environment,
    /// The cap on memory, if the words start a sandbox.
    pub cap_mib: Option<u64>,
    #[cfg_attr(not(unix), allow(dead_code))]
    pub has_keeper: bool,
}

impl Job {
    pub fn new(program: PathBuf, arguments: Vec<Word>, folder: &Path) -> Self {
        let (readable, tools, environment) = Default::default();
        let (folder, access) = (folder.into(), Access::None);
        Self { program, arguments, folder, access, readable, tools, environment }
    }

    pub fn invocation(self, cap_mib: Option<u64>, host: &Host) -> Result<Invocation> {
        let (words, environment) = match cap_mib {
            Some(cap) => (sandbox::wrap(&self, cap)?, Vec::new()),
            None => {
                let arguments = self.arguments.into_iter().map(|it| it.text);
                ([self.program.into()].into_iter().chain(arguments).collect(), self.environment)
            }
        };
        let (folder, has_keeper) = (self.folder, host.has_keeper);
        Ok(Invocation { words, folder, environment, cap_mib, has_keeper })
    }
}

impl Invocation {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.environment.iter().cloned());
        command.current_dir(&self.folder);
        command
    }
}

/// The first of these programs that is installed.
pub fn find(names: &[&str], needed_by: &str) -> Result<PathBuf> {
    let found = names.iter().find_map(|name| which::which(name).ok());
    let missing = || format!("{needed_by} needs {}, which is not on PATH: install it", names[0]);
    found.ok_or_else(|| Error::runtime_missing(missing()))
}
