//! The same seed gives the same bytes: as the original controller, and on any thread count.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::harness::Workspace;

const PUBLISHED: &str = "play Player1 Player2 --classic --seed 188323591438840 --out ours.json";

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn frames(workspace: &Workspace, log: &str) -> Vec<Value> {
    workspace.read(log).parse::<Value>().unwrap()["frames"].as_array().unwrap().clone()
}

#[test]
fn classic_seed_32_is_the_original_controllers_log() {
    let workspace = Workspace::new();
    workspace.ok("play Player1 Player2 --classic --seed 32");
    let original = "4d575ade2ce42329356a1269b37bec442aa4af2e2a5c71cc46b329c3fc2f2349";
    assert_eq!(sha256(&workspace.read("log.out")), original);
}

#[test]
fn the_published_2015_game_ends_as_it_did() {
    let workspace = Workspace::new();
    workspace.ok(PUBLISHED);
    let last = frames(&workspace, "ours.json").pop().unwrap();
    assert_eq!(last["scores"], json!([2, -65]));
    assert_eq!(last["balloon"], json!([5.705302255607522, 32.344451014582425, 8.47723070557054]));
}

#[test]
#[ignore = "needs the original's logs, in the folder that WBW_REFERENCE names"]
fn reference_logs_match_in_every_bit() {
    let workspace = Workspace::new();
    let folder = std::env::var("WBW_REFERENCE").unwrap();
    workspace.ok(PUBLISHED);
    workspace.ok(&format!("convert '{folder}/logs/published-2015.out' theirs.json"));
    let state =
        |frame: &Value| ["positions", "scores", "balloon"].map(|key| frame[key].to_string());
    let [ours, theirs] = ["ours.json", "theirs.json"]
        .map(|log| frames(&workspace, log).iter().map(state).collect::<Vec<_>>());
    assert!(ours.len() == 1001 && ours == theirs);
    workspace.refuses(
        &format!("convert '{folder}/logs/decimal-commas.out' x"),
        &["line 2", "decimal commas"],
    );
}

/// A change here breaks every stored seed. `INSTA_UPDATE=always cargo test` writes the file anew.
#[test]
fn golden_games_pin_the_default_dice() {
    let games = [
        "contest --seed 0",
        "contest --seed 1",
        "contest --seed 0 --game 1",
        "Shepherd contest --seed 18446744073709551615 --game 999999999",
        "Player1 Player1 Player1:salt=7 --seed 2015",
        "Champion Shepherd contest --seed 2026",
        "Veteran Champion Shepherd contest --seed 2026",
        "Veteran Champion --seed 2026",
    ];
    let golden = games.map(|game| {
        let workspace = Workspace::new();
        workspace.ok(&format!("play {game} --out log.json"));
        let last = frames(&workspace, "log.json").pop().unwrap();
        let hash = sha256(&workspace.read("log.json"));
        format!("{game}\n  scores {} balloon {}\n  {hash}", last["scores"], last["balloon"])
    });
    insta::assert_snapshot!(golden.join("\n"));
}

#[test]
fn the_thread_count_changes_no_byte() {
    let workspace = Workspace::new();
    let printed = [1, 2, 8].map(|threads| {
        workspace.ok(&format!(
            "run Player1 contest --seed 5 --games 500 --logs 3 --threads {threads} --out {threads}"
        ))
        .out
    });
    assert!(printed[0] == printed[1] && printed[0] == printed[2]);
    workspace.assert_same_files("1", "2");
    workspace.assert_same_files("1", "8");
}

#[test]
fn play_gives_any_game_of_a_run_in_either_format() {
    let workspace = Workspace::new();
    workspace.ok("run Player1 contest --seed 9 --games 8 --steps 200 --logs all");
    workspace.ok("play Player1 contest --seed 9 --steps 200 --game 7");
    assert!(workspace.read("log.out") == workspace.read("out/games/000007.out"));
    let replayed = workspace.ok("play --run out --game 7 --out game.json");
    assert!(!replayed.err.contains("warning"), "{}", replayed.err);
    assert!(workspace.read("game.json") == workspace.read("out/games/000007.json"));
    assert!(workspace.read("out/log.json") == workspace.read("out/games/000000.json"));
    assert!(workspace.ok("convert game.json -").out == workspace.read("log.out"));
    workspace.ok("convert game.json copy.json");
    assert!(workspace.read("copy.json") == workspace.read("game.json"));
}

#[test]
fn a_fresh_seed_is_printed_and_stored() {
    let workspace = Workspace::new();
    let first = workspace.ok("run contest --games 3 --format json");
    let seed = first.out.parse::<Value>().unwrap()["seed"].as_str().unwrap().to_owned();
    assert_eq!(first.says(&[&seed]).out, workspace.read("out/results.json"));
    workspace.ok(&format!("run contest --games 3 --seed {seed} --out again"));
    workspace.assert_same_files("out", "again");
}
