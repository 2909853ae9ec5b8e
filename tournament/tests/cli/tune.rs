//! `tune`: what it finds, and how it spends games and time.

use std::time::Duration;

use wbw::{Event, Stop, Tuning, roster};

use crate::harness::{Workspace, number, standing};

#[test]
fn tuning_rescues_a_poor_shepherd() {
    let workspace = Workspace::new();
    let tuned = workspace.json("tune Shepherd:speed=1,strength=1,luck=8 --seed 1 --games 60000");
    assert!(
        number(&tuned["bots"][0]["mean"]) >= 85.0 && number(&tuned["games"]) <= 60_000.0,
        "{tuned}"
    );
    let bot = tuned["bot"].as_str().unwrap();
    let games = &tuned["test_games"];
    let run = workspace.json(&format!("run {bot} contest --seed 1 --games {games}"));
    assert_eq!(standing(&run, "Shepherd")["mean"], tuned["bots"][0]["mean"]);
}

#[test]
fn tuning_holds_values_and_needs_no_parameters() {
    let tuned = Workspace::new()
        .json("tune Hydrophobe:speed=0.5 --hold luck --seed 1 --games 2000 --steps 100");
    assert!(
        !tuned["bot"].as_str().unwrap().contains("luck") && tuned["improved"] == true,
        "{tuned}"
    );
}

#[test]
fn tuning_on_a_mixture_beats_tuning_on_the_seven_there() {
    let workspace = Workspace::new();
    let mixture = "--field contest --field 'Shepherd Hydrophobe' --field 'Weakling Weakling'";
    let [broad, narrow] = [mixture, ""].map(|fields| {
        workspace.json(&format!("tune Repeller {fields} --seed 1 --games 20000 --steps 300"))["bot"]
            .clone()
    });
    assert_eq!(
        workspace.json(&format!("compare Broad={broad} {narrow} {mixture} --seed 2 --steps 300"))["winner"],
        "Broad"
    );
}

#[test]
fn tune_says_when_a_value_ends_at_an_edge() {
    // Under the balloon is where a bot of no luck does the most harm to itself.
    let line = "tune Weakling:luck=0.1,gap=9 --hold speed,strength,luck --against Shepherd --seed 1 --games 6000 --steps 200";
    Workspace::new().ok(line).says(&["gap ended at the edge of its range, 10"]);
}

#[test]
fn the_text_has_one_form() {
    let workspace = Workspace::new();
    let flags = ["", "--objective wins --field contest --field 'Shepherd Repeller'"];
    let texts = flags.map(|flags| {
        workspace.ok(&format!("tune Weakling --games 4000 --seed 1 --steps 300 {flags}")).out
    });
    insta::assert_snapshot!(texts.join("\n----\n"));
}

#[test]
fn the_thread_count_changes_no_answer() {
    Workspace::new().assert_same_on_any_threads("tune Repeller --games 3000");
}

#[test]
fn a_time_ends_a_search_that_its_games_would_not() {
    let workspace = Workspace::new();
    let tuned = workspace.json("tune Weakling --time 0.5 --games 1000000000");
    assert!(tuned["partial"] == false && number(&tuned["games"]) < 1e8, "{tuned}");
    workspace.ok(&format!("run {} --games 1", tuned["bot"]));
    let hurried = workspace.ok("tune Champion --time 1ms --steps 100000").says(&["raise --time"]);
    assert!(hurried.out.ends_with("still the start:\n\nChampion\n"), "{}", hurried.out);
    workspace.refuses("tune Weakling --time soon", &["--time", "10m"]);
}

#[test]
fn games_end_a_search_that_its_time_would_not() {
    let workspace = Workspace::new();
    let line = "tune Weakling --games 1000 --steps 50 --seed 1";
    assert_eq!(workspace.json(&format!("{line} --time 24h")), workspace.json(line));
}

#[test]
fn a_stop_in_the_first_generation_or_before_it_gives_the_best_so_far() {
    for (games, is_start) in [(0, true), (100, false)] {
        let stop = Stop::new();
        let tuning = Tuning::new(roster(), "Repeller").games(1_000_000_000).stop(stop.clone());
        let tuning = tuning.seed(1).time(Duration::from_secs(86_400)).on_event(move |event| {
            if matches!(event, Event::Progress { played, .. } if played >= games) {
                stop.stop();
            }
        });
        let tuned = tuning.run().unwrap();
        assert!(tuned.partial && tuned.test.is_none(), "{tuned:?}");
        assert_eq!(tuned.bot == "Repeller", is_start, "{tuned:?}");
    }
}
