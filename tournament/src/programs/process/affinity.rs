//! A worker and its bots take turns, so they belong on one core: waking a process on another costs
//! far more than an exchange. Only Linux lets us choose.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use procfs_core::{ExplicitSystemInfo, FromReadSI, KernelStats};

use super::proc_files;
use super::thread_times::ThreadTimes;
use crate::threads::lock;

/// How long a worker watches its share of its core before it thinks of moving.
const PERIOD: Duration = Duration::from_millis(200);
/// With less of its core than this, it looks for a core that is idle at least this much.
const FAIR_SHARE: f64 = 0.75;

/// The core of each pinned worker in this process, whichever job it belongs to.
static WORKER_CORES: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// The core of the thread that made this value, which keeps to it until the value is dropped.
pub struct Core {
    /// The cores that the thread was given. Empty if it is not pinned.
    allowed: Vec<usize>,
    number: Cell<usize>,
    period: RefCell<Period>,
}

struct Period {
    start: Instant,
    own_time_at_start: Duration,
    bots_time: Duration,
    /// Each core's idle time at the start, if the period before was crowded.
    idle_at_start: Option<Vec<Duration>>,
}

impl Period {
    fn new(idle_at_start: Option<Vec<Duration>>) -> Self {
        let own_time_at_start = ThreadTimes::now().map_or(Duration::ZERO, |it| it.running);
        Self { start: Instant::now(), own_time_at_start, bots_time: Duration::ZERO, idle_at_start }
    }
}

impl Core {
    /// For a thread that the system places.
    pub fn any() -> Self {
        Self { allowed: Vec::new(), number: 0.into(), period: Period::new(None).into() }
    }

    /// Takes a core with the fewest workers: `last` if it can, or the one that the system has chosen.
    pub fn pin(last: Option<usize>) -> Self {
        let mut core = Self::any();
        let allowed = system::allowed();
        if allowed.len() > 1 {
            let wanted = last.unwrap_or_else(system::current);
            let mut worker_cores = lock(&WORKER_CORES);
            let number = core_with_fewest_workers(&allowed, &worker_cores, wanted);
            worker_cores.push(number);
            system::set(None, &[number]);
            core.allowed = allowed;
            core.number.set(number);
        }
        core
    }

    /// None if it is not pinned.
    pub fn number(&self) -> Option<usize> {
        (!self.allowed.is_empty()).then(|| self.number.get())
    }

    fn move_to(&self, number: usize) {
        remove_worker_from(self.number.replace(number));
        lock(&WORKER_CORES).push(number);
        system::set(None, &[number]);
    }

    /// Runs `start` on any core, so that a process which it starts is free to use all of them.
    pub fn unpinned<T>(&self, start: impl FnOnce() -> T) -> T {
        let Some(number) = self.number() else { return start() };
        system::set(None, &self.allowed);
        let started = start();
        system::set(None, &[number]);
        started
    }

    /// Brings one of a bot's threads to this core, and lets the others run anywhere.
    pub fn place(&self, threads: impl Iterator<Item = i32>, pinned: Option<i32>) {
        let Some(number) = self.number() else { return };
        let own = [number];
        for thread in threads {
            system::set(Some(thread), if Some(thread) == pinned { &own } else { &self.allowed });
        }
    }

    pub fn add_bots_time(&self, time: Duration) {
        self.period.borrow_mut().bots_time += time;
    }

    /// Moves to an idle core if others crowd this one, as the worker of another `wbw` may.
    pub fn leave_if_crowded(&self) {
        let length = self.period.borrow().start.elapsed();
        if self.allowed.is_empty() || length < PERIOD {
            return;
        }
        let past = self.period.replace(Period::new(None));
        let mut next = self.period.borrow_mut();
        let own_time = next.own_time_at_start.saturating_sub(past.own_time_at_start);
        if (own_time + past.bots_time).div_duration_f64(length) >= FAIR_SHARE {
            return;
        }
        next.idle_at_start = idle_times();
        let Some((before, now)) = past.idle_at_start.zip(next.idle_at_start.clone()) else {
            return;
        };
        let idle_share = |core: usize| match before.get(core).zip(now.get(core)) {
            Some((before, now)) => now.saturating_sub(*before).div_duration_f64(length),
            None => 0.0,
        };
        let idle: Vec<usize> =
            self.allowed.iter().copied().filter(|&core| idle_share(core) > FAIR_SHARE).collect();
        // The other worker thinks the same, so chance decides who goes, and where.
        let pick = getrandom::u32().unwrap_or(0) as usize % (idle.len() + 1);
        if let Some(&core) = idle.get(pick).filter(|_| idle_share(self.number.get()) < 0.1) {
            self.move_to(core);
            next.idle_at_start = None;
        }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        if let Some(number) = self.number() {
            remove_worker_from(number);
            system::set(None, &self.allowed);
        }
    }
}

fn core_with_fewest_workers(allowed: &[usize], worker_cores: &[usize], wanted: usize) -> usize {
    let workers_on = |core| worker_cores.iter().filter(|&&it| it == core).count();
    let cores = allowed.iter().copied();
    cores.min_by_key(|&core| (workers_on(core), core.wrapping_sub(wanted))).unwrap_or(wanted)
}

fn remove_worker_from(core: usize) {
    let mut worker_cores = lock(&WORKER_CORES);
    if let Some(index) = worker_cores.iter().position(|&it| it == core) {
        worker_cores.swap_remove(index);
    }
}

fn idle_times() -> Option<Vec<Duration>> {
    let units = ExplicitSystemInfo {
        boot_time_secs: 0,
        ticks_per_second: 100,
        page_size: 4096,
        is_little_endian: cfg!(target_endian = "little"),
    };
    let all = KernelStats::from_read(proc_files::read("/proc/stat").as_bytes(), &units).ok()?;
    Some(all.cpu_time.iter().map(|core| core.idle_duration()).collect())
}

#[cfg(target_os = "linux")]
mod system {
    pub use rustix::thread::sched_getcpu as current;
    use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_setaffinity};

    pub fn allowed() -> Vec<usize> {
        let cores = sched_getaffinity(None).unwrap_or_default();
        (0..CpuSet::MAX_CPU).filter(|&core| cores.is_set(core)).collect()
    }

    /// None is the calling thread. A thread that cannot be moved is only slower.
    pub fn set(thread: Option<i32>, cores: &[usize]) {
        let mut set = CpuSet::new();
        cores.iter().for_each(|&core| set.set(core));
        let _ = sched_setaffinity(thread.and_then(Pid::from_raw), &set);
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn current() -> usize {
        0
    }

    pub fn allowed() -> Vec<usize> {
        Vec::new()
    }

    pub fn set(_: Option<i32>, _: &[usize]) {}
}

#[test]
fn a_worker_gets_the_core_that_it_wants_unless_another_has_fewer_workers() {
    let core =
        |worker_cores: &[usize], wanted| core_with_fewest_workers(&[2, 4, 6], worker_cores, wanted);
    assert_eq!(core(&[], 4), 4);
    assert_eq!(core(&[4], 4), 6);
    assert_eq!(core(&[4, 6], 4), 2);
    assert_eq!(core(&[2, 4, 6], 4), 4);
}
