//! A running program, together with all that it starts.

#[cfg(unix)]
mod supervised;
#[cfg(all(test, target_os = "linux"))]
mod tests;
#[cfg(not(unix))]
mod unsupervised;

use std::io::Read;
use std::process::{ChildStderr, ChildStdin, ChildStdout};

#[cfg(unix)]
use supervised::Running;
#[cfg(not(unix))]
use unsupervised::Running;

use super::ending::Ending;
use super::invocation::Invocation;
use crate::model::{Error, ErrorKind, Result};

pub type Started = (Child, ChildStdin, ChildStdout, ChildStderr);

pub struct Child {
    pub running: Running,
    report: Option<Ending>,
}

impl Child {
    /// It fails only for the host's own troubles. A program that cannot be run exits with 127.
    pub fn start(invocation: &Invocation) -> Result<Started> {
        let host_limit = |why| Error::new(ErrorKind::HostLimit, why);
        let (running, input, mut output, errors) = Running::start(invocation)
            .map_err(|error| host_limit(super::host_limits::explain(&error)))?;
        let mut child = Self { running, report: None };
        // A sandbox writes one byte once it stands. Until then, no failure is the bot's.
        if invocation.cap_mib.is_some() && output.read_exact(&mut [0]).is_err() {
            if let Ending::HostLimit(why) = child.kill() {
                return Err(host_limit(why));
            }
            let said = std::io::read_to_string(errors).unwrap_or_default();
            return Err(host_limit(format!(
                "a sandbox did not start: {}. Use fewer --threads, or raise the limit on \
                 processes (`ulimit -u`) or on namespaces (`sysctl user`)",
                said.trim()
            )));
        }
        Ok((child, input, output, errors))
    }

    /// How it ended, if it has. On Unix that is known by the time its output closes.
    pub fn ending(&mut self) -> Option<Ending> {
        if self.report.is_none() {
            self.report = self.running.report();
        }
        self.report.clone()
    }

    /// Ends it and all that it started. If it had ended already, this says how.
    pub fn kill(&mut self) -> Ending {
        self.report.get_or_insert_with(|| self.running.kill()).clone()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}
