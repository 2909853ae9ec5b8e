//! A program under a supervisor, which is a process where the host can be one, and else a thread.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use crate::programs::process::ending::Ending;
use crate::programs::process::job::Job;
use crate::programs::process::meter::Root;
#[cfg(target_os = "linux")]
use crate::programs::process::shared_memory::create as create_shared_memory;
use crate::programs::process::{host_limits, supervisor};

#[cfg(not(target_os = "linux"))]
fn create_shared_memory() -> Option<(memmap2::MmapMut, OwnedFd)> {
    None
}

/// A supervisor ends a bot well within this.
const TIME_TO_KILL: Duration = Duration::from_secs(10);

pub struct Child {
    /// A byte on it has the bot killed, and so does its closing. The report comes back on it.
    socket: UnixStream,
    report_text: Vec<u8>,
    supervisor: Option<std::process::Child>,
    /// Where its processes are found, if they can be.
    pub root: Option<Root>,
    pub shared_memory: Option<memmap2::MmapMut>,
}

impl Child {
    pub fn start(job: &Job) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        host_limits::make_room_for_bots();
        let (socket, far_end) = UnixStream::pair()?;
        let ((stdin, input), (output, stdout), (errors, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let streams = supervisor::Streams { stdin, stdout, stderr };
        let mut supervisor = None;
        // Only a process can hand a file to one child alone. Without it, all goes through the pipe.
        let can_share = job.reads_shared_memory && job.has_supervisor;
        let (shared_memory, file) = can_share.then(create_shared_memory).flatten().unzip();
        let pid = if job.has_supervisor {
            let process = supervisor::as_process(job, streams, file, &socket, far_end)?;
            Some(supervisor.insert(process).id())
        } else {
            supervisor::as_thread(job, streams, far_end)?
        };
        let root = pid.map(|pid| Root { pid: pid as i32, is_supervisor: supervisor.is_some() });
        socket.set_nonblocking(true)?;
        let [input, output, errors]: [OwnedFd; 3] = [input.into(), output.into(), errors.into()];
        let child = Self { socket, report_text: Vec::new(), supervisor, root, shared_memory };
        Ok((child, input.into(), output.into(), errors.into()))
    }

    pub fn report(&mut self) -> Option<Ending> {
        let outcome = self.socket.read_to_end(&mut self.report_text);
        let is_open = outcome.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        (self.report_text.ends_with(b"\n") || !is_open).then(|| self.read_report())
    }

    pub fn kill(&mut self) -> Ending {
        let _ = self.socket.write_all(b"k");
        let _ = self.socket.set_nonblocking(false);
        let _ = self.socket.set_read_timeout(Some(TIME_TO_KILL));
        let _ = self.socket.read_to_end(&mut self.report_text);
        self.read_report()
    }

    fn read_report(&mut self) -> Ending {
        let status = self.supervisor.take().and_then(|mut it| it.kill().and(it.wait()).ok());
        serde_json::from_slice(&self.report_text).unwrap_or_else(|_| {
            let status = status.map(|it| format!(" ({it})")).unwrap_or_default();
            Ending::HostLimit(format!(
                "the supervisor of a bot was lost{status}. Unless it was killed by hand, this machine \
                 is short of memory or processes: use fewer --threads"
            ))
        })
    }
}
