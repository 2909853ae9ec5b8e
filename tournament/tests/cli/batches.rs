//! Protocol 2 and the runner's batches: batching never changes a result.

use std::collections::BTreeMap;

use crate::harness::{Workspace, standing};

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("batched.py", include_str!("../bots/batched.py"));
    workspace.write("plain.py", include_str!("../bots/plain.py"));
    workspace
}

fn batched(kind: &str, most: u32) -> String {
    format!("'exec:python3 batched.py {kind} {most}'")
}

#[test]
#[ignore = "needs Python"]
fn a_score_that_was_told_stands_though_the_bot_then_quits() {
    let workspace = workspace();
    let bot = batched("quit", 8);
    let results = workspace.json(&format!("run {bot} contest --seed 4 --games 60 --steps 100"));
    let told = workspace.read("told");
    // Of a game's lines the first comes last here, and so stays.
    let first: BTreeMap<_, _> = told.lines().rev().map(|it| it.split_once(' ').unwrap()).collect();
    let sum: f64 = first.values().map(|score| score.parse::<f64>().unwrap()).sum();
    assert!(first.len() == 60 && told.lines().count() > 80, "{told}");
    assert_eq!(standing(&results, "Batched")["mean"], sum / 60.0);
}

#[test]
#[ignore = "needs Python"]
fn both_protocols_share_sampled_tables_and_their_logs() {
    let workspace = workspace();
    let run = |most: u32, threads: u32| {
        let bot = batched("exit", most);
        let flags = "--table 3 --seed 2 --games 200 --steps 20 --logs all";
        workspace
            .json(&format!("run {bot} plain.py contest {flags} --threads {threads} --out {most}"))
    };
    assert_eq!(run(1, 1)["standings"], run(64, 2)["standings"]);
    workspace.assert_same_files("1/games", "64/games");
}

#[test]
#[ignore = "needs Python"]
fn one_process_plays_games_of_different_sizes_and_parameters() {
    let workspace = workspace();
    workspace.write("bot/bot.toml", "run = \"python3 ../batched.py calm 1000\"");
    let fields = "--field Weakling --field 'Repeller KeepAway' --seed 1 --steps 50";
    let compared = workspace.json(&format!("compare bot bot:share=0.5 {fields} --games 40"));
    let run = workspace.json("run bot:share=0.5 Repeller KeepAway --seed 1 --steps 50 --games 40");
    assert_eq!(compared["bots"][1]["by_field"][1], standing(&run, "Batched")["mean"]);
    let tuned = workspace.json(&format!("tune bot {fields} --games 2000"));
    let best = tuned["bot"].as_str().unwrap();
    let replayed = workspace.json(&format!("run {best} Weakling --games 1 --steps 1"));
    let share = replayed["bots"][0]["parameters"]["share"].as_f64().unwrap();
    assert_eq!(replayed["bots"][0]["bot"], best);
    assert!(share != 0.1 && best.ends_with(&format!(",share={share}")), "{tuned}");
    workspace.refuses("run bot:share=2", &["from 0 to 1"]);
    workspace.refuses("tune plain.py", &["protocol 1", "nothing to tune"]);
}

#[test]
#[ignore = "needs Python"]
fn a_scratch_folder_that_cannot_be_used_is_named() {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    let workspace = workspace().setting(variable, "no/such/folder");
    let bot = batched("calm", 1000);
    let ran = workspace.run(&format!("run {bot} --games 600 --steps 2000 --threads 1"));
    assert_ne!(ran.says(&["no/such/folder", &format!("Set {variable}")]).status, Some(0));
}
