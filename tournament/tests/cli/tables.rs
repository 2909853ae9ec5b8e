//! `--table`: games that seat only some of the field.

use serde_json::Value;

use crate::harness::{Workspace, standing};

const FIELD: &str =
    "contest Shepherd Weakling:gap=1 Repeller:gap=2 Player1 --table 4 --seed 5 --steps 100";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn threads_shards_and_extending_give_the_same_bytes() {
    let workspace = Workspace::new();
    workspace.ok(&format!("run {FIELD} --games 500 --logs 30 --threads 1 --out whole"));
    workspace.ok(&format!("run {FIELD} --games 77 --logs 3 --threads 5 --out grown"));
    workspace.refuses("run --resume --out grown --table 5", &["another --table"]);
    workspace.ok("run --resume --games 500 --logs 30 --out grown");
    workspace.assert_same_files("whole", "grown");
    for part in 1..=3 {
        workspace.ok(&format!("run {FIELD} --games 500 --logs 30 --shard {part}/3 --out s{part}"));
    }
    workspace.ok("merge s3 s1 s2 --out merged");
    workspace.assert_same_files("whole", "merged");

    assert!(!workspace.ok("play --run whole --game 29").err.contains("warning"));
    assert_eq!(workspace.read("log.out"), workspace.read("whole/games/000029.out"));
    let results: Value = workspace.read("whole/results.json").parse().unwrap();
    workspace.ok(&format!(
        "{} --out again",
        results["command"].as_str().unwrap().strip_prefix("wbw").unwrap()
    ));
    assert_eq!(workspace.read("again/results.json"), workspace.read("whole/results.json"));
}

#[test]
fn the_figures_count_the_games_that_a_bot_played() {
    let workspace = Workspace::new();
    let results = workspace.json(&format!("run {FIELD} --games 301 --per-game games.csv"));
    let csv = workspace.read("games.csv");
    let rows: Vec<Vec<&str>> = csv.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let score = |game: &[Vec<&str>], name| {
        game.iter().find(|row| row[1] == name).map(|row| row[2].parse::<f64>().unwrap())
    };
    let own: Vec<f64> = rows.chunks(4).filter_map(|game| score(game, "Shepherd")).collect();
    let shared: Vec<_> = rows
        .chunks(4)
        .filter_map(|game| score(game, "Shepherd").zip(score(game, "Weakling")))
        .collect();

    let standings = results["standings"].as_array().unwrap();
    let bot = standing(&results, "Shepherd");
    let rival = standings.iter().position(|it| it["name"] == "Weakling").unwrap();
    assert!(results["table"] == 4 && rows.len() == 4 * 301 && bot["games"] == own.len());
    assert!(standings.iter().all(|bot| bot["games"] == 109 || bot["games"] == 110));
    assert_eq!(number(&bot["mean"]), own.iter().sum::<f64>() / own.len() as f64);
    assert_eq!(bot["met"][rival], shared.len());
    assert_eq!(bot["beat"][rival], shared.iter().filter(|(mine, theirs)| mine > theirs).count());
    let wins: f64 =
        standings.iter().map(|bot| number(&bot["win_share"]) * number(&bot["games"])).sum();
    assert!((wins - 301.0).abs() < 1e-9);
}

#[test]
fn a_bot_that_gives_points_away_is_listed() {
    let feeder = "Feeder=Weakling:speed=9,luck=0.01,gap=0";
    let line = format!("run {feeder} contest Weakling:gap=2 --table 5 --seed 1 --games 3000");
    let results = Workspace::new().json(&line);
    let effects = results["influence"].as_array().unwrap();
    let help = effects.iter().find(|it| it["of"] == "Feeder" && it["on"] == "Repeller").unwrap();
    assert!(
        0.0 < number(&help["interval"][0])
            && number(&help["interval"][0]) < number(&help["points"]),
        "{help}"
    );
}

#[test]
fn thirteen_copies_are_told_apart_in_at_most_15_of_200_seeds() {
    let wrong = (0..200).filter(|&seed| {
        let copies = wbw::Tournament::new(wbw::roster(), ["Repeller"; 13]);
        let results = copies.table(8).games(400).steps(100).seed(seed).run().unwrap();
        !results.influence.is_empty() || results.standings.iter().any(|bot| bot.rank != [1, 13])
    });
    assert!(wrong.count() <= 15);
}

#[test]
fn only_a_big_field_without_tables_gets_the_hint() {
    let workspace = Workspace::new();
    let crowd = "run contest contest contest --games 1 --steps 1";
    workspace.ok(crowd).says(&["--table 8"]);
    assert!(!workspace.ok(&format!("{crowd} --table 21")).err.contains("--table"));
    // Most bots have had no game yet.
    assert_eq!(workspace.json(&format!("{crowd} --table 2"))["standings"][2]["games"], 0);
}

#[test]
fn a_bot_that_faults_in_its_own_first_ten_games_ends_the_run() {
    let ran = Workspace::with_trouble("panic")
        .run("run Trouble:share=1 contest --table 2 --games 1000000000");
    ran.exits(1).says(&["each of the first 10 games", "--table 2"]);
}
