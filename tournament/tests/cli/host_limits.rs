//! The host's own limits stop a run, and are no bot's fault.

use std::process::Command;

use crate::bots::shell;
use crate::harness::{Ran, WBW, Workspace};

/// Runs `setup`, which is a shell's line that ends where a command would follow.
fn run_after(setup: &str, workspace: &Workspace, bots: usize) -> Ran {
    let line = format!(
        "{setup} \"$0\" run {} --games 9 --steps 3 --threads 2 --start-timeout 120 --turn-timeout 60",
        "./bot ".repeat(bots)
    );
    let mut command = Command::new("sh");
    // Another user may be unable to reach the original. If this process wrote the copy, a child of
    // another test could inherit it open, and it would be too busy to run.
    assert!(Command::new("cp").arg(WBW).arg(workspace.path("wbw")).status().unwrap().success());
    command.args(["-c", &line, "./wbw"]).current_dir(workspace.path(""));
    command.env("XDG_CACHE_HOME", workspace.path(".cache")).output().unwrap().into()
}

#[track_caller]
fn assert_blames_the_host(ran: Ran, limit: &str) {
    let ran = ran.exits(1).says(&[limit]);
    assert!(!ran.err.contains("faulted") && !ran.err.contains("cannot start"), "{}", ran.err);
}

fn with_bot(start: &str, turn: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write_program("bot", shell(start, turn));
    workspace
}

#[test]
fn soft_limits_are_raised() {
    let workspace = with_bot("", "head -c 30000000 /dev/zero > big; rm -f big");
    let ran = run_after("ulimit -Sn 32; ulimit -Sf 20000;", &workspace, 1).exits(0);
    assert!(!ran.err.contains("faulted"), "{}", ran.err);
    let ran = run_after("ulimit -Sn 32;", &with_bot("", ""), 16).exits(0);
    assert!(!ran.err.contains("faulted"), "{}", ran.err);
}

#[test]
fn hard_limits_are_named() {
    assert_blames_the_host(run_after("ulimit -n 40;", &with_bot("", ""), 16), "ulimit -n");
    let writer = with_bot("", "head -c 30000000 /dev/zero > big");
    assert_blames_the_host(run_after("ulimit -f 20000;", &writer, 1), "ulimit -f");
    let thinker = with_bot("while :; do :; done", "");
    assert_blames_the_host(run_after("ulimit -t 2;", &thinker, 1), "ulimit -t");
}

#[test]
fn a_status_alone_is_not_believed() {
    for status in [152, 153] {
        let workspace = with_bot(&format!("exit {status}"), "");
        run_after("ulimit -t 3600; ulimit -f 20000;", &workspace, 1)
            .exits(2)
            .says(&["cannot start"]);
    }
}

#[test]
#[ignore = "needs user namespaces"]
fn a_lack_of_processes_is_named() {
    // The limit does not bind root, and counts all of a user's processes in one namespace.
    let apart = match rustix::process::getuid().is_root() {
        true => "chmod 777 .; setpriv --reuid 54321 --regid 54321 --clear-groups",
        false => "unshare --user",
    };
    let setup = format!("{apart} prlimit --nproc=30");
    assert_blames_the_host(run_after(&setup, &with_bot("", ""), 16), "ulimit -u");
    let starter = with_bot("", "for _ in $(seq 30); do sleep 60 & done");
    assert_blames_the_host(run_after(&setup, &starter, 1), "ulimit -u");
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_full_disk_is_named() {
    let workspace = with_bot("", "head -c 9000000 /dev/zero > small/big");
    let setup =
        "mkdir small; TMPDIR=$PWD/small bwrap --dev-bind / / --size 4194304 --tmpfs $PWD/small";
    assert_blames_the_host(run_after(setup, &workspace, 1), "disk space");
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_sandbox_that_fails_to_start_is_named() {
    let workspace = with_bot("", "");
    let once = "#!/bin/sh\ncase $1 in --version | --help) ;; *)\n\
        [ -e \"$0.used\" ] && echo 'bwrap: no namespace' >&2 && exit 1\n: > \"$0.used\"; esac";
    let real = which::which("bwrap").unwrap();
    workspace.write_program("bin/bwrap", format!("{once}\nexec {} \"$@\"\n", real.display()));
    let path = format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    assert_blames_the_host(
        workspace.setting("PATH", &path).run("run ./bot --sandbox"),
        "no namespace",
    );
}
