//! A program's own time: what all its threads and children have computed, and what it has slept
//! while we waited for it. Waiting for a core is never part of that.
//!
//! `/proc` has the first. Sleep is sampled: after each 10 ms of waiting we look, and if none of its
//! threads could run, the time since the last look was sleep. Where `/proc` cannot tell, all of the wait counts.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use procfs_core::process::{Schedstat, Stat};

use super::proc_files::{self, ProcessIds};

/// The unit of the times in `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A look that comes later than this was suspended.
const LATEST_LOOK: Duration = Duration::from_millis(100);
/// With less processor time than this between two readings, they say too little of who answers.
const LEAST_ACTIVITY: Duration = Duration::from_micros(10);

/// The process that a program's other processes are found under.
#[derive(Clone, Copy)]
pub struct Root {
    pub pid: i32,
    /// Whether it is the program's supervisor, whose own time is not the program's.
    pub is_supervisor: bool,
}

#[derive(Clone, Copy, Default)]
pub struct OwnTime {
    pub computing: Duration,
    pub asleep: Duration,
}

impl OwnTime {
    pub fn total(self) -> Duration {
        self.computing + self.asleep
    }
}

#[derive(Default)]
pub struct Meter {
    /// None where only the wall clock can be had.
    root: Option<Root>,
    time: OwnTime,
    waited_since_look: Duration,
    /// Whether the last look in this wait found it asleep.
    was_asleep: bool,
    /// Each thread as it was at the last reading.
    threads: BTreeMap<i32, Schedstat>,
    /// The thread that wakes most often, and so is the one that answers us.
    answering_thread: Option<i32>,
    /// Whether it leaves much of its work to threads that come and go.
    starts_threads: bool,
}

/// What the calling thread has computed, where that can be told.
pub fn thread_time() -> Option<Duration> {
    // A kernel that keeps no such figures writes zeros.
    let own = proc_files::parse::<Schedstat>("/proc/thread-self/schedstat")?;
    (own.pcount > 0).then(|| Duration::from_nanos(own.sum_exec_runtime))
}

/// Whether this system tells a program's own time from its wait for a core.
pub fn can_measure_own_time() -> bool {
    thread_time().is_some() && Path::new("/proc/thread-self/children").exists()
}

impl Meter {
    pub fn new(root: Option<Root>) -> Self {
        Self { root: root.filter(|_| can_measure_own_time()), ..Self::default() }
    }

    /// How long the next wait may be.
    pub fn until_look(&self) -> Duration {
        LOOK_EVERY - self.waited_since_look
    }

    /// Takes a wait of at most `wait` that began at `start`, and returns how much of it counts. A
    /// program that cannot run is not asleep if it has done its part and `waits_for_us`.
    #[inline]
    pub fn add_wait(
        &mut self,
        start: Instant,
        wait: Duration,
        waits_for_us: impl FnOnce() -> bool,
    ) -> Duration {
        // Any more was our own wait for a core, or a suspended run.
        let waited = start.elapsed().min(wait);
        if self.root.is_none() {
            self.time.asleep += waited;
            return waited;
        } else if waited < self.until_look() {
            self.waited_since_look += waited;
            self.was_asleep &= waited == wait;
            return waited;
        }
        let is_runnable = self.has_runnable_thread();
        let is_asleep = !is_runnable && !waits_for_us();
        let waited_in_all = start.elapsed().min(wait + LATEST_LOOK);
        let since_look = std::mem::take(&mut self.waited_since_look) + waited_in_all;
        if std::mem::replace(&mut self.was_asleep, is_asleep) && !is_asleep && !is_runnable {
            // On a busy machine we may look only after its reply. It woke at some time before that.
            self.time.asleep += since_look / 2;
        } else if is_asleep {
            self.time.asleep += since_look;
            return waited_in_all;
        }
        waited
    }

