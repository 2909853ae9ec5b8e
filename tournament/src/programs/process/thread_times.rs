//! How long the calling thread has run, and has waited for a core.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::time::Duration;

use procfs_core::FromRead;
use procfs_core::process::Schedstat;

thread_local! {
    /// It stays open, since it is read often.
    static SCHEDSTAT: Option<File> = File::open("/proc/thread-self/schedstat").ok();
}

pub struct ThreadTimes {
    pub running: Duration,
    pub queued: Duration,
}

impl ThreadTimes {
    pub fn now() -> Option<Self> {
        SCHEDSTAT.with(|file| {
            let mut file = file.as_ref()?;
            let mut bytes = [0; 64];
            let length = file.rewind().and_then(|()| file.read(&mut bytes)).ok()?;
            // A kernel that keeps no such figures writes zeros.
            let times = Schedstat::from_read(&bytes[..length]).ok().filter(|it| it.pcount > 0)?;
            Some(Self {
                running: Duration::from_nanos(times.sum_exec_runtime),
                queued: Duration::from_nanos(times.run_delay),
            })
        })
    }
}

/// Whether this system tells a program's own time from its wait for a core.
pub fn can_measure_own_time() -> bool {
    ThreadTimes::now().is_some() && Path::new("/proc/thread-self/children").exists()
}
