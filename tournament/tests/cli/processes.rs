//! The lives of bots' processes.

use std::path::Path;

use rustix::process::Signal;

use crate::bots::shell;
use crate::harness::{Workspace, signal, wait_until};

fn pids(workspace: &Workspace) -> Vec<String> {
    let pids = std::fs::read_to_string(workspace.path("pids")).unwrap_or_default();
    pids.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs Python"]
fn a_process_serves_many_games() {
    let workspace = Workspace::with_python();
    workspace.ok("run 'exec:python3 unruly.py calm' --games 50 --steps 5 --threads 1");
    assert_eq!(pids(&workspace).len(), 1);
}

#[test]
#[ignore = "needs Python"]
fn no_process_outlives_the_run() {
    for ending in [None, Some(Signal::INT), Some(Signal::KILL)] {
        // The bot ignores the end of its input, and starts a child in a session of its own.
        let workspace = Workspace::with_python();
        workspace.write_program(
            "wrapper",
            "#!/bin/sh\necho $$ >> pids\npython3 unruly.py family\nsleep 600\n",
        );
        let run = "run ./wrapper --games 2 --steps 5 --threads 1 --turn-timeout 600";
        if let Some(ending) = ending {
            workspace.write("hang", "");
            let child = workspace.start(run);
            wait_until(|| workspace.path("out/run.json").exists());
            signal(child, ending);
        } else {
            workspace.ok(run);
        }
        let all_gone = || pids(&workspace).iter().all(|pid| !Path::new("/proc").join(pid).exists());
        assert_eq!(pids(&workspace).len(), 3);
        if ending == Some(Signal::KILL) { wait_until(all_gone) } else { assert!(all_gone()) }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_flood_on_standard_error_does_not_grow_memory() {
    let workspace = Workspace::with_python();
    let child = workspace.start("run 'exec:python3 unruly.py noisy' --games 1000000 --steps 2");
    wait_until(|| workspace.saved_games("out") >= 20);
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    signal(child, Signal::INT);
    let peak_kib = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak_kib.parse::<u64>().unwrap() < 30_000, "{peak_kib} KiB after 200 MB");
}

#[test]
fn orphans_are_reaped_as_they_die() {
    let workspace = Workspace::new();
    // The supervisor is the bot's parent. Its one child is the bot, once each orphan has gone.
    let count = "wc -w < /proc/$PPID/task/$PPID/children";
    let turn = format!("(true &); until [ $({count}) = 1 ]; do sleep 0.01; done");
    workspace.write_program("bot", shell("", &turn));
    workspace.plays("./bot");
}
