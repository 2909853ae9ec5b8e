//! A program with no keeper, where the system has no process groups.

use std::io;
use std::process::{Child, Stdio};

use super::{Invocation, Report, Started};

pub struct Running(Child);

impl Running {
    pub fn start(invocation: &Invocation) -> io::Result<Started<Self>> {
        let mut command = invocation.command();
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let streams = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = streams.expect("all three are piped");
        Ok((Self(child), input, output, errors))
    }

    pub fn report(&mut self) -> Option<Report> {
        Some(Report::Exited(self.0.try_wait().ok()??.code().unwrap_or(1)))
    }

    pub fn kill(&mut self) -> Report {
        self.report().unwrap_or_else(|| {
            let _ = self.0.kill().and_then(|()| self.0.wait());
            Report::Killed
        })
    }
}
