//! What is shown is the game that counted, and a bot whose games do not repeat is named.

use std::fs;

use serde_json::Value;

use crate::bots::kit_bot;
use crate::harness::{Workspace, standing};

const RUN: &str = "run wild.py steady.py Weakling Repeller --seed 1 --steps 60";

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    let wander = "if os.urandom(1)[0] < 80: return view.flee()";
    workspace.write("wild.py", kit_bot("Wild", "", wander));
    workspace.write("steady.py", kit_bot("Steady", "", "view.note('steady note')"));
    workspace
}

/// Plays each bot's best and worst game with no program at hand.
fn assert_shows_what_counted(workspace: &Workspace, folder: &str) {
    let elsewhere = Workspace::new();
    workspace.files(folder).iter().for_each(|(name, bytes)| elsewhere.write(name, bytes));
    ["wild.py", "steady.py"].iter().for_each(|it| fs::remove_file(workspace.path(it)).unwrap());
    let results: Value = elsewhere.read("results.json").parse().unwrap();
    for bot in results["standings"].as_array().unwrap() {
        assert_eq!(bot["repeats"], bot["name"] != "Wild");
        for extreme in [&bot["best"], &bot["worst"]] {
            let game = &extreme["game"];
            let ran = elsewhere.ok(&format!("play --run . --game {game} --out g.json --force"));
            let row = ran.out.lines().find(|row| row.starts_with(bot["name"].as_str().unwrap()));
            assert_eq!(
                row.unwrap().split_whitespace().nth(1),
                Some(&*extreme["score"].to_string())
            );
            assert!(
                !ran.err.contains("warning") && elsewhere.read("g.json").contains("steady note")
            );
            let page = elsewhere.read("report.html");
            assert!(*game == 0 || page.contains(&format!("game-{game}-data")), "game {game}");
        }
    }
    assert!(elsewhere.files("actions").len() <= 9);
}

