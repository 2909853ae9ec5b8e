//! Compiled-in bots that panic, hang or abort. `.ci/release` repeats these on a release build.

use crate::harness::{Workspace, standing};

#[test]
fn a_panic_is_a_fault_with_a_command_that_replays_it() {
    let workspace = Workspace::with_trouble("panic");
    let ran = workspace.ok("run Trouble contest --seed 1 --games 100 --steps 50 --format json");
    let ran = ran.says(&["Trouble faulted", "step 17", "out of cheese", "unruly.rs"]);
    let results = ran.out.parse().unwrap();
    let bot = standing(&results, "Trouble");
    assert!((5..40).contains(&bot["faults"].as_u64().unwrap()));
    assert_eq!(bot["faults"], bot["faults_by_cause"]["panic"]);

    let command = ran.replay_command();
    assert!(command.contains(&format!("--game {} ", bot["first_faults"][0]["game"])), "{command}");
    workspace.ok(&format!("{command} --out game.json")).says(&["faulted at step 17"]);
    let log: serde_json::Value = workspace.read("game.json").parse().unwrap();
    let turn = log["frames"][18]["faults"][0]["player"].as_u64().unwrap() as usize;
    assert_eq!(log["frames"][17]["positions"][turn], log["frames"][50]["positions"][turn]);
}

#[test]
fn a_panic_in_new_or_in_a_drop_is_a_fault() {
    let run = "run Trouble Weakling --seed 1 --steps 50 --games 9";
    Workspace::with_trouble("panic in new").ok(run).says(&["9 of 9", "step 0", "no such luck"]);
    Workspace::with_trouble("panic in drop").ok(run).says(&["step 50", "will not leave"]);
}

#[test]
fn a_bot_that_always_faults_ends_the_work_early() {
    let workspace = Workspace::with_trouble("panic");
    for line in [
        "run Trouble:share=1",
        "compare Weakling Trouble:share=1",
        "tune Trouble:share=1",
        "duels Trouble:share=1 Weakling",
    ] {
        let ran = workspace.run(&format!("{line} --games 1000000000"));
        ran.exits(1).says(&["error: Trouble", " faulted in each of the first 10 games"]);
    }
}

#[test]
fn a_bot_that_never_returns_is_named_and_the_games_are_saved() {
    let run = "run Trouble:share=0.02 Weakling --seed 1 --games 400";
    let workspace = Workspace::with_trouble("hang");
    workspace.run(run).exits(1).says(&["Trouble has not returned from step 17", "--resume"]);
    assert!(workspace.saved_games("out") > 0);
    let workspace = workspace.setting("TROUBLE", "");
    workspace.ok("run --resume");
    workspace.ok(&format!("{run} --out whole"));
    workspace.assert_same_files("out", "whole");
}

#[test]
fn an_abort_leaves_the_saved_games_intact() {
    let run = "run Trouble:share=0.002 Weakling --seed 1 --steps 50";
    let workspace = Workspace::with_trouble("");
    workspace.ok(&format!("{run} --games 5000 --out whole"));
    workspace.ok(&format!("{run} --games 20"));
    let workspace = workspace.setting("TROUBLE", "abort");
    assert_ne!(workspace.run("run --resume --games 5000").status, Some(0));
    assert!(workspace.saved_games("out") >= 20);
    let workspace = workspace.setting("TROUBLE", "");
    workspace.ok("run --resume");
    workspace.assert_same_files("out", "whole");
}
