//! A keeper's work, from the start of a bot to the report of its end.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{self as os, Pid, Signal, WaitOptions};

use super::caps;
use super::family::{Family, pulse};
use crate::programs::process::child::Report;
use crate::programs::process::host_limits;
use crate::programs::process::host_limits::Baseline;

/// How long a bot has to end by itself once wbw is gone.
const GRACE: Duration = Duration::from_millis(200);
const LOOK_EVERY: Duration = Duration::from_millis(50);
/// The longest that a steady pulse is trusted.
const TRUSTED: Duration = Duration::from_secs(1);

pub struct Keeper {
    pub line: UnixStream,
    pub cap_mib: Option<u64>,
    /// Whether it has a process to itself, all of whose children are the bot's family.
    pub is_process: bool,
}

impl Keeper {
    /// `bot` holds the output open meanwhile, so that the report is there when that closes.
    pub fn keep(self, bot: &mut Command, mut errors: impl Write) {
        let baseline = Baseline::now();
        let report = match bot.process_group(0).spawn() {
            Ok(child) => self.see_out(child).unwrap_or_else(|error| host_failed(&error)),
            Err(error) if host_limits::is_shortage(&error) => host_failed(&error),
            Err(error) => {
                let _ = writeln!(errors, "cannot run {}: {error}", bot.get_program().display());
                Report::Exited(127)
            }
        };
        let report = match report {
            Report::Exited(status @ 1..) => {
                if let Some(limits) = host_limits::tight_limits() {
                    let _ = writeln!(errors, "It ran under this machine's {limits}.");
                }
                let folder = bot.get_current_dir().unwrap_or(".".as_ref());
                baseline
                    .shortage_behind(status, folder, self.cap_mib.is_some())
                    .map_or(report, Report::Shortage)
            }
            report => report,
        };
        let text = serde_json::to_string(&report).unwrap_or_default() + "\n";
        let _ = (&self.line).write_all(text.as_bytes());
    }

    fn see_out(&self, mut bot: Child) -> io::Result<Report> {
        let mut family = Family::of(Pid::from_child(&bot), self.is_process);
        let has_ended = AtomicBool::new(false);
        let outcome = thread::scope(|scope| {
            let watcher = thread::Builder::new().spawn_scoped(scope, || {
                let verdict = self.watch(&mut family, &has_ended);
                family.kill();
                verdict
            })?;
            let status = self.wait_for(&mut bot);
            has_ended.store(true, SeqCst);
            let _ = self.line.shutdown(Shutdown::Read);
            io::Result::Ok((status?, watcher.join().ok().flatten()))
        });
        family.bury();
        let _ = bot.try_wait();
        Ok(match outcome? {
            (_, Some(excess @ Report::Excess(_))) => excess,
            (status, Some(killed)) if status.signal() == Some(Signal::KILL.as_raw()) => killed,
            (status, _) => {
                Report::Exited(status.code().or(status.signal().map(|it| 128 + it)).unwrap_or(1))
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
    fn watch(&self, family: &mut Family, has_ended: &AtomicBool) -> Option<Report> {
        // A thread inherits no orphans, so it must have seen them while they had parents.
        let must_look = self.cap_mib.is_some() || !self.is_process;
        let _ = self.line.set_read_timeout(must_look.then_some(LOOK_EVERY));
        let (mut members, mut last_look) = (Vec::new(), None::<(Vec<String>, Instant)>);
        loop {
            let heard = (&self.line).read(&mut [0]).map_err(|error| error.kind());
            match heard {
                _ if has_ended.load(SeqCst) => return None,
                Ok(1) => return Some(Report::Killed),
                Err(io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                _ => {
                    thread::sleep(GRACE);
                    return Some(Report::Killed);
                }
            }
            let now = pulse(&members);
            if last_look.as_ref().is_some_and(|(then, at)| *then == now && at.elapsed() < TRUSTED) {
                continue;
            }
            (members, last_look) = (family.members(), Some((now, Instant::now())));
            if let Some(excess) = self.cap_mib.and_then(|cap| caps::excess(&members, cap)) {
                return Some(Report::Excess(excess));
            }
        }
    }
}

fn host_failed(error: &io::Error) -> Report {
    Report::Shortage(host_limits::explain(error))
}
