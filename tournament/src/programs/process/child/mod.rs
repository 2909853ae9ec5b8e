//! A running program, together with all that it starts.

#[cfg(not(unix))]
mod bare;
#[cfg(unix)]
mod kept;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::io::Read;
use std::process::{ChildStderr, ChildStdin, ChildStdout};

#[cfg(not(unix))]
use bare::Running;
#[cfg(unix)]
use kept::Running;
use serde::{Deserialize, Serialize};

use super::invocation::Invocation;
use crate::model::{Error, ErrorKind, Result};

#[derive(Debug)]
pub enum Ending {
    /// A signal counts as 128 and its number.
    Exited(i32),
    Killed,
    /// The sandbox stopped it, and why.
    Excess(String),
    HostLimit(Error),
}

/// An [`Ending`] as a keeper sends it.
#[derive(Clone, Serialize, Deserialize)]
pub enum Report {
    Exited(i32),
    Killed,
    Excess(String),
    Shortage(String),
}

impl From<Report> for Ending {
    fn from(report: Report) -> Self {
        match report {
            Report::Exited(status) => Self::Exited(status),
            Report::Killed => Self::Killed,
            Report::Excess(why) => Self::Excess(why),
            Report::Shortage(why) => Self::HostLimit(Error::new(ErrorKind::HostLimit, why)),
        }
    }
}

pub type Started<T> = (T, ChildStdin, ChildStdout, ChildStderr);

pub struct Child {
    running: Running,
    report: Option<Report>,
}

impl Child {
    /// It fails only for the host's own troubles. A program that cannot be run exits with 127.
    pub fn start(invocation: &Invocation) -> Result<Started<Self>> {
        let host_limit = |why| Error::new(ErrorKind::HostLimit, why);
        let (running, input, mut output, errors) = Running::start(invocation)
            .map_err(|error| host_limit(super::host_limits::explain(&error)))?;
        let mut child = Self { running, report: None };
        // A sandbox writes one byte once it stands. Until then, no failure is the bot's.
        if invocation.cap_mib.is_some() && output.read_exact(&mut [0]).is_err() {
            if let Ending::HostLimit(error) = child.kill() {
                return Err(error);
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
        self.report.clone().map(Ending::from)
    }

    /// Ends it and all that it started. If it had ended already, this says how.
    pub fn kill(&mut self) -> Ending {
        self.report.get_or_insert_with(|| self.running.kill()).clone().into()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}
