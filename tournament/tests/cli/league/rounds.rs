//! Playing and publishing rounds.

use std::fs;

use rustix::process::Signal;
use serde_json::Value;

use super::support::{KIT, STARTER, by_path, doing, league_of, plain, playing};
use crate::harness::{Workspace, signal, standing, wait_until};

const ROUND: &str = "league spring --steps 40 --games 60";

#[test]
#[ignore = "needs Python, Node, Java and bubblewrap"]
fn a_league_of_mixed_languages_lives_through_three_rounds() {
    let workspace =
        Workspace::new().setting("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    let enter =
        |file: &str, source: &str| workspace.write(&format!("spring/entries/{file}"), source);
    let alice = KIT.replace("Starter", "Alice");
    enter("alice.py", &alice);
    enter("bob.js", &include_str!("../../../kits/javascript/starter.js").replace("Starter", "Bob"));
    enter(
        "Carol.java",
        &include_str!("../../../kits/java/Starter.java").replace("Starter", "Carol"),
    );
    enter("dave.rs", &STARTER.replace("Starter", "Dave"));
    enter("erin/main.py", &doing("Ignored", "assert game['seed'] % 4 or turn['step'] < 9, 'ouch'"));
    enter("erin/bot.toml", "run = \"python3 main.py\"\nname = \"Erin\"\nauthor = \"<e|n>\"");
    enter("Broken.java", "public class Broken extends balloon.Player { oops }");
    workspace.write("spring/league.toml", "title = \"Spring *cup*\"\ngame_budget = 60");
    let first = workspace.json(ROUND);
    assert!(first["round"] == 1 && first["table"] == 8 && first["limits"]["sandbox_mib"] == 1024);
    assert_eq!(first["standings"].as_array().unwrap().len(), 12, "{}", first["set_aside"]);
    let reason = by_path(&first, "set_aside", "Broken.java")["reason"].as_str().unwrap();
    assert!(reason.starts_with("it does not compile:\nentries/Broken.java:1: "), "{reason}");

    // A revision under another name, a removal, and two newcomers who want names that are taken.
    enter("alice.py", &alice.replace("Alice", "Alicia").replace("(3, 2, 5)", "(4, 2, 4)"));
    fs::remove_file(workspace.path("spring/entries/bob.js")).unwrap();
    enter("a_thief.py", &plain("alice"));
    enter("b_thief.py", &plain("BOB"));
    enter("c_thief.py", &plain("Weakling"));
    let second = workspace.json(ROUND);
    let named = ["alice.py", "a_thief.py", "b_thief.py", "c_thief.py", "dave.rs"].map(|file| {
        let entry = by_path(&second, "entries", file);
        format!("{} {}", entry["name"].as_str().unwrap(), entry["version"])
    });
    assert_eq!(named, ["Alice 2", "alice_2 1", "BOB_2 1", "Weakling_2 1", "Dave 1"]);
    let post = workspace.read("spring/post.md");
    assert!(
        [
            "Spring \\*cup\\*: round 2",
            "| new | BOB\\_2 |",
            "Erin by \\<e\\|n\\>",
            ": it does not build: an error at line 1"
        ]
        .iter()
        .all(|it| post.contains(it)),
        "{post}"
    );

    let long = "league spring --steps 40 --games 600 --seed 9876543210987654321";
    let child = workspace.start(long);
    wait_until(|| workspace.path("spring/rounds/003/run.json").exists());
    signal(child, Signal::KILL);
    fs::remove_file(workspace.path("spring/entries/dave.rs")).unwrap();
    workspace.refuses(ROUND, &["round 3 is unfinished"]);
    fs::rename(workspace.path("spring"), workspace.path("moved")).unwrap();
    let third = workspace.json(&long.replace("spring", "moved"));
    assert!(
        third["round"] == 3
            && third["games"] == 600
            && standing(&third, "Dave")["games"].as_u64() > Some(0)
    );

    workspace.refuses("run --resume --out moved/rounds/001", &["a league's round"]);
    let replayed = workspace.ok("play --run moved/rounds/001 --game 0");
    let warnings = replayed.err.lines().filter(|line| line.starts_with("warning:"));
    // Erin may fault in this game. Any other warning is about the replay.
    assert_eq!(warnings.filter(|line| !line.contains("Erin")).count(), 0, "{}", replayed.err);
    assert_eq!(workspace.read("log.out"), workspace.read("moved/rounds/001/log.out"));
    let site = workspace.files("moved/site");
    let here = workspace.path("").to_string_lossy().into_owned();
    assert!(site.contains_key("index.html") && site.contains_key("bot-bob.html"));
    assert!(
        site.values()
            .all(|page| !String::from_utf8_lossy(page).contains(here.trim_end_matches('/')))
    );
    assert!(workspace.read("moved/site/bot-erin.html").contains("AssertionError at line"));
}

#[test]
#[ignore = "needs Python"]
fn no_entry_that_passes_check_in_can_stop_a_round() {
    let workspace = Workspace::new();
    let quits = "import os\nif os.path.exists('rounds'): os._exit(4)\nSPEED, STRENGTH";
    workspace.write(
        "spring/entries/quits.py",
        plain("Quits").replace("SPEED, STRENGTH, LUCK =", &format!("{quits}, LUCK =")),
    );
    workspace.write("spring/entries/steady.py", plain("Steady"));
    workspace.write("spring/entries/bot.toml", "run = \"python3 steady.py\"");
    let line = "league spring --no-sandbox --steps 20 --games 24 --threads 1";
    workspace.ok(&format!("{line} --shard 1/2"));
    let ran = workspace.ok(&format!("{line} --format json"));
    let round: Value = ran.out.parse().unwrap();
    assert_eq!(standing(&round, "Quits")["faults"], standing(&round, "Quits")["games"]);
    assert!(by_path(&round, "set_aside", "bot.toml").is_object());
    assert!(ran.replay_command().starts_with(" play --run spring/rounds/001"), "{}", ran.err);
}

#[test]
#[ignore = "needs Python"]
fn a_round_with_chance_that_is_drawn_once_is_not_promised_to_repeat() {
    let workspace = Workspace::new();
    let moody = doing("Moody", "return {'move': [MOOD, 0]}")
        .replace("def act(", "MOOD = __import__('random').random()\ndef act(");
    workspace.write("spring/entries/moody.py", moody);
    // One process plays the whole round, so only the check-in can tell.
    let round = workspace.json("league spring --no-sandbox --steps 20 --games 4 --threads 1");
    assert_eq!(by_path(&round, "entries", "moody.py")["ignores_seed"], true);
    assert_eq!(round["reproducible"], false);
}

#[test]
fn a_published_seed_is_not_used_again() {
    let workspace = league_of(&[]);
    workspace.ok("league lg --seed 7");
    workspace.refuses("league lg --seed 7", &["round 1 has published the seed 7"]);
    workspace.ok("league lg --undo");
    workspace.refuses("league lg --seed 7", &["round 1 has published the seed 7"]);
    assert_eq!(workspace.json("league lg --seed 8")["round"], 1);
}

#[test]
#[ignore = "needs Python"]
fn an_edited_copy_never_plays() {
    let workspace = league_of(&[("a.py", &plain("A"))]);
    let first = workspace.json("league lg");
    let copy = format!("lg/{}", first["entries"][0]["source"].as_str().unwrap());
    let edited = doing("A", "return {'move': [99, 0]}");
    workspace.write(&copy, &edited);
    let second = workspace.json("league lg");
    assert_eq!(playing(&second), ["a A 1"]);
    assert_eq!(standing(&second, "A")["discarded"]["too_fast"], 0);
    assert_eq!(workspace.read(&copy), plain("A"));
    assert_eq!(workspace.read(&copy.replace("/entries", "-edited/entries")), edited);

    workspace.ok("league lg --open 2");
    workspace.write(&copy, &edited);
    workspace.refuses("league lg --shard 1/2", &[&copy, "has changed", "--undo"]);
}
