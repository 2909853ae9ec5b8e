//! The contests as a Rust program runs them.

use std::sync::{Arc, Mutex};

use wbw::{Comparison, Duels, ErrorKind, Event, Stop, Tournament, Tuning, roster};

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
    let (workspace, flags) = (Workspace::new(), "--seed 4 --games 200 --steps 50");
    macro_rules! answer {
        ($contest:expr) => {
            serde_json::to_value($contest.seed(4).games(200).steps(50).run().unwrap()).unwrap()
        };
    }
    let two = ["Shepherd", "Weakling:gap=1"];
    for (answer, line) in [
        (answer!(Tournament::new(roster(), ["contest"]).table(3)), "run contest --table 3"),
        (answer!(Comparison::new(roster(), two)), "compare Shepherd Weakling:gap=1"),
        (answer!(Duels::new(roster(), two)), "duels Shepherd Weakling:gap=1"),
        (answer!(Tuning::new(roster(), "Repeller").hold("luck")), "tune Repeller --hold luck"),
    ] {
        assert_eq!(answer, workspace.json(&format!("{line} {flags}")));
    }
}

#[test]
fn a_stopped_tournament_resumes_to_the_files_of_the_command() {
    let (workspace, stop) = (Workspace::new(), Stop::new());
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
fn long_work_that_is_stopped_gives_its_best_answer_so_far() {
    macro_rules! stopped {
        ($contest:expr, $games:expr) => {{
            let stop = Stop::new();
            $contest
                .seed(1)
                .steps(20)
                .stop(stop.clone())
                .on_event(stop_after($games, &stop))
                .run()
                .unwrap()
        }};
    }
    let compared = stopped!(
        Comparison::new(roster(), ["Player1", "Player1:salt=1"]).margin(0.0).games(1 << 29),
        2
    );
    assert!(compared.partial && compared.games > 0);
    let duelled = stopped!(Duels::new(roster(), ["contest"]).games(1 << 29), 21);
    assert!(duelled.partial && duelled.games > 0);
    let tuned = stopped!(Tuning::new(roster(), "Repeller").games(10_000_000), 100_000);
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
    let ear = Arc::clone(&heard);
    let results =
        seven.games(9).on_event(move |event| ear.lock().unwrap().push(event)).run().unwrap();
    let heard = heard.lock().unwrap();
    assert!(matches!(&heard[0], Event::Note(text) if text.contains(&results.seed.to_string())));
    assert!(matches!(heard.last(), Some(Event::Progress { played: 9, most: 9, .. })));
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_never_calls_main_can_seat_a_python_bot() {
    let (workspace, bot) = (Workspace::new(), package_file("kits/python/starter.py"));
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
