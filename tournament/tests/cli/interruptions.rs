//! Ctrl-C, `kill -9` and a failing disk lose nothing.

use std::process::Command;

use rustix::process::Signal;

use crate::harness::{HANG_UP, Ran, WBW, Workspace, signal, wait_until};

#[test]
fn a_run_stopped_twice_ends_with_the_bytes_of_an_unbroken_one() {
    let workspace = Workspace::new();
    // Long enough that each stop comes well before the end, on one thread of any machine.
    let run = "run contest --seed 6 --games 60000 --logs 5";
    let child = workspace.start(&format!("{run} --threads 1"));
    wait_until(|| workspace.path("out/games/000002.json").exists());
    let stopped = signal(child, Signal::INT).exits(130).says(&["partial", "--resume"]);
    assert!(
        stopped.out.contains("(partial)") && stopped.out.contains("Weakling"),
        "{}",
        stopped.out
    );
    assert!(!workspace.path("out/results.json").exists());
    workspace.ok("play --run out --game 1");
    assert!(workspace.read("log.out") == workspace.read("out/games/000001.out"));

    let before = workspace.saved_games("out");
    let child = workspace.start("run --resume --threads 1");
    wait_until(|| workspace.saved_games("out") > before);
    assert_eq!(signal(child, Signal::KILL).status, None);

    let resumed = workspace.ok("run --resume --threads 3").out;
    assert_eq!(resumed, workspace.ok(&format!("{run} --out whole")).out);
    workspace.assert_same_files("out", "whole");
}

#[test]
fn ctrl_c_does_not_wait_for_a_hung_bot() {
    let workspace = Workspace::with_trouble("hang");
    // With this limit, only Ctrl-C can end the run.
    let child = workspace
        .start("run Trouble:share=0.02 Weakling --seed 1 --turn-timeout 3600 --format json");
    wait_until(|| workspace.saved_games("out") > 0);
    let results: serde_json::Value = signal(child, Signal::INT).exits(130).out.parse().unwrap();
    assert_eq!(results["partial"], true);
    assert_eq!(results["games"], workspace.saved_games("out"));
}

#[test]
fn a_write_that_fails_leaves_no_broken_file() {
    let workspace = Workspace::new();
    let run = "run contest --seed 6 --games 200 --logs 3";
    // A cap on the size of files fails a write part-way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 200; exec \"$0\" {run}");
    let capped =
        Command::new("sh").args(["-c", &script, WBW]).current_dir(workspace.path("")).output();
    Ran::from(capped.unwrap()).exits(1).says(&["cannot write", "Free some space", "--resume"]);
    assert_eq!(workspace.files("out").into_keys().collect::<Vec<_>>(), [".wbw-lock", "run.json"]);
    workspace.ok("run --resume");
    workspace.ok(&format!("{run} --out whole"));
    workspace.assert_same_files("out", "whole");
}

#[test]
fn rows_past_the_last_save_are_written_once() {
    let workspace = Workspace::new();
    let run = "run contest --seed 6 --steps 200 --threads 1";
    let child = workspace.start(&format!("{run} --games 1000000000 --per-game killed.csv"));
    wait_until(|| workspace.saved_games("out") > 0);
    signal(child, Signal::KILL);
    workspace.write("killed.csv", workspace.read("killed.csv") + "half a row");
    let games = workspace.saved_games("out") + 100;
    workspace.ok(&format!("run --resume --games {games}"));
    workspace.ok(&format!("{run} --games {games} --per-game whole.csv"));
    assert!(workspace.read("killed.csv") == workspace.read("whole.csv"));
}

#[test]
fn sigterm_and_sighup_save_and_print_as_ctrl_c_does() {
    for ending in [Signal::TERM, HANG_UP] {
        let workspace = Workspace::new();
        let child = workspace.start("run contest --games 1000000000 --threads 1 --format json");
        wait_until(|| workspace.saved_games("out") > 0);
        let results: serde_json::Value =
            signal(child, ending).exits(130).says(&["--resume"]).out.parse().unwrap();
        assert!(results["partial"] == true && results["games"] == workspace.saved_games("out"));
    }
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let workspace = Workspace::new();
    let script =
        "trap '' HUP; exec \"$0\" run contest --games 1000000000 --threads 1 > /dev/null 2>&1";
    let child = Command::new("sh")
        .args(["-c", script, WBW])
        .current_dir(workspace.path(""))
        .spawn()
        .unwrap();
    wait_until(|| workspace.saved_games("out") > 0);
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), Signal::HUP).unwrap();
    for _ in 0..2 {
        let before = workspace.saved_games("out");
        wait_until(|| workspace.saved_games("out") > before);
    }
    signal(child, Signal::INT).exits(130);
}
