//! `compare`, `tune`, `duels` and `--explain`.

use serde_json::Value;

use crate::harness::{Workspace, standing};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn compare_gives_each_verdict() {
    let workspace = Workspace::new();
    let clear = workspace.json("compare Shepherd Weakling --seed 1");
    assert!(clear["verdict"] == "a" && number(&clear["games"]) <= 500.0, "{clear}");
    assert!(number(&clear["interval"][0]) > 0.0);
    let reversed = workspace.json("compare Weakling Shepherd --seed 1");
    assert_eq!(reversed["verdict"], "b");
    assert_eq!(number(&reversed["difference"]), -number(&clear["difference"]));
    let same = workspace.json("compare Player1 Player1 --seed 1");
    assert!(same["verdict"] == "equal" && same["difference"] == 0.0, "{same}");
    let capped = workspace.json("compare Player1 Player1:salt=1 --seed 1 --games 150");
    assert!(capped["verdict"] == "inconclusive" && capped["games"] == 150, "{capped}");
    let run = workspace.json("run Player1 contest --seed 1 --games 150");
    assert_eq!(capped["a"]["mean"], standing(&run, "Player1")["mean"]);
}

#[test]
fn a_bot_under_another_salt_wins_in_at_most_35_of_400_seeds() {
    let workspace = Workspace::new();
    let line =
        "compare Player1 Player1:salt=1 --against Weakling --steps 100 --games 1500 --margin 0";
    let verdicts =
        (0..400).map(|seed| workspace.json(&format!("{line} --seed {seed}"))["verdict"].clone());
    let winners = verdicts.filter(|verdict| verdict != "inconclusive").count();
    assert!(winners <= 35, "{winners}");
}

#[test]
fn the_thread_count_changes_no_answer() {
    let workspace = Workspace::new();
    for line in [
        "compare Shepherd Shepherd:push=2",
        "tune Repeller --games 3000",
        "duels contest --games 30",
    ] {
        let [one, many] =
            [1, 5].map(|n| workspace.ok(&format!("{line} --seed 2 --steps 200 --threads {n}")).out);
        assert_eq!(one, many);
    }
}

#[test]
fn tuning_rescues_a_poor_shepherd() {
    let workspace = Workspace::new();
    let tuned = workspace.json("tune Shepherd:speed=1,strength=1,luck=8 --seed 1 --games 60000");
    assert!(number(&tuned["mean"]) >= 85.0 && number(&tuned["games"]) <= 60_000.0, "{tuned}");
    let (bot, games) = (tuned["bot"].as_str().unwrap(), &tuned["test_games"]);
    let run = workspace.json(&format!("run {bot} contest --seed 1 --games {games}"));
    assert_eq!(standing(&run, "Shepherd")["mean"], tuned["mean"]);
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
fn a_duel_is_a_run_of_two() {
    let (workspace, settings) = (Workspace::new(), "--seed 1 --games 50");
    let duels = workspace.json(&format!("duels Weakling Repeller Shepherd {settings}"));
    let run = workspace.json(&format!("run Repeller Shepherd {settings}"));
    assert_eq!(duels["duels"][2]["b"]["mean"], standing(&run, "Shepherd")["mean"]);
    insta::assert_snapshot!(
        workspace.ok(&format!("duels Weakling Repeller Repeller {settings}")).out
    );
}

#[test]
fn explain_says_what_came_of_each_action() {
    let line = "play Player1 Player2 --classic --seed 32 --steps 12 --explain player1";
    insta::assert_snapshot!(Workspace::new().ok(line).out);
}
