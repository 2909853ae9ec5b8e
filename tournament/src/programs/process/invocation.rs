//! The command that starts a job, in the sandbox or outside it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use super::job::{Environment, Job};
use super::sandbox;
use crate::model::{EntryResult, Host};

/// A job as the system is asked for it.
pub struct Invocation {
    /// The program first.
    pub words: Vec<OsString>,
    #[cfg_attr(not(windows), allow(dead_code))]
    has_raw_arguments: bool,
    pub folder: PathBuf,
    pub environment: Environment,
    /// The cap on memory, if the words start a sandbox.
    pub cap_mib: Option<u64>,
    #[cfg_attr(not(unix), allow(dead_code))]
    pub has_supervisor: bool,
    #[cfg_attr(not(unix), allow(dead_code))]
    pub reads_shared_memory: bool,
}

impl Invocation {
    /// With a cap on memory, the job runs in the sandbox.
    pub fn of(job: Job, cap_mib: Option<u64>, host: &Host) -> EntryResult<Self> {
        let (words, environment, folder) = match cap_mib {
            // The sandbox starts elsewhere, since a build may have locked its own folder.
            Some(cap) => (sandbox::wrap(&job, cap)?, Vec::new(), "/".into()),
            None => {
                let arguments = job.arguments.into_iter().map(|it| it.text);
                let words = [job.program.into()].into_iter().chain(arguments).collect();
                (words, job.environment, job.folder.join(job.works_in))
            }
        };
        Ok(Self {
            words,
            has_raw_arguments: job.has_raw_arguments,
            folder,
            environment,
            cap_mib,
            has_supervisor: host.has_supervisor,
            reads_shared_memory: job.reads_shared_memory,
        })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        for word in &self.words[1..] {
            #[cfg(windows)]
            if self.has_raw_arguments {
                std::os::windows::process::CommandExt::raw_arg(&mut command, word);
                continue;
            }
            command.arg(word);
        }
        command.envs(self.environment.iter().cloned()).current_dir(&self.folder);
        command
    }
}
