//! A program in a process of this system.

use std::io::Read;
use std::time::{Duration, Instant};

use super::child::Child;
use super::ending::Ending;
use super::interface::{Process, Received};
use super::job::Job;
use super::meter::{Meter, OwnTime};
use super::pipe::Pipe;
use super::{affinity, host_limits};
use crate::model::{Error, ErrorKind, Result};

/// It is killed when it is dropped.
pub struct SystemProcess {
    child: Child,
    ending: Option<Ending>,
    pipe: Pipe,
    meter: Meter,
    /// The thread that shares its worker's core, and how many threads there were then.
    placed: (Option<i32>, usize),
}

impl SystemProcess {
    /// It fails only for the host's own troubles. A program that cannot be run exits with 127.
    pub fn start(job: &Job) -> Result<Self> {
        let host_limit = |why| Error::new(ErrorKind::HostLimit, why);
        let failure = |error| host_limit(host_limits::explain(&error));
        let (mut child, input, mut output, errors) =
            affinity::unpinned(|| Child::start(job)).map_err(failure)?;
        // A sandbox writes one byte once it stands. Until then, no failure is the bot's.
        if job.cap_mib.is_some() && output.read_exact(&mut [0]).is_err() {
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
        let pipe = Pipe::new(input, output, errors).map_err(failure)?;
        let meter = Meter::new(child.root);
        Ok(Self { child, ending: None, pipe, meter, placed: (None, 0) })
    }

    /// Reads what a program that has ended left in its pipes, which empty in a few reads.
    pub fn read_rest(&mut self, received: &mut Received, wait: Duration) {
        (0..16).take_while(|_| self.pipe.transfer(&mut &[][..], received, wait)).count();
    }
}

impl Drop for SystemProcess {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Process for SystemProcess {
    fn transfer(
        &mut self,
        unsent: &mut &[u8],
        received: &mut Received,
        wait: Duration,
        is_awaited: bool,
    ) -> Duration {
        let wait = wait.min(self.meter.until_look());
        let start = Instant::now();
        let has_read = self.pipe.transfer(unsent, received, wait);
        if !is_awaited {
            return start.elapsed().min(wait);
        }
        let unsent_before = unsent.len();
        let waits_for_us = || {
            has_read
                || self.pipe.transfer(unsent, received, Duration::ZERO)
                || unsent.len() < unsent_before
        };
        self.meter.add_wait(start, wait, waits_for_us)
    }

    fn read_time(&mut self) -> OwnTime {
        self.meter.read()
    }

    fn share_core(&mut self) {
        let placed = (self.meter.lone_answering_thread(), self.meter.threads().count());
        if std::mem::replace(&mut self.placed, placed) != placed {
            affinity::place(self.meter.threads(), placed.0);
        }
    }

    fn is_running(&self) -> bool {
        self.meter.is_answering_thread_runnable()
    }

    fn is_reading_input(&self) -> Option<bool> {
        self.meter.is_reading_input()
    }

    fn unread_input(&self) -> usize {
        self.pipe.unread_input()
    }

    fn shared_memory(&mut self) -> Option<&mut [u8]> {
        self.child.shared_memory.as_deref_mut()
    }

    fn close_input(&mut self) {
        self.pipe.close_input();
    }

    fn ending(&mut self) -> Option<Ending> {
        self.ending = self.ending.take().or_else(|| self.child.report());
        self.ending.clone()
    }

    fn kill(&mut self) -> Ending {
        self.ending.get_or_insert_with(|| self.child.kill()).clone()
    }
}

/// A host that cannot be a supervisor. The command line's tests cover one that can.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::path::Path;
    use std::thread;

    use super::*;
    use crate::model::Host;
    use crate::programs::process::job::Word;
    use crate::programs::process::sandbox;

    /// From a thread that is gone before the program is.
    fn start(line: &'static str, cap_mib: Option<u64>) -> SystemProcess {
        let start = move || {
            let job =
                Job::new("/bin/sh".into(), ["-c", line].map(Word::text).into(), Path::new("/"));
            SystemProcess::start(&sandbox::confine(job, cap_mib, &Host::default()).unwrap())
                .unwrap()
        };
        thread::spawn(start).join().unwrap()
    }

    fn read_until(process: &mut SystemProcess, is_done: fn(&Received) -> bool) -> String {
        let mut received = Received::default();
        while !is_done(&received) {
            process.transfer(&mut &[][..], &mut received, Duration::from_secs(1), false);
        }
        String::from_utf8(received.output).unwrap()
    }

    fn ending(line: &'static str, cap_mib: Option<u64>) -> Option<Ending> {
        let mut process = start(line, cap_mib);
        read_until(&mut process, |it| it.has_ended);
        process.ending()
    }

    #[test]
    fn the_ending_is_known_when_the_output_closes() {
        assert!(matches!(ending("sleep 600 & exit 3", None), Some(Ending::Exited(3))));
        assert!(matches!(ending("kill -9 $$", None), Some(Ending::Exited(137))));
    }

    #[test]
    fn a_closed_input_is_survived_and_a_kill_ends_the_family() {
        let mut process = start("setsid sleep 600 & read -r _; sleep 0.5; echo $!; wait", None);
        process.close_input();
        let pid = read_until(&mut process, |it| it.output.ends_with(b"\n"));
        let command = format!("/proc/{}/cmdline", pid.trim());
        let is_alive = || std::fs::read(&command).is_ok_and(|it| !it.is_empty());
        assert!(process.ending().is_none() && is_alive());
        assert!(matches!(process.kill(), Ending::Killed) && !is_alive());
    }

    #[test]
    #[ignore = "needs bubblewrap"]
    fn the_sandbox_outlasts_its_starter_and_keeps_its_caps() {
        let mut process = start("read -r _", Some(64));
        thread::sleep(Duration::from_millis(200));
        assert!(matches!(process.kill(), Ending::Killed));
        let ending = ending("head -c 200000000 /dev/zero | tail | sleep 30", Some(64));
        assert!(matches!(ending, Some(Ending::OverCap(why)) if why.contains("64 MiB")));
    }
}