#[test]
#[ignore = "needs Python"]
fn the_games_that_counted_outlast_a_resume() {
    let workspace = workspace();
    workspace
        .ok(&format!("{RUN} --games 30"))
        .says(&["Wild plays the same game in different ways"]);
    workspace.ok("run --resume --games 60");
    assert_shows_what_counted(&workspace, "out");
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_faults_in_every_game_is_still_tested_for_chance() {
    let workspace = workspace();
    let crash = "assert view.step < 50";
    let wander = "return view.flee() if os.urandom(1)[0] < 80 else view.chase(2)";
    workspace.write("wild.py", kit_bot("Wild", "", &format!("{crash}; {wander}")));
    workspace.write("steady.py", kit_bot("Steady", "", crash));
    let results = workspace.json(&format!("{RUN} --games 6"));
    for (name, repeats) in [("Wild", false), ("Steady", true)] {
        let bot = standing(&results, name);
        assert_eq!((&bot["faults"], &bot["repeats"]), (&6.into(), &repeats.into()));
    }
}

#[test]
#[ignore = "needs Python"]
fn the_games_that_counted_outlast_a_merge() {
    let workspace = workspace();
    for part in 1..=2 {
        workspace.ok(&format!("{RUN} --games 60 --shard {part}/2 --out p{part}"));
    }
    workspace.ok("merge p1 p2");
    assert_shows_what_counted(&workspace, "out");
}

#[test]
#[ignore = "needs Python"]
fn the_kept_actions_are_the_same_bytes_however_the_run_was_played() {
    let workspace = workspace();
    let run = "run steady.py steady.py contest --table 4 --seed 1 --steps 30";
    workspace.ok(&format!("{run} --games 90 --threads 1 --out whole"));
    workspace.ok(&format!("{run} --games 20 --out resumed"));
    workspace.ok("run --resume --games 90 --out resumed");
    for part in 1..=3 {
        workspace.ok(&format!("{run} --games 90 --shard {part}/3 --out p{part}"));
    }
    workspace.ok("merge p1 p2 p3 --out merged");
    workspace.assert_same_files("whole", "resumed");
    workspace.assert_same_files("whole", "merged");
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_carries_state_from_game_to_game_is_named() {
    let workspace = workspace();
    let turn = "turns.append(0)\n        if len(turns) > 600: return view.flee()";
    workspace.write("wild.py", kit_bot("Wild", "turns = []", turn));
    for threads in [1, 2] {
        let results = workspace.json(&format!("{RUN} --games 60 --threads {threads}"));
        let repeats = |name| &standing(&results, name)["repeats"];
        assert_eq!(["Wild", "Steady", "Weakling"].map(repeats), [false, true, true]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_damaged_action_log_is_named() {
    let workspace = workspace();
    workspace.ok("run steady.py Weakling --seed 1 --steps 30 --games 5");
    let whole = fs::read(workspace.path("out/actions/000000.bin")).unwrap();
    for length in [30, whole.len() - 1] {
        workspace.write("out/actions/000000.bin", &whole[..length]);
        workspace.refuses("play --run out", &["000000.bin is damaged"]);
        workspace.ok("run --resume").says(&["000000.bin is damaged"]);
        workspace.ok("play --run out --force");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_lost_action_log_comes_back_if_the_bots_repeat() {
    let workspace = workspace();
    workspace.ok("run steady.py Weakling --seed 1 --steps 30 --games 20");
    let before = workspace.files("out");
    fs::remove_dir_all(workspace.path("out/actions")).unwrap();
    workspace.ok("run --resume");
    assert!(workspace.files("out") == before);
}

#[test]
#[ignore = "needs Python"]
fn a_kept_game_says_that_its_bot_was_edited_or_deleted() {
    let workspace = workspace();
    workspace.write("team/main.py", kit_bot("Team", "", "view.note('old note')"));
    workspace.write("team/bot.toml", "run = 'python3 main.py'");
    workspace.ok("run steady.py team Weakling --no-sandbox --seed 1 --steps 9 --games 300");
    assert!(!workspace.ok("play --run out").err.contains("warning"));

    for (file, entry) in [("team/main.py", "team"), ("steady.py", "steady.py")] {
        workspace.write(file, workspace.read(file).replace(" note'", " and new note'"));
        let ran = workspace.ok("play --run out --explain Team");
        let ran = ran.says(&[&format!("{entry} has changed since the run")]);
        assert!(ran.out.contains("old note"));
        let afresh = ran.err.lines().find_map(|line| line.split_once("afresh: ")).unwrap().1;
        let afresh = &afresh[afresh.find(" play ").unwrap()..];
        assert!(workspace.ok(&format!("{afresh} --explain Team")).out.contains("old and new note"));
    }

    fs::remove_file(workspace.path("steady.py")).unwrap();
    workspace.ok("play --run out --explain Steady").says(&["steady.py is gone"]);
    let is_kept = |game: &u64| workspace.path(&format!("out/actions/{game:06}.bin")).exists();
    let other = (0..).find(|game| !is_kept(game)).unwrap();
    let ran = workspace.run(&format!("play --run out --game {other}")).exits(2);
    assert!(!ran.says(&["steady.py"]).err.contains("not made here"));
}

#[test]
#[ignore = "needs Python"]
fn a_kept_game_has_the_notes_of_the_turn_that_crashed() {
    let workspace = Workspace::new();
    let turn = "view.note(f'at {view.step}'); assert view.step < 4 or view.seed % 2";
    workspace.write("noter.py", kit_bot("Noter", "", turn));
    let results = workspace.json("run noter.py Weakling --games 20 --steps 10 --seed 1");
    for fault in standing(&results, "Noter")["first_faults"].as_array().unwrap() {
        let ran =
            workspace.ok(&format!("play --run out --game {} --out g.json --force", fault["game"]));
        assert!(workspace.read("g.json").contains("at 4") && !ran.err.contains("stop at step"));
    }
}

#[test]
#[ignore = "needs Python"]
fn the_notes_of_a_bot_that_does_not_repeat_are_real_or_say_where_they_stop() {
    let workspace = workspace();
    let turn = "view.note('wild note')
        if view.step >= 5: return wbw.move(int.from_bytes(os.urandom(6), 'big') / 2**48, 0)";
    workspace.write("wild.py", kit_bot("Wild", "", turn));
    workspace.ok(&format!("{RUN} --games 60"));
    let notice = "Wild's notes and drawings stop at step 5";
    assert!(workspace.read("out/report.html").contains(notice));
    for name in workspace.files("out/actions").keys() {
        let game: u64 = name.trim_end_matches(".bin").parse().unwrap();
        let ran = workspace.ok(&format!("play --run out --game {game} --out g.json --force"));
        let log = workspace.read("g.json");
        let notes = ["wild note", "steady note"].map(|note| log.matches(note).count());
        assert_eq!(notes, [if game == 0 { 60 } else { 5 }, 60]);
        assert_eq!([ran.err.contains(notice), log.contains(notice)], [game > 0; 2]);
        assert!(!ran.err.contains("Steady's"));
    }
}
