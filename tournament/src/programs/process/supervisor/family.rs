//! A bot and all that it has started. Without `/proc`, that is its process group.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::{self as os, Pid, Signal, WaitOptions};

/// A process that is stuck in the kernel may outlast any wait.
const PATIENCE: Duration = Duration::from_secs(5);

// The numbers of the fields of `/proc/PID/stat`.
const STATE: usize = 3;
const USER_TIME: usize = 14;
const SYSTEM_TIME: usize = 15;
const THREADS: usize = 20;
const BEGAN: usize = 22;

pub struct Member {
    pid: Pid,
    /// Each thread's folder in `/proc`.
    pub threads: Vec<PathBuf>,
}

pub struct Family {
    bot: Pid,
    /// Whether orphans become children of this process, which has no others.
    adopts: bool,
    /// Otherwise, those last seen. The time of birth tells each from a later user of its number.
    seen: Vec<(Pid, u64)>,
}

impl Family {
    pub fn of(bot: Pid, adopts: bool) -> Self {
        Self { bot, adopts, seen: born(bot).map(|at| (bot, at)).into_iter().collect() }
    }

    /// Parents come before their children.
    pub fn members(&mut self) -> Vec<Member> {
        if self.adopts {
            return with_descendants(vec![os::getpid()]).split_off(1);
        }
        let living = self.seen.iter().filter(|&&(pid, at)| born(pid) == Some(at));
        let members = with_descendants(living.map(|it| it.0).collect());
        self.seen = members.iter().filter_map(|it| Some((it.pid, born(it.pid)?))).collect();
        members
    }

    /// Whether any was left.
    pub fn kill(&mut self) -> bool {
        let members = self.members();
        let _ = os::kill_process_group(self.bot, Signal::KILL);
        members.iter().filter(|it| os::kill_process(it.pid, Signal::KILL).is_ok()).count() > 0
    }

    /// Kills until none is left, since one may have been starting another.
    pub fn bury(&mut self) {
        let start = Instant::now();
        while self.kill() && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_micros(200));
            while self.adopts && matches!(os::wait(WaitOptions::NOHANG), Ok(Some(_))) {}
        }
    }
}

/// Changes when a member starts a thread or a process, or has worked for some milliseconds.
/// It is much quicker to take than a full look, and most bots of a big field are waiting.
pub fn pulse(members: &[Member]) -> Vec<String> {
    let work = |it: &Member| stat(it.pid, [USER_TIME, SYSTEM_TIME, THREADS]).map(|it| it.join(" "));
    let threads = members.iter().flat_map(|it| &it.threads);
    members.iter().filter_map(work).chain(threads.map(|it| children(it))).collect()
}

/// When a process began, unless it is dead.
fn born(pid: Pid) -> Option<u64> {
    let [state, threads, began] = stat(pid, [STATE, THREADS, BEGAN])?;
    began.parse().ok().filter(|_| state != "Z" || threads != "1")
}

fn stat<const N: usize>(pid: Pid, numbers: [usize; N]) -> Option<[String; N]> {
    let text = read(format!("/proc/{pid}/stat").as_ref());
    let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
    Some(numbers.map(|number| fields.get(number - STATE).copied().unwrap_or_default().into()))
}

fn children(thread: &Path) -> String {
    read(&thread.join("children"))
}

/// A file of `/proc`. A bot chooses some of the names in them, and need not keep to UTF-8.
pub fn read(path: &Path) -> String {
    let mut bytes = Vec::with_capacity(4096);
    // With `take`, it does not ask for a size that such a file lacks.
    let _ = fs::File::open(path).and_then(|file| file.take(u64::MAX).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn with_descendants(mut pids: Vec<Pid>) -> Vec<Member> {
    let mut members = Vec::new();
    while let Some(&pid) = pids.get(members.len()) {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        let threads: Vec<PathBuf> = threads.map(|thread| thread.path()).collect();
        for thread in &threads {
            let children = children(thread);
            let children = children.split_whitespace();
            for child in children.filter_map(|it| Pid::from_raw(it.parse().ok()?)) {
                if !pids.contains(&child) {
                    pids.push(child);
                }
            }
        }
        members.push(Member { pid, threads });
    }
    members
}
