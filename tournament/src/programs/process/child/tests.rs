//! A host that cannot be a supervisor. The command line's tests cover one that can.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::{Child, Started};
use crate::model::Host;
use crate::programs::process::ending::Ending;
use crate::programs::process::invocation::Invocation;
use crate::programs::process::job::{Job, Word};

/// From a thread that is gone before the program is.
fn start(line: &'static str, cap_mib: Option<u64>) -> Started {
    let start = move || {
        let job = Job::new("/bin/sh".into(), ["-c", line].map(Word::text).into(), Path::new("/"));
        Child::start(&Invocation::of(job, cap_mib, &Host::default()).unwrap()).unwrap()
    };
    thread::spawn(start).join().unwrap()
}

fn ending(line: &'static str, cap_mib: Option<u64>) -> Option<Ending> {
    let (mut child, _input, mut output, _errors) = start(line, cap_mib);
    output.read_to_end(&mut Vec::new()).unwrap();
    child.ending()
}

#[test]
fn the_ending_is_known_when_the_output_closes() {
    assert!(matches!(ending("sleep 600 & exit 3", None), Some(Ending::Exited(3))));
    assert!(matches!(ending("kill -9 $$", None), Some(Ending::Exited(137))));
}

#[test]
fn a_closed_input_is_survived_and_a_kill_ends_the_family() {
    let line = "setsid sleep 600 & read -r _; sleep 0.5; echo $!; wait";
    let (mut child, input, output, _errors) = start(line, None);
    drop(input);
    let pid = BufReader::new(output).lines().next().unwrap().unwrap();
    let is_alive = || std::fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|it| !it.is_empty());
    assert!(child.ending().is_none() && is_alive());
    assert!(matches!(child.kill(), Ending::Killed) && !is_alive());
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_sandbox_outlasts_its_starter_and_keeps_its_caps() {
    let (mut child, _input, _output, _errors) = start("read -r _", Some(64));
    thread::sleep(Duration::from_millis(200));
    assert!(matches!(child.kill(), Ending::Killed));
    let hoard = "head -c 200000000 /dev/zero | tail | sleep 30";
    assert!(
        matches!(ending(hoard, Some(64)), Some(Ending::OverCap(why)) if why.contains("64 MiB"))
    );
}
