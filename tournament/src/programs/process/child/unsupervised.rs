//! A program with no supervisor, where the system has no process groups.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Stdio};

use crate::programs::process::ending::Ending;
use crate::programs::process::job::Job;
use crate::programs::process::meter::Root;

pub struct Child {
    child: std::process::Child,
    pub root: Option<Root>,
    pub shared_memory: Option<memmap2::MmapMut>,
}

impl Child {
    pub fn start(job: &Job) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let mut command = job.command();
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let streams = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = streams.expect("all three are piped");
        Ok((Self { child, root: None, shared_memory: None }, input, output, errors))
    }

    pub fn report(&mut self) -> Option<Ending> {
        Some(Ending::Exited(self.child.try_wait().ok()??.code().unwrap_or(1)))
    }

    pub fn kill(&mut self) -> Ending {
        self.report().unwrap_or_else(|| {
            let _ = self.child.kill().and_then(|()| self.child.wait());
            Ending::Killed
        })
    }
}
