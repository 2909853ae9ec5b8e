//! Runs a compiler or a build script to its end.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::model::{EntryResult, Error, ErrorKind, Host, Limits, Result, problem};
use crate::programs::process::child::Child;
use crate::programs::process::ending::Ending;
use crate::programs::process::host_limits;
use crate::programs::process::invocation::Invocation;
use crate::programs::process::job::{Access, Job};
use crate::programs::process::timer::BuildTimer;

/// Compilers need more than the bots that they make.
const LEAST_MIB: u64 = 2048;
const MAX_OUTPUT_BYTES: u64 = 32 * 1024;
/// What a sandboxed build may leave on the host's disk.
const MAX_WRITTEN_GIB: u64 = 4;
/// A tool that fills a disk deletes what it wrote, so only a disk with room shows that it did not.
const LEAST_FREE_MIB: u64 = 256;

pub struct Outcome {
    pub status: i32,
    /// The start of its standard output, and then of its standard error.
    pub output: String,
}

/// The cap on a build's memory, if it runs in the sandbox.
pub fn cap_mib(limits: Limits) -> Option<u64> {
    limits.sandbox_mib.map(|cap| cap.max(LEAST_MIB))
}

/// In the sandbox, the job may write only to its folder.
pub fn run(job: Job, time: Duration, limits: Limits, host: &Host) -> EntryResult<Outcome> {
    let folder = job.folder.clone();
    let cap_mib = cap_mib(limits);
    let invocation = Invocation::of(Job { access: Access::Write, ..job }, cap_mib, host)?;
    let (mut child, _, output, errors) = Child::start(&invocation)?;
    let streams = [collect(output)?, collect(errors)?];
    let start = Instant::now();
    let mut timer = BuildTimer::new(time, child.running.root);
    let mut next_size_check = Duration::ZERO;
    let excess = loop {
        match child.ending() {
            Some(Ending::Exited(1..))
                if host_limits::has_less_room(&folder, LEAST_FREE_MIB << 20) =>
            {
                let why = format!(
                    "a build failed with under {LEAST_FREE_MIB} MiB free for the cache in {}: free \
                     some space, or set XDG_CACHE_HOME",
                    folder.parent().unwrap_or(&folder).display()
                );
                return Err(Error::new(ErrorKind::HostLimit, why).into());
            }
            Some(Ending::Exited(status)) => {
                let said = streams.map(|it| it.recv_timeout(Duration::from_secs(5)));
                let said: Vec<u8> = said.into_iter().flatten().flatten().collect();
                let output = String::from_utf8_lossy(&said).trim_end().into();
                return Ok(Outcome { status, output });
            }
            Some(Ending::OverCap(excess)) => break excess,
            Some(Ending::HostLimit(why)) => {
                return Err(Error::new(ErrorKind::HostLimit, why).into());
            }
            None if !host.stop.is_stopped() => {}
            _ => return Err(Error::new(ErrorKind::Stopped, "stopped during a build").into()),
        }
        if !timer.wait() {
            break format!("more than {} seconds", time.as_secs());
        } else if cap_mib.is_some() && start.elapsed() > next_size_check {
            if size_of(&folder) > MAX_WRITTEN_GIB << 30 {
                break format!("more than {MAX_WRITTEN_GIB} GiB of disk");
            }
            next_size_check = start.elapsed() + Duration::from_millis(500);
        }
    };
    Err(problem!(BuildLimit, "took {excess} to build").into())
}

/// Reads a stream to its end, so that the build never blocks, and keeps the start.
fn collect(mut stream: impl Read + Send + 'static) -> Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    let reader = thread::Builder::new().spawn(move || {
        let mut kept = Vec::new();
        let _ = stream.by_ref().take(MAX_OUTPUT_BYTES).read_to_end(&mut kept);
        if io::copy(&mut stream, &mut io::sink()).is_ok_and(|more| more > 0) {
            kept.extend(b"\n(and more)\n");
        }
        let _ = sender.send(kept);
    });
    reader.map_err(|error| Error::new(ErrorKind::HostLimit, host_limits::explain(&error)))?;
    Ok(receiver)
}

fn size_of(folder: &Path) -> u64 {
    let inside = WalkDir::new(folder).into_iter().flatten().flat_map(|it| it.metadata());
    inside.map(|it| it.len()).fold(0, u64::saturating_add)
}
