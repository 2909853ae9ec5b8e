//! Runs a compiler or a build script to its end.

use std::path::Path;
use std::time::Duration;

use walkdir::WalkDir;

use crate::model::{EntryResult, Error, ErrorKind, Host, Limits, problem};
use crate::programs::process::ending::Ending;
use crate::programs::process::interface::{Process, Received};
use crate::programs::process::job::{Access, Job};
use crate::programs::process::system_process::SystemProcess;
use crate::programs::process::timer::LONGEST_WAIT;
use crate::programs::process::{host_limits, sandbox};

/// Compilers need more than the bots that they make.
const LEAST_MIB: u64 = 2048;
const MAX_OUTPUT_BYTES: usize = 32 * 1024;
const LOOK_EVERY: Duration = Duration::from_millis(10);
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
    let job = sandbox::confine(Job { access: Access::Write, ..job }, cap_mib, host)?;
    let mut process = SystemProcess::start(&job)?;
    process.close_input();
    let mut received = Received::default();
    let mut waited = Duration::ZERO;
    let mut next_size_check = Duration::ZERO;
    let ending = loop {
        waited += process.transfer(&mut &[][..], &mut received, LOOK_EVERY, true);
        received.output.truncate(MAX_OUTPUT_BYTES + 1);
        received.errors.truncate(MAX_OUTPUT_BYTES + 1);
        if host.stop.is_stopped() {
            return Err(Error::new(ErrorKind::Stopped, "stopped during a build").into());
        } else if let Some(ending) = process.ending() {
            break ending;
        }
        // It may use many cores, so the wall clock must have run out too.
        if waited > time && (process.read_time().total() > time || waited > LONGEST_WAIT.0 * time) {
            break Ending::OverCap(format!("more than {} seconds", time.as_secs()));
        } else if cap_mib.is_some() && waited > next_size_check {
            if size_of(&folder) > MAX_WRITTEN_GIB << 30 {
                break Ending::OverCap(format!("more than {MAX_WRITTEN_GIB} GiB of disk"));
            }
            next_size_check = waited + Duration::from_millis(500);
        }
    };
    match ending {
        Ending::Exited(1..) if host_limits::has_less_room(&folder, LEAST_FREE_MIB << 20) => {
            let why = format!(
                "a build failed with under {LEAST_FREE_MIB} MiB free for the cache in {}: free \
                 some space, or set XDG_CACHE_HOME",
                folder.parent().unwrap_or(&folder).display()
            );
            Err(Error::new(ErrorKind::HostLimit, why).into())
        }
        Ending::Exited(status) => {
            process.read_rest(&mut received, LOOK_EVERY);
            let output = start_of(&received.output) + &start_of(&received.errors);
            Ok(Outcome { status, output: output.trim_end().into() })
        }
        Ending::OverCap(excess) => Err(problem!(BuildLimit, "took {excess} to build").into()),
        Ending::HostLimit(why) => Err(Error::new(ErrorKind::HostLimit, why).into()),
        Ending::Killed => Err(Error::stopped().into()),
    }
}

fn start_of(stream: &[u8]) -> String {
    match stream.split_at_checked(MAX_OUTPUT_BYTES) {
        Some((start, [_, ..])) => format!("{}\n(and more)\n", String::from_utf8_lossy(start)),
        _ => String::from_utf8_lossy(stream).into(),
    }
}

fn size_of(folder: &Path) -> u64 {
    let inside = WalkDir::new(folder).into_iter().flatten().flat_map(|it| it.metadata());
    inside.map(|it| it.len()).fold(0, u64::saturating_add)
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_runs_out_of_time_whether_it_sleeps_or_computes() {
    use crate::model::EntryError;
    use crate::programs::process::job::Word;

    for script in ["exec sleep 5", "exec timeout 5 sh -c 'while :; do :; done'"] {
        let job = Job::new("/bin/sh".into(), ["-c", script].map(Word::text).into(), Path::new("/"));
        let built = run(job, Duration::from_millis(100), Limits::default(), &Host::default());
        let Err(EntryError::Entry(problem)) = built else { panic!("`{script}` had time left") };
        assert!(problem.text.ends_with("seconds to build"), "{}", problem.text);
    }
}
