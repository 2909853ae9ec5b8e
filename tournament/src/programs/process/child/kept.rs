//! A program under a keeper, which is a process where the host can be one, and else a thread.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Child;
use std::time::Duration;

use super::{Invocation, Report, Started};
use crate::programs::process::{host_limits, supervisor};

/// A keeper ends a bot well within this.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Running {
    /// A byte on it has the bot killed, and so does its closing. The report comes back on it.
    line: UnixStream,
    heard: Vec<u8>,
    keeper: Option<Child>,
}

impl Running {
    pub fn start(invocation: &Invocation) -> io::Result<Started<Self>> {
        host_limits::make_room_for_bots();
        let (line, far_end) = UnixStream::pair()?;
        let ((stdin, input), (output, stdout), (errors, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let streams = supervisor::Streams { stdin, stdout, stderr };
        let keeper = if invocation.has_keeper {
            Some(supervisor::as_process(invocation, streams, &line, far_end)?)
        } else {
            supervisor::as_thread(invocation, streams, far_end)?;
            None
        };
        line.set_nonblocking(true)?;
        let [input, output, errors]: [OwnedFd; 3] = [input.into(), output.into(), errors.into()];
        Ok((Self { line, heard: Vec::new(), keeper }, input.into(), output.into(), errors.into()))
    }

    pub fn report(&mut self) -> Option<Report> {
        let outcome = self.line.read_to_end(&mut self.heard);
        let is_open = outcome.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        (self.heard.ends_with(b"\n") || !is_open).then(|| self.conclude())
    }

    pub fn kill(&mut self) -> Report {
        let _ = self.line.write_all(b"k");
        let _ = self.line.set_nonblocking(false);
        let _ = self.line.set_read_timeout(Some(PATIENCE));
        let _ = self.line.read_to_end(&mut self.heard);
        self.conclude()
    }

    fn conclude(&mut self) -> Report {
        let status = self.keeper.take().and_then(|mut it| it.kill().and(it.wait()).ok());
        serde_json::from_slice(&self.heard).unwrap_or_else(|_| {
            let status = status.map(|it| format!(" ({it})")).unwrap_or_default();
            Report::Shortage(format!(
                "the keeper of a bot was lost{status}. Unless it was killed by hand, this machine \
                 is short of memory or processes: use fewer --threads"
            ))
        })
    }
}