    pub fn read(&mut self) -> OwnTime {
        let Some(root) = self.root else { return self.time };
        let all = proc_files::with_descendants(vec![root.pid]);
        let (supervisor, processes) = all.split_at(usize::from(root.is_supervisor));
        // Before the threads' times, which then hold at least what these do.
        let ticks = supervisor.iter().filter_map(ProcessIds::stat).map(|it| children_ticks(&it));
        let own = processes.iter().filter_map(ProcessIds::stat);
        let ticks: u64 = ticks.chain(own.map(|it| it.utime + it.stime + children_ticks(&it))).sum();

        let earlier = std::mem::replace(&mut self.threads, schedstats(processes));
        let gain = |thread: &i32, of: fn(&Schedstat) -> u64| {
            of(&self.threads[thread]).saturating_sub(earlier.get(thread).map_or(0, of))
        };
        let computed = |thread| Duration::from_nanos(gain(thread, |it| it.sum_exec_runtime));
        let threads = self.threads.keys();
        let in_old_threads: Duration =
            threads.clone().filter(|it| earlier.contains_key(it)).map(computed).sum();
        // Only the ticks have the threads and processes that came and went between readings.
        let seen = self.time.computing + threads.clone().map(computed).sum();
        let computing = seen.max(TICK * u32::try_from(ticks).unwrap_or(u32::MAX));

        let activity = computing - std::mem::replace(&mut self.time.computing, computing);
        if activity >= LEAST_ACTIVITY {
            self.answering_thread = threads.copied().max_by_key(|it| gain(it, |it| it.pcount));
            self.starts_threads = 4 * in_old_threads < 3 * activity;
        }
        self.time
    }

    pub fn threads(&self) -> impl Iterator<Item = i32> {
        self.threads.keys().copied()
    }

    /// None if it starts threads for its work, which would inherit its core and crowd there.
    pub fn lone_answering_thread(&self) -> Option<i32> {
        self.answering_thread.filter(|_| !self.starts_threads)
    }

    pub fn is_answering_thread_runnable(&self) -> bool {
        self.answering_thread.is_some_and(is_runnable)
    }

    fn has_runnable_thread(&self) -> bool {
        let threads = || self.processes().into_iter().flat_map(|process| process.threads);
        self.is_answering_thread_runnable() || threads().any(is_runnable)
    }

    /// Whether one of its threads is blocked in reading standard input, where that can be told.
    pub fn is_reading_input(&self) -> Option<bool> {
        self.root?;
        let processes = self.processes();
        let mut threads =
            processes.iter().flat_map(|it| it.threads.iter().map(|&t| it.thread_folder(t)));
        Some(threads.any(|thread| {
            // The call's first argument is the file's descriptor.
            proc_files::read(thread.join("wchan")).contains("pipe_read")
                && proc_files::read(thread.join("syscall")).split(' ').nth(1) == Some("0x0")
        }))
    }

    fn processes(&self) -> Vec<ProcessIds> {
        let Some(root) = self.root else { return Vec::new() };
        proc_files::with_descendants(vec![root.pid]).split_off(usize::from(root.is_supervisor))
    }
}

fn schedstats(processes: &[ProcessIds]) -> BTreeMap<i32, Schedstat> {
    let threads =
        processes.iter().flat_map(|it| it.threads.iter().map(move |&thread| (it, thread)));
    let found = threads.filter_map(|(process, thread)| {
        Some((thread, proc_files::parse(process.thread_folder(thread).join("schedstat"))?))
    });
    found.collect()
}

/// The time of the children that a process has reaped.
fn children_ticks(stat: &Stat) -> u64 {
    (stat.cutime + stat.cstime).unsigned_abs()
}

fn is_runnable(thread: i32) -> bool {
    let stat = proc_files::parse::<Stat>(format!("/proc/{thread}/task/{thread}/stat"));
    stat.is_some_and(|stat| stat.state == 'R')
}
