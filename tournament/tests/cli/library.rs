//! The contests as a Rust program runs them.

use std::sync::{Arc, Mutex};

use serde_json::json;
use wbw::{
    Comparison, Contest, Duels, ErrorKind, Event, LogFormat, Merge, Shard, SingleGame, Stop,
    Tournament, Tuning, roster,
};

use crate::harness::{WBW, Workspace, package_file};

/// A listener that uses the token once this many games are played.
fn stop_after(games: u64, stop: &Stop) -> impl Fn(Event) + use<> {
    let stop = stop.clone();
    move |event| {
        if matches!(event, Event::Progress { played, .. } if played >= games) {
            stop.stop();
        }
    }
}

#[test]
fn each_contest_gives_what_its_command_prints() {
    let workspace = Workspace::new();
    let flags = "--seed 4 --games 200 --steps 50";
    fn short<Options>(contest: Contest<Options>) -> Contest<Options> {
        contest.seed(4).games(200).steps(50)
    }
    let two = ["Shepherd", "Weakling:gap=1"];
    for (answer, line) in [
        (
            json!(short(Tournament::new(roster(), ["contest"]).table(3)).run().unwrap()),
            "run contest --table 3",
        ),
        (
            json!(short(Comparison::new(roster(), two)).run().unwrap()),
            "compare Shepherd Weakling:gap=1",
        ),
        (json!(short(Duels::new(roster(), two)).run().unwrap()), "duels Shepherd Weakling:gap=1"),
        (
            json!(short(Tuning::new(roster(), "Repeller").hold("luck")).run().unwrap()),
            "tune Repeller --hold luck",
        ),
    ] {
        assert_eq!(answer, workspace.json(&format!("{line} {flags}")));
    }
}

#[test]
fn a_stopped_tournament_resumes_to_the_files_of_the_command() {
    let workspace = Workspace::new();
    let stop = Stop::new();
    let tournament = Tournament::new(roster(), ["contest"])
        .seed(1)
        .steps(5)
        .threads(1)
        .out(workspace.path("ours"));
    let endless =
        tournament.clone().games(1_000_000_000).stop(stop.clone()).on_event(stop_after(1, &stop));
    let partial = endless.run().unwrap();
    assert!(partial.partial && partial.games > 0 && !workspace.path("ours/results.json").exists());
    assert_eq!(tournament.run().unwrap_err().kind(), ErrorKind::Input);
    let games = partial.games + 10;
    assert!(!tournament.games(games).resume(true).run().unwrap().partial);
    workspace.ok(&format!("run contest --seed 1 --steps 5 --games {games}"));
    workspace.assert_same_files("ours", "out");
}

#[test]
fn shards_logs_rows_and_single_games_are_those_of_the_commands() {
    let workspace = Workspace::new();
    let tournament = Tournament::new(roster(), ["contest"]).seed(1).games(9).steps(20);
    let tournament = tournament.logs(5).log_format(LogFormat::Json);
    assert_eq!(tournament.run().unwrap_err().kind(), ErrorKind::Input, "logs need a folder");
    let folders = [1, 2].map(|part| {
        let folder = workspace.path(&format!("s{part}"));
        let shard = tournament.clone().shard(Shard { part, of: 2 });
        shard.out(&folder).per_game(folder.join("rows.csv")).run().unwrap();
        folder
    });
    let merge = Merge::new(folders, workspace.path("ours"));
    assert_eq!(merge.per_game(workspace.path("ours/rows.csv")).run().unwrap().games, 9);
    workspace.ok(
        "run contest --seed 1 --games 9 --steps 20 --logs 5 --log-format json --per-game out/rows.csv",
    );
    workspace.assert_same_files("ours", "out");
    let game = SingleGame::of_run(roster(), workspace.path("ours")).game(4).run().unwrap();
    assert_eq!(game.log, workspace.read("out/games/000004.json"));
    let no_shard = tournament.out(workspace.path("none")).shard(Shard { part: 0, of: 2 });
    assert_eq!(no_shard.run().unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn long_work_that_is_stopped_gives_its_best_answer_so_far() {
    fn stopped<Options>(contest: Contest<Options>, after: u64) -> Contest<Options> {
        let stop = Stop::new();
        contest.seed(1).steps(20).stop(stop.clone()).on_event(stop_after(after, &stop))
    }
    let comparison = Comparison::new(roster(), ["Player1", "Player1:salt=1"]).margin(0.0);
    let compared = stopped(comparison.games(1 << 29), 2).run().unwrap();
    assert!(compared.partial && compared.games > 0);
    let duelled = stopped(Duels::new(roster(), ["contest"]).games(1 << 29), 21).run().unwrap();
    assert!(duelled.partial && duelled.games > 0);
    let tuning = Tuning::new(roster(), "Repeller").games(10_000_000);
    let tuned = stopped(tuning, 100_000).run().unwrap();
    assert!(
        tuned.partial && tuned.test.is_none() && tuned.bot.starts_with("Repeller:"),
        "{tuned:?}"
    );
}

#[test]
fn errors_have_kinds_and_warnings_are_events() {
    let kind = |tournament: Tournament| tournament.run().unwrap_err().kind();
    let seven = Tournament::new(roster(), ["contest"]);
    assert_eq!(kind(Tournament::new(roster(), ["Nobody"])), ErrorKind::Input);
    assert!(
        [seven.clone().games(0), seven.clone().steps(0), seven.clone().table(1)].map(kind)
            == [ErrorKind::Input; 3]
    );
    let stop = Stop::new();
    stop.stop();
    assert_eq!(kind(seven.clone().games(1 << 29).steps(100_000).stop(stop)), ErrorKind::Stopped);

    let heard = Arc::new(Mutex::new(Vec::new()));
    let collected = Arc::clone(&heard);
    let results =
        seven.games(9).on_event(move |event| collected.lock().unwrap().push(event)).run().unwrap();
    let heard = heard.lock().unwrap();
    assert!(matches!(&heard[0], Event::Note(text) if text.contains(&results.seed.to_string())));
    assert!(matches!(heard.last(), Some(Event::Progress { played: 9, most: 9, .. })));
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_never_calls_main_can_seat_a_python_bot() {
    let workspace = Workspace::new();
    let bot = package_file("kits/python/starter.py");
    let example = std::path::Path::new(WBW).with_file_name("examples/library");
    let output = std::process::Command::new(example)
        .arg(&bot)
        .env("XDG_CACHE_HOME", workspace.path(".cache"))
        .output();
    let ran = crate::harness::Ran::from(output.unwrap()).exits(0);
    let results = workspace.json(&format!("run '{}' contest --games 200 --seed 1", bot.display()));
    let mean = crate::harness::standing(&results, "Starter")["mean"].as_f64().unwrap();
    assert!(
        ran.err.is_empty() && ran.out.contains(&format!("Starter       {mean:>8.2}")),
        "{}{}",
        ran.out,
        ran.err
    );
}
