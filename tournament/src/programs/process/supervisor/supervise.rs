//! A supervisor's work, from the start of a bot to the report of its end.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use rustix::process::{self as os, Pid, Signal, WaitOptions};

use super::activity::{Activity, latest_process};
use super::caps;
use super::process_tree::ProcessTree;
use crate::programs::process::ending::Ending;
use crate::programs::process::host_limits;
use crate::programs::process::host_limits::CountsAtStart;

/// How long a bot has to end by itself once wbw is gone.
const GRACE: Duration = Duration::from_millis(200);
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Bubblewrap has one process outside the sandbox, and one inside.
const SANDBOX_PROCESSES: usize = 2;

pub struct Supervisor {
    pub socket: UnixStream,
    pub cap_mib: Option<u64>,
    /// Whether it has a process to itself, all of whose children are the bot's tree.
    pub is_process: bool,
}

impl Supervisor {
    /// `bot` holds the output open meanwhile, so that the report is there when that closes.
    /// `started` is told its number.
    pub fn supervise(self, bot: &mut Command, mut errors: impl Write, started: impl FnOnce(u32)) {
        let counts = CountsAtStart::now();
        let report = match bot.process_group(0).spawn().inspect(|child| started(child.id())) {
            Ok(child) => self.wait_for_end(child).unwrap_or_else(|error| host_failed(&error)),
            Err(error) if host_limits::is_host_limit(&error) => host_failed(&error),
            Err(error) => {
                let _ = writeln!(errors, "cannot run {}: {error}", bot.get_program().display());
                Ending::Exited(127)
            }
        };
        let report = match report {
            Ending::Exited(status @ 1..) => {
                if let Some(limits) = host_limits::tight_limits() {
                    let _ = writeln!(errors, "It ran under this machine's {limits}.");
                }
                let folder = bot.get_current_dir().unwrap_or(".".as_ref());
                counts
                    .limit_behind(status, folder, self.cap_mib.is_some())
                    .map_or(report, Ending::HostLimit)
            }
            report => report,
        };
        let text = serde_json::to_string(&report).unwrap_or_default() + "\n";
        let _ = (&self.socket).write_all(text.as_bytes());
    }

    fn wait_for_end(&self, mut bot: Child) -> io::Result<Ending> {
        let mut tree = ProcessTree::of(Pid::from_child(&bot), self.is_process);
        let has_ended = AtomicBool::new(false);
        let outcome = thread::scope(|scope| {
            let watcher = thread::Builder::new().spawn_scoped(scope, || {
                let verdict = self.watch(&mut tree, &has_ended);
                tree.kill();
                verdict
            })?;
            let status = self.wait_for(&mut bot);
            has_ended.store(true, SeqCst);
            let _ = self.socket.shutdown(Shutdown::Read);
            io::Result::Ok((status?, watcher.join().ok().flatten()))
        });
        tree.kill_all();
        let _ = bot.try_wait();
        Ok(match outcome? {
            (_, Some(over_cap @ Ending::OverCap(_))) => over_cap,
            (status, Some(killed)) if status.signal() == Some(Signal::KILL.as_raw()) => killed,
            (status, _) => {
                Ending::Exited(status.code().or(status.signal().map(|it| 128 + it)).unwrap_or(1))
            }
        })
    }

    /// Reaps the orphans that die meanwhile.
    fn wait_for(&self, bot: &mut Child) -> io::Result<ExitStatus> {
        while self.is_process
            && let Some((pid, status)) = os::wait(WaitOptions::empty())?
        {
            if pid == Pid::from_child(bot) {
                return Ok(ExitStatus::from_raw(status.as_raw()));
            }
        }
        bot.wait()
    }

    /// Returns when the bot has ended, or with the reason why it must.
    fn watch(&self, tree: &mut ProcessTree, has_ended: &AtomicBool) -> Option<Ending> {
        // A thread inherits no orphans, so it must have seen them while they had parents.
        let interval = if self.is_process { LOOK_EVERY } else { LOOK_EVERY / 2 };
        let must_look = self.cap_mib.is_some() || !self.is_process;
        let _ = self.socket.set_read_timeout(must_look.then_some(interval));
        let mut processes = Vec::new();
        let mut last_look = Activity::default();
        loop {
            let read = (&self.socket).read(&mut [0]).map_err(|error| error.kind());
            match read {
                _ if has_ended.load(SeqCst) => return None,
                Ok(1) => return Some(Ending::Killed),
                Err(io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                _ => {
                    thread::sleep(GRACE);
                    return Some(Ending::Killed);
                }
            }
            if !Activity::of(&processes).needs_look(&last_look) {
                continue;
            }
            let latest_process = latest_process();
            processes = tree.processes();
            if let Some(cap) = self.cap_mib {
                processes.drain(..SANDBOX_PROCESSES.min(processes.len()));
                if let Some(passed) = caps::passed_cap(&processes, cap) {
                    return Some(Ending::OverCap(passed));
                }
            }
            last_look = Activity::of(&processes);
            last_look.latest_process = latest_process;
        }
    }
}

fn host_failed(error: &io::Error) -> Ending {
    Ending::HostLimit(host_limits::explain(error))
}
