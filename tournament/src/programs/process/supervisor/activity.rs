//! Whether a bot has done anything that calls for a full look at its processes. This takes one short
//! read for each, and most bots of a large field are waiting.

use std::time::{Duration, Instant};

use procfs_core::LoadAverage;

use crate::programs::process::proc_files::{ProcessIds, parse};

/// A bot cannot fill much memory in less processor time.
const TICKS_BETWEEN_LOOKS: u64 = 3;
const LONGEST_BETWEEN_LOOKS: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Activity {
    /// A process that starts another has some.
    page_faults: u64,
    threads: i64,
    ticks: u64,
    measured_at: Option<Instant>,
    /// The [`latest_process`] just before the processes were listed.
    pub latest_process: Option<u32>,
}

impl Activity {
    pub fn of(processes: &[ProcessIds]) -> Self {
        let mut activity = Self { measured_at: Some(Instant::now()), ..Self::default() };
        for stat in processes.iter().filter_map(ProcessIds::stat) {
            activity.page_faults += stat.minflt + stat.majflt;
            activity.threads += stat.num_threads;
            activity.ticks += stat.utime + stat.stime;
        }
        activity
    }

    /// `last` is the activity at the last full look.
    pub fn needs_look(&self, last: &Self) -> bool {
        self.threads == 0
            || self.threads != last.threads
            || self.ticks >= last.ticks + TICKS_BETWEEN_LOOKS
            || last.measured_at.is_none_or(|at| at.elapsed() > LONGEST_BETWEEN_LOOKS)
            || (self.page_faults != last.page_faults && latest_process() != last.latest_process)
    }
}

/// The number of the process or thread that this machine started last.
pub fn latest_process() -> Option<u32> {
    parse::<LoadAverage>("/proc/loadavg").map(|load| load.latest_pid)
}
