//! A worker and its bots take turns, so they belong on one core: waking a process on another costs
//! more than an exchange. Only Linux lets us choose, and a thread that cannot be moved is only slower.

#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(not(target_os = "linux"))]
pub use others::*;

#[cfg(target_os = "linux")]
mod linux {
    use rustix::process::getpid;
    use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_getcpu, sched_setaffinity};

    /// The main thread is never pinned, so it has all the cores that we were given.
    fn all_cores() -> CpuSet {
        sched_getaffinity(Some(getpid())).unwrap_or_default()
    }

    fn own_cores() -> CpuSet {
        sched_getaffinity(None).unwrap_or_default()
    }

    /// The place among our cores of the one that the calling thread is on.
    pub fn present_core() -> usize {
        let all = all_cores();
        (0..sched_getcpu().min(CpuSet::MAX_CPU)).filter(|&core| all.is_set(core)).count()
    }

    /// Keeps the calling thread to the core at this place among ours, counting round and round.
    pub fn pin(place: usize) {
        let all = all_cores();
        let cores: Vec<_> = (0..CpuSet::MAX_CPU).filter(|&core| all.is_set(core)).collect();
        if let Some(&core) = cores.iter().cycle().nth(place) {
            let mut own = CpuSet::new();
            own.set(core);
            let _ = sched_setaffinity(None, &own);
        }
    }

    /// Runs `start` on any core, so that a process which it starts is free to use all of them.
    pub fn unpinned<T>(start: impl FnOnce() -> T) -> T {
        let own = own_cores();
        let _ = sched_setaffinity(None, &all_cores());
        let started = start();
        let _ = sched_setaffinity(None, &own);
        started
    }

    /// Brings one of a bot's threads to the caller's core, and lets the others run anywhere.
    pub fn place(threads: impl Iterator<Item = i32>, pinned: Option<i32>) {
        let own = own_cores();
        let all = all_cores();
        for thread in threads {
            let cores = if Some(thread) == pinned { &own } else { &all };
            let _ = sched_setaffinity(Pid::from_raw(thread), cores);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod others {
    pub fn present_core() -> usize {
        0
    }

    pub fn pin(_place: usize) {}

    pub fn unpinned<T>(start: impl FnOnce() -> T) -> T {
        start()
    }

    pub fn place(_threads: impl Iterator<Item = i32>, _pinned: Option<i32>) {}
}
