//! A program to run, described apart from whether it is sandboxed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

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
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Access {
    /// It works in a scratch folder instead.
    #[default]
    None,
    Read,
    Write,
}

/// All its paths are absolute.
#[derive(Default)]
pub struct Job {
    pub program: PathBuf,
    pub arguments: Vec<Word>,
    /// Whether Windows passes them on as they are, with no quotes added. Only `cmd` wants that.
    #[cfg_attr(not(windows), allow(dead_code))]
    pub has_raw_arguments: bool,
    pub folder: PathBuf,
    /// Its working folder, from `folder`.
    pub works_in: PathBuf,
    pub access: Access,
    /// What it may write in a folder that it can only read. The sandbox gives it copies of these.
    pub scratch_copies: Vec<PathBuf>,
    /// What else the sandbox shows, each in its own place.
    pub readable: Vec<PathBuf>,
    /// The names or paths of programs that it may start, whose runtimes the sandbox shows.
    pub tools: Vec<String>,
    /// On top of the host's environment, or of the sandbox's.
    pub environment: Environment,
    /// Whether it can read its turns from shared memory, as the Rust kit does.
    pub reads_shared_memory: bool,
    /// The cap on memory, if it starts a sandbox.
    pub cap_mib: Option<u64>,
    /// Whether this executable, started again, can be its supervisor.
    #[cfg_attr(not(unix), expect(dead_code))]
    pub has_supervisor: bool,
}

impl Job {
    pub fn new(program: PathBuf, arguments: Vec<Word>, folder: &Path) -> Self {
        Self { program, arguments, folder: folder.into(), ..Self::default() }
    }

    pub fn working_folder(&self) -> PathBuf {
        self.folder.join(&self.works_in)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        for Word { text: word, .. } in &self.arguments {
            #[cfg(windows)]
            if self.has_raw_arguments {
                std::os::windows::process::CommandExt::raw_arg(&mut command, word);
                continue;
            }
            command.arg(word);
        }
        command.envs(self.environment.iter().cloned()).current_dir(self.working_folder());
        command
    }
}
