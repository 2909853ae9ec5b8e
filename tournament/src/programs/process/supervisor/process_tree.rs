//! A bot and all that it has started. Without `/proc`, that is its process group.

use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{self as os, Pid, Signal, WaitOptions};

use crate::programs::process::proc_files::{ProcessIds, with_descendants};

/// A process that is stuck in the kernel may outlast any wait.
const TIME_TO_DIE: Duration = Duration::from_secs(5);

pub struct ProcessTree {
    bot: Pid,
    /// Whether orphans become children of this process, which has no others.
    adopts: bool,
    /// Otherwise, those last seen. Its start time tells each from a later user of its number.
    seen: Vec<(i32, u64)>,
}

impl ProcessTree {
    pub fn of(bot: Pid, adopts: bool) -> Self {
        let pid = bot.as_raw_pid();
        Self { bot, adopts, seen: start_time(pid).map(|at| (pid, at)).into_iter().collect() }
    }

    /// Parents come before their children.
    pub fn processes(&mut self) -> Vec<ProcessIds> {
        if self.adopts {
            return with_descendants(vec![os::getpid().as_raw_pid()]).split_off(1);
        }
        let living = self.seen.iter().filter(|&&(pid, at)| start_time(pid) == Some(at));
        let all = with_descendants(living.map(|&(pid, _)| pid).collect());
        self.seen = all.iter().filter_map(|it| Some((it.pid, start_time(it.pid)?))).collect();
        all
    }

    /// Whether any was left.
    pub fn kill(&mut self) -> bool {
        let pids = self.processes().into_iter().filter_map(|it| Pid::from_raw(it.pid));
        let _ = os::kill_process_group(self.bot, Signal::KILL);
        pids.filter(|&pid| os::kill_process(pid, Signal::KILL).is_ok()).count() > 0
    }

    /// Kills until none is left, since one may have been starting another.
    pub fn kill_all(&mut self) {
        let start = Instant::now();
        while self.kill() && start.elapsed() < TIME_TO_DIE {
            thread::sleep(Duration::from_micros(200));
            while self.adopts && matches!(os::wait(WaitOptions::NOHANG), Ok(Some(_))) {}
        }
    }
}

/// None if the process is dead.
fn start_time(pid: i32) -> Option<u64> {
    let stat = ProcessIds { pid, threads: Vec::new() }.stat()?;
    (stat.state != 'Z' || stat.num_threads != 1).then_some(stat.starttime)
}
