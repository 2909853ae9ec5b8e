//! What a run prints.

use std::process::Stdio;

use serde_json::Value;

use crate::harness::{Ran, Workspace, standing};

#[test]
fn each_format_looks_as_it_should() {
    let workspace = Workspace::new();
    let run = "run Weakling weakling Shepherd:push=5 Player1 --seed 1 --games 50";
    let printed =
        ["table", "markdown", "csv"].map(|it| workspace.ok(&format!("{run} --format {it}")).out);
    assert!(printed[0].lines().all(|line| line.chars().count() <= 100));
    // Windows needs no quotes there.
    let printed = printed.join("\n----\n").replace(" Shepherd:push=5", " 'Shepherd:push=5'");
    insta::assert_snapshot!(printed);
}

#[test]
fn the_figures_are_those_of_the_games() {
    let workspace = Workspace::new();
    let results = workspace
        .json("run Weakling Repeller Hydrophobe --seed 3 --games 40 --steps 30 --logs all");
    let games: Vec<_> = (0..40)
        .map(|game| {
            let log: Value = workspace.read(&format!("out/games/{game:06}.json")).parse().unwrap();
            let names = log["players"].as_array().unwrap();
            let turn = names.iter().position(|it| it["name"] == "Repeller").unwrap();
            let scores: Vec<f64> =
                serde_json::from_value(log["frames"][30]["scores"].clone()).unwrap();
            let top = scores.iter().filter(|&&it| scores.iter().all(|&other| it >= other)).count();
            let won = scores.iter().all(|&other| scores[turn] >= other);
            (scores[turn], turn, if won { 1.0 / top as f64 } else { 0.0 })
        })
        .collect();
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let score = mean(games.iter().map(|game| game.0).collect());
    let variance = mean(games.iter().map(|game| (game.0 - score).powi(2)).collect()) * 40.0 / 39.0;
    let bot = standing(&results, "Repeller");
    let count = |key: &str| bot[key].as_f64().unwrap();
    for (reported, expected) in [
        (&bot["mean"], score),
        (&bot["mean"], (3.0 * count("credits") - 4.0 * count("splashes")) / 40.0),
        (&bot["interval"][1], score + 2.022691 * (variance / 40.0).sqrt()),
        (&bot["win_share"], mean(games.iter().map(|game| game.2).collect())),
        (
            &bot["mean_by_turn"][2],
            mean(games.iter().filter(|it| it.1 == 2).map(|it| it.0).collect()),
        ),
    ] {
        assert!((reported.as_f64().unwrap() - expected).abs() < 1e-6, "{reported} {expected}");
    }
    let best = games.iter().position(|game| games.iter().all(|other| game.0 >= other.0));
    assert_eq!(bot["best"]["game"], best.unwrap());
}

#[test]
fn one_game_has_no_interval_and_separates_nobody() {
    let results = Workspace::new().json("run Shepherd Weakling --games 1");
    assert_eq!(results["standings"][0]["interval"], Value::Null);
    assert_eq!(results["standings"][0]["rank"], serde_json::json!([1, 2]));
}

#[test]
fn illegal_actions_and_stalled_play_are_warned_of() {
    let workspace = Workspace::new();
    workspace
        .ok("run Player2 contest --games 5 --seed 1")
        .says(&["Player2's actions were illegal"]);
    workspace
        .ok(&format!("run {} --games 20 --seed 1", "Shepherd ".repeat(8)))
        .says(&["play stalls"]);
    assert!(!workspace.ok("run --games 20 --seed 1").err.contains("warning"));
    assert!(!workspace.ok("run --games 20 --steps 3 --seed 1").err.contains("warning"));
}

#[test]
fn the_default_line_up_stays_whatever_bots_are_added() {
    let workspace = Workspace::new();
    let names = |list: &Value, is_wanted: fn(&&Value) -> bool| {
        Value::from_iter(
            list.as_array().unwrap().iter().filter(is_wanted).map(|it| it["name"].clone()),
        )
    };
    let expected = Value::from([&wbw_players::CONTEST[..], &["Shepherd", "Champion"]].concat());
    assert_eq!(names(&workspace.json("run --games 1")["bots"], |_| true), expected);
    assert_eq!(names(&workspace.json("bots"), |it| it["plays_by_default"] == true), expected);
    assert!(workspace.ok("bots").out.contains("stand-ins"));
}

#[test]
fn a_closed_pipe_is_quiet_and_loses_no_file() {
    let workspace = Workspace::new();
    let lines = ["run --games 2 --seed 1", "play --seed 1 --explain Weakling", "convert log.out -"];
    for line in lines.into_iter().chain(["bots", "completions bash", "--help"]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let child = workspace.command(line).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).err, "", "{line}");
    }
    assert!(workspace.path("out/results.json").exists());
    assert_eq!(workspace.read("log.out").lines().count(), 1001);
}
