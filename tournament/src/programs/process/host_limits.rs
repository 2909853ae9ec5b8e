//! The host's own limits, for which no bot is to blame.

#[cfg(unix)]
pub use unix::*;

#[cfg(not(unix))]
pub fn explain(error: &std::io::Error) -> String {
    format!("no process started: {error}. Use fewer --threads")
}

#[cfg(not(unix))]
pub fn room(_folder: &std::path::Path) -> Option<u64> {
    None
}

pub fn has_less_room(folder: &std::path::Path, bytes: u64) -> bool {
    room(folder).is_some_and(|free| free < bytes)
}

#[cfg(unix)]
mod unix {
    use std::path::Path;
    use std::sync::RwLock;
    use std::{env, io, thread};

    use procfs_core::VmStat;
    use procfs_core::process::{Io, Stat};

    use rustix::fs::{StatVfsMountFlags, statvfs};
    use rustix::io::Errno;
    use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};

    use crate::programs::process::proc_files::parse;

    const FILES: &str = "open files: raise `ulimit -n`, or use fewer --threads";
    const PROCESSES: &str =
        "processes: raise `ulimit -u` or the job's limit, or use fewer --threads";
    const MEMORY: &str = "memory: give the job more, or use fewer --threads";
    /// A host that cannot start this many more threads may have refused a bot its own.
    const SPARE_THREADS: usize = 32;
    const SPARE_BYTES: u64 = 1 << 20;

    fn lift(resource: Resource) {
        let limit = getrlimit(resource);
        if limit.current != limit.maximum {
            let _ = setrlimit(resource, Rlimit { current: limit.maximum, ..limit });
        }
    }

    /// Each bot takes four files and a few threads, and the usual soft limit is only 1024 files.
    pub fn make_room_for_bots() {
        [Resource::Nofile, Resource::Nproc].into_iter().for_each(lift);
    }

    /// For a supervisor's own process, whose bot inherits them.
    pub fn lift_soft_limits() {
        [Resource::As, Resource::Data, Resource::Fsize, Resource::Cpu].into_iter().for_each(lift);
    }

    fn lacking(error: &io::Error) -> Option<&'static str> {
        match Errno::from_io_error(error)? {
            Errno::MFILE | Errno::NFILE | Errno::TOOMANYREFS => Some(FILES),
            Errno::AGAIN => Some(PROCESSES),
            Errno::NOMEM | Errno::NOBUFS => Some(MEMORY),
            _ => None,
        }
    }

    pub fn is_host_limit(error: &io::Error) -> bool {
        lacking(error).is_some()
    }

    /// Why a process or a thread did not start.
    pub fn explain(error: &io::Error) -> String {
        match lacking(error) {
            Some(what) => format!("a bot could not be started, as this machine ran out of {what}"),
            None => format!("a bot could not be started: {error}"),
        }
    }

    /// The limits that fail a program without leaving a trace, if any is set.
    pub fn tight_limits() -> Option<String> {
        let limits = [
            (Resource::As, u64::MAX, "memory (`ulimit -v`)"),
            (Resource::Data, u64::MAX, "memory (`ulimit -d`)"),
            (Resource::Fsize, u64::MAX, "the size of files (`ulimit -f`)"),
            (Resource::Nofile, 256, "open files (`ulimit -n`)"),
        ];
        let tight =
            limits.iter().filter(|it| getrlimit(it.0).current.is_some_and(|now| now < it.1));
        let tight: Vec<&str> = tight.map(|it| it.2).collect();
        (!tight.is_empty()).then(|| format!("limit on {}", tight.join(" and ")))
    }

    /// Counts as they stood when a bot started. A process's own include the children it has reaped.
    pub struct CountsAtStart {
        memory_kills: i64,
        seconds: u64,
        bytes_written: u64,
    }

    impl CountsAtStart {
        pub fn now() -> Self {
            let stat = parse::<Stat>("/proc/self/stat");
            let events = parse::<VmStat>("/proc/vmstat");
            Self {
                memory_kills: events.and_then(|it| it.0.get("oom_kill").copied()).unwrap_or(0),
                // The children's times are in hundredths of a second.
                seconds: stat.map_or(0, |it| (it.cutime + it.cstime).unsigned_abs().div_ceil(100)),
                bytes_written: parse::<Io>("/proc/self/io").map_or(0, |it| it.wchar),
            }
        }

        /// What the host lacks, if that may be why a bot in `folder` has just ended badly.
        /// A bot can end with any status that it likes, so none is believed by itself.
        pub fn limit_behind(
            &self,
            status: i32,
            folder: &Path,
            is_sandboxed: bool,
        ) -> Option<String> {
            let now = Self::now();
            let was = |signal: Signal| status == 128 + signal.as_raw();
            let reaches = |resource, before: u64, after: u64| {
                let used = after.saturating_sub(before);
                getrlimit(resource).current.is_some_and(|limit| used >= limit - limit / 10)
            };
            let what = if was(Signal::KILL) && now.memory_kills > self.memory_kills {
                MEMORY.into()
            } else if (was(Signal::XCPU) || was(Signal::KILL))
                && reaches(Resource::Cpu, self.seconds, now.seconds)
            {
                "processor time for one process: raise `ulimit -t`".into()
            } else if was(Signal::XFSZ)
                && !is_sandboxed
                && reaches(Resource::Fsize, self.bytes_written, now.bytes_written)
            {
                "room for one file: raise `ulimit -f`".into()
            } else if !has_spare_threads() {
                PROCESSES.into()
            } else {
                let folders = [std::path::absolute(folder).ok()?, env::temp_dir()];
                let full = folders.into_iter().find(|it| super::has_less_room(it, SPARE_BYTES))?;
                format!("disk space in {}: free some", full.display())
            };
            Some(format!("a bot ended as this machine ran out of {what}"))
        }
    }

    fn has_spare_threads() -> bool {
        let gate = RwLock::new(());
        thread::scope(|scope| {
            let _shut = gate.write();
            (0..SPARE_THREADS).all(|_| {
                let small = thread::Builder::new().stack_size(64 << 10);
                small.spawn_scoped(scope, || drop(gate.read())).is_ok()
            })
        })
    }

    /// The free bytes of a folder's disk, if that can be written to.
    pub fn room(folder: &Path) -> Option<u64> {
        let disk = statvfs(folder).ok()?;
        let is_writable = disk.f_blocks > 0 && !disk.f_flag.contains(StatVfsMountFlags::RDONLY);
        is_writable.then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
    }
}
