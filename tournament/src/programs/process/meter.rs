//! A program's own time: what all its threads and children have computed, and what it has slept
//! while we waited for it. Waiting for a core is never part of that.
//!
//! A reading takes some files of `/proc`, so most turns only add to the time waited. Where `/proc`
//! cannot tell, all of that time is the program's.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use procfs_core::process::{Schedstat, Stat};

use super::proc_files::{self, ProcessIds};
use super::thread_times::{ThreadTimes, can_measure_own_time};

/// The unit of the times in `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);
/// A shorter wait cannot hold much of our own wait for a core, and is not worth a look.
const SHORT_WAIT: Duration = Duration::from_micros(100);

thread_local! {
    /// How long this thread had waited for a core when it last looked.
    static OWN_QUEUED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// The process that a program's other processes are found under.
#[derive(Clone, Copy)]
pub struct Root {
    pub pid: i32,
    /// Whether it is the program's supervisor, whose own time is not the program's.
    pub is_supervisor: bool,
}

pub struct Meter {
    /// None where only the wall clock can be had.
    root: Option<Root>,
    /// Each thread as it was at the last reading.
    threads: BTreeMap<i32, Schedstat>,
    /// The processor time of the threads that a reading has seen.
    seen: Duration,
    /// That of the threads and processes which came and went between readings.
    unseen: Duration,
    asleep: Duration,
    waited: Duration,
    waited_at_reading: Duration,
    /// The part of the wait since then in which we ourselves lacked a core.
    own_queued: Duration,
    read_at: Instant,
}

/// What a program's threads did between two readings.
#[derive(Default)]
pub struct Activity {
    pub processor: Duration,
    /// The part of that in threads which are new, or gone.
    pub in_new_threads: Duration,
    /// The thread that woke most often, and so is the one that answers us.
    pub answering_thread: Option<i32>,
    pub has_new_threads: bool,
    queued: Duration,
}

impl Meter {
    pub fn new(root: Option<Root>) -> Self {
        Self {
            root: root.filter(|_| can_measure_own_time()),
            threads: BTreeMap::new(),
            seen: Duration::ZERO,
            unseen: Duration::ZERO,
            asleep: Duration::ZERO,
            waited: Duration::ZERO,
            waited_at_reading: Duration::ZERO,
            own_queued: Duration::ZERO,
            read_at: Instant::now(),
        }
    }

    #[inline]
    pub fn add_wait(&mut self, wait: Duration) {
        self.waited += wait;
        if wait > SHORT_WAIT
            && self.root.is_some()
            && let Some(ThreadTimes { queued, .. }) = ThreadTimes::now()
        {
            self.own_queued += queued.saturating_sub(OWN_QUEUED.replace(queued)).min(wait);
        }
    }

    /// How long we have waited for it in all, by the wall clock.
    pub fn waited(&self) -> Duration {
        self.waited
    }

    /// Its time as of the last reading.
    pub fn time(&self) -> Duration {
        self.seen + self.unseen + self.asleep
    }

    /// Its time if all of our wait since the last reading was its own.
    pub fn estimate(&self) -> Duration {
        self.time() + (self.waited - self.waited_at_reading)
    }

    pub fn since_reading(&self) -> Duration {
        self.read_at.elapsed()
    }

    pub fn threads(&self) -> impl Iterator<Item = i32> {
        self.threads.keys().copied()
    }

    /// Brings its time up to date. `is_awaited` says whether a reply is due.
    pub fn read(&mut self, is_awaited: bool) -> Activity {
        let waited = self.waited - std::mem::replace(&mut self.waited_at_reading, self.waited);
        let waited = waited.saturating_sub(std::mem::take(&mut self.own_queued));
        self.read_at = Instant::now();
        let Some(root) = self.root else {
            self.asleep += waited;
            return Activity::default();
        };

        let all = proc_files::with_descendants(vec![root.pid]);
        let (supervisor, processes) = all.split_at(usize::from(root.is_supervisor));
        // A thread's wait for a core shows only once it has got one, so this is asked first.
        let may_be_queued = is_awaited && processes.iter().any(has_runnable_thread);
        // Before the threads' times, which then hold at least what these do.
        let ticks = supervisor.iter().filter_map(ProcessIds::stat).map(|it| children_ticks(&it));
        let own = processes.iter().filter_map(ProcessIds::stat);
        let ticks: u64 = ticks.chain(own.map(|it| it.utime + it.stime + children_ticks(&it))).sum();
        let mut activity = self.read_threads(processes);

        let total = TICK * u32::try_from(ticks).unwrap_or(u32::MAX);
        let more_unseen = total.saturating_sub(self.seen + self.unseen);
        self.unseen += more_unseen;
        activity.processor += more_unseen;
        activity.in_new_threads += more_unseen;
        if !may_be_queued && !self.threads.is_empty() {
            self.asleep += waited.saturating_sub(activity.processor + activity.queued);
        }
        activity
    }

    fn read_threads(&mut self, processes: &[ProcessIds]) -> Activity {
        let mut activity = Activity::default();
        let earlier = std::mem::take(&mut self.threads);
        let mut most_wakes = 0;
        for process in processes {
            for &thread in &process.threads {
                let path = process.thread_folder(thread).join("schedstat");
                let Some(now) = proc_files::parse::<Schedstat>(path) else { continue };
                let before = earlier.get(&thread);
                let gain =
                    |of: fn(&Schedstat) -> u64| of(&now).saturating_sub(before.map_or(0, of));
                let processor = Duration::from_nanos(gain(|it| it.sum_exec_runtime));
                activity.processor += processor;
                activity.queued += Duration::from_nanos(gain(|it| it.run_delay));
                if before.is_none() {
                    activity.has_new_threads = true;
                    activity.in_new_threads += processor;
                }
                if gain(|it| it.pcount) > most_wakes {
                    most_wakes = gain(|it| it.pcount);
                    activity.answering_thread = Some(thread);
                }
                self.threads.insert(thread, now);
            }
        }
        self.seen += activity.processor;
        activity
    }

    /// Whether one of its threads is blocked in reading standard input, where that can be told.
    pub fn is_reading_input(&self) -> Option<bool> {
        let processes = proc_files::with_descendants(vec![self.root?.pid]);
        let mut threads =
            processes.iter().flat_map(|it| it.threads.iter().map(|&t| it.thread_folder(t)));
        Some(threads.any(|thread| {
            // The call's first argument is the file's descriptor.
            proc_files::read(thread.join("wchan")).contains("pipe_read")
                && proc_files::read(thread.join("syscall")).split(' ').nth(1) == Some("0x0")
        }))
    }
}

/// The time of the children that a process has reaped.
fn children_ticks(stat: &Stat) -> u64 {
    (stat.cutime + stat.cstime).unsigned_abs()
}

fn has_runnable_thread(process: &ProcessIds) -> bool {
    let stat =
        |&thread: &i32| proc_files::parse::<Stat>(process.thread_folder(thread).join("stat"));
    process.threads.iter().filter_map(stat).any(|stat| stat.state == 'R')
}
