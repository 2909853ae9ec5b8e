//! Nothing of value is overwritten unasked, and a stored run goes on only as itself.

use crate::harness::{Ran, Workspace, wait_until};

#[test]
fn the_last_run_moves_aside_and_other_files_stay() {
    let workspace = Workspace::new();
    workspace.write("out/games/20150301.json", "mine");
    workspace.ok("run contest --seed 1 --games 3 --logs 3");
    workspace.ok("run contest --seed 2 --games 3 --logs 1");
    let second = workspace.read("out/results.json");
    workspace.ok("run contest --seed 3 --games 3");
    assert_eq!(workspace.read("out/previous/results.json"), second);
    assert_eq!(workspace.files("out/previous/games").len(), 2);
    assert_eq!(workspace.files("out/games").into_keys().collect::<Vec<_>>(), ["20150301.json"]);
}

#[test]
fn unfinished_work_outlasts_any_number_of_later_runs() {
    let workspace = Workspace::new();
    let mut endless =
        workspace.start("run contest --seed 1 --steps 5 --games 1000000000 --threads 1");
    wait_until(|| workspace.saved_games("out") > 0);
    endless.kill().and_then(|()| endless.wait()).unwrap();
    let saved = workspace.saved_games("out");
    workspace.ok("run contest --seed 2 --games 4 --shard 1/2");
    workspace.ok("run contest --seed 2 --games 4 --shard 2/2").says(&["--out out/unfinished-1"]);
    (0..4).for_each(|_| drop(workspace.ok("run contest --games 1")));
    assert_eq!(workspace.saved_games("out/unfinished-1"), saved);
    assert_eq!(workspace.json("merge out/unfinished-2 out/unfinished-3 --out whole")["games"], 4);
    assert!(!workspace.path("out/unfinished-4").exists());
}

#[test]
fn only_a_league_changes_its_round() {
    let workspace = Workspace::new();
    workspace.write("lg/entries/.keep", "");
    workspace.ok("league lg --games 4 --steps 5 --no-sandbox");
    workspace.ok("run contest --seed 1 --games 2 --shard 1/1 --out shard");
    let before = workspace.files("lg");
    for line in [
        "run --resume --games 9 --out lg/rounds/001",
        "run --force --out lg/rounds/001",
        "run --force --out lg/nowhere/../rounds/001",
        "run --out lg/rounds/001/shards/1",
        "merge shard --force --out lg/rounds/001",
        "run --force --per-game lg/rounds/001/results.json",
        "play --force --out lg/rounds/001/log.out",
    ] {
        workspace.refuses(line, &["only `league` may change"]);
    }
    assert!(workspace.files("lg") == before);
}

#[test]
fn a_named_result_needs_force() {
    let workspace = Workspace::new();
    let lines = [
        "run --games 2 --out r",
        "play --out g.json",
        "convert g.json g.out",
        "view g.out --out g.html",
        "new Mine --lang python",
    ];
    for line in lines {
        workspace.ok(line);
        let before = workspace.files("");
        workspace.refuses(line, &["exists", "--force"]);
        assert!(workspace.files("") == before);
        workspace.ok(&format!("{line} --force"));
    }
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let workspace = Workspace::new();
    let mut first = workspace.start("run contest --games 1000000000 --threads 1");
    wait_until(|| workspace.path("out/run.json").exists());
    let lines = ["run", "run --resume --games 1", "run --out out --force"];
    let others = lines.map(|line| workspace.run(line));
    first.kill().unwrap();
    let said = Ran::from(first.wait_with_output().unwrap()).err;
    assert!(!said.contains("error"), "{said}");
    others.into_iter().for_each(|ran| drop(ran.exits(2).says(&["another run is using out"])));
}

#[test]
fn a_finished_run_extends_to_the_bytes_of_a_longer_one() {
    let workspace = Workspace::new();
    workspace.ok("run contest --seed 4 --steps 100 --games 300 --logs 25 --out whole");
    workspace.ok("run contest --seed 4 --steps 100 --games 20 --logs 2 --out grown");
    std::fs::remove_file(workspace.path("grown/games/000001.out")).unwrap();
    workspace.write("grown/log.json", "{\"cut");
    workspace.ok("run --resume --games 300 --logs 25 --out grown");
    workspace.assert_same_files("whole", "grown");
}

#[test]
fn resuming_refuses_other_settings_and_other_bots() {
    let workspace = Workspace::with_trouble("");
    workspace.ok("run Trouble Weakling --seed 4 --games 20");
    let before = workspace.files("out");
    for (more, part) in [
        ("--seed 5", "the run has --seed 4"),
        ("--steps 10", "the run has --steps 1000"),
        ("--games 10", "fewer --games than the 20"),
        ("--shard 1/2", "not sharded"),
        ("--turn-timeout 5", "time limits"),
        ("Trouble", "number of bots"),
        ("Trouble Repeller", "Repeller is in the place of Weakling"),
        ("Trouble:speed=2 Weakling", "stats 2/3/4, not 3/3/4"),
        ("Trouble Weakling:gap=1", "other parameters"),
    ] {
        workspace.refuses(&format!("run --resume {more}"), &[part]);
    }
    let workspace = workspace.setting("TROUBLE", "other code");
    workspace.refuses("run --resume --games 40", &["bots have changed", "game 0"]);
    assert!(workspace.files("out") == before);
    for game in [0, 13] {
        workspace.ok(&format!("play --run out --game {game}")).says(&["scores no longer match"]);
    }
    workspace.refuses("play --run out --game 20", &["has 20 games"]);
}

#[test]
fn a_damaged_or_newer_run_is_refused() {
    let workspace = Workspace::new();
    workspace.ok("run contest --seed 4 --games 20");
    let run = workspace.read("out/run.json");
    let results = workspace.read("out/results.json");
    workspace.write("out/results.json", results.replace("\"version\": 1", "\"version\": 2"));
    workspace.refuses("play --run out", &["version 2", "newer wbw"]);
    for (text, part) in [
        (run.replace("\"version\":4", "\"version\":99"), "newer wbw"),
        (run.replace("\"sum\":-", "\"sum\":"), "checksum"),
        (run[..500].to_owned(), "damaged"),
        (results, "not a run's run.json"),
    ] {
        workspace.write("out/run.json", text);
        workspace.refuses("run --resume", &[part]);
    }
}
