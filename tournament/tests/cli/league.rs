//! A contest over several rounds.

use std::fs;

use rustix::process::Signal;
use serde_json::Value;

use crate::harness::{Workspace, signal, standing, wait_until};

const STARTER: &str = include_str!("../../kits/rust/starter.rs");
const KIT: &str = include_str!("../../kits/python/starter.py");
const ROUND: &str = "league spring --steps 40 --games 60";

fn plain(name: &str) -> String {
    include_str!("../bots/plain.py").replace("Starter", name)
}

/// A bot that does this at each turn before it acts.
fn doing(name: &str, deed: &str) -> String {
    plain(name).replace("    me, balloon =", &format!("    {deed}\n    me, balloon ="))
}

fn by_path<'a>(round: &'a Value, list: &str, file: &str) -> &'a Value {
    let found =
        round[list].as_array().unwrap().iter().find(|it| it["path"] == format!("entries/{file}"));
    found.unwrap_or_else(|| panic!("no {file} in {}", round[list]))
}

#[test]
#[ignore = "needs Python, Node, Java and bubblewrap"]
fn a_league_of_mixed_languages_lives_through_three_rounds() {
    let workspace =
        Workspace::new().setting("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    let enter =
        |file: &str, source: &str| workspace.write(&format!("spring/entries/{file}"), source);
    let alice = KIT.replace("Starter", "Alice");
    enter("alice.py", &alice);
    enter("bob.js", &include_str!("../../kits/javascript/starter.js").replace("Starter", "Bob"));
    enter("Carol.java", &include_str!("../../kits/java/Starter.java").replace("Starter", "Carol"));
    enter("dave.rs", &STARTER.replace("Starter", "Dave"));
    enter("erin/main.py", &doing("Ignored", "assert game['seed'] % 4 or turn['step'] < 9, 'ouch'"));
    enter("erin/bot.toml", "run = \"python3 main.py\"\nname = \"Erin\"\nauthor = \"<e|n>\"");
    enter("Broken.java", "public class Broken extends balloon.Player { oops }");
    workspace.write("spring/league.toml", "title = \"Spring *cup*\"\ngame_budget = 60");
    let first = workspace.json(ROUND);
    assert!(first["round"] == 1 && first["table"] == 8 && first["limits"]["sandbox_mib"] == 1024);
    assert_eq!(first["standings"].as_array().unwrap().len(), 12, "{}", first["set_aside"]);
    let reason = by_path(&first, "set_aside", "Broken.java")["reason"].as_str().unwrap();
    assert!(reason.starts_with("entries/Broken.java does not compile"), "{reason}");

    // A revision under another name, a removal, and two newcomers who want names that are taken.
    enter("alice.py", &alice.replace("Alice", "Alicia").replace("(3, 2, 5)", "(4, 2, 4)"));
    fs::remove_file(workspace.path("spring/entries/bob.js")).unwrap();
    enter("a_thief.py", &plain("alice"));
    enter("b_thief.py", &plain("Bob"));
    enter("c_thief.py", &plain("Weakling"));
    let second = workspace.json(ROUND);
    let named = ["alice.py", "a_thief.py", "b_thief.py", "c_thief.py", "dave.rs"].map(|file| {
        let entry = by_path(&second, "entries", file);
        format!("{} {}", entry["name"].as_str().unwrap(), entry["version"])
    });
    assert_eq!(named, ["Alice 2", "alice_2 1", "Bob_2 1", "Weakling_2 1", "Dave 1"]);
    let post = workspace.read("spring/post.md");
    assert!(
        [
            "Spring \\*cup\\*: round 2",
            "| new | Bob\\_2 |",
            "Erin by \\<e\\|n\\>",
            "- entries/Broken.java"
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

    assert_eq!(
        workspace.json("run --resume --out moved/rounds/001")["standings"],
        first["standings"]
    );
    assert!(!workspace.ok("play --run moved/rounds/001 --game 0").err.contains("no longer match"));
    assert_eq!(workspace.read("log.out"), workspace.read("moved/rounds/001/log.out"));
    let (site, here) =
        (workspace.files("moved/site"), workspace.path("").to_string_lossy().into_owned());
    assert!(site.contains_key("index.html") && site.contains_key("bot-bob.html"));
    assert!(
        site.values()
            .all(|page| !String::from_utf8_lossy(page).contains(here.trim_end_matches('/')))
    );
    assert!(workspace.read("moved/site/bot-erin.html").contains("AssertionError: ouch"));
}

#[test]
#[ignore = "needs Python"]
fn check_in_gives_each_reason_and_writes_nothing() {
    let workspace = Workspace::new();
    for (file, source) in [
        ("good.py", plain("Good")),
        ("wild.py", doing("Wild", "return {'move': [__import__('random').random(), 0]}")),
        ("dead.py", "import no_such_module".into()),
        ("faulty.py", doing("Faulty", "1 / 0")),
        ("greedy.py", plain("Greedy").replace("3.0, 2.0, 5.0", "5.0, 5.0, 5.0")),
        ("slow.py", doing("Slow", "__import__('time').sleep(0.1)")),
        (
            "sleepy.py",
            KIT.replace(
                "    def act(",
                "    def __init__(self):\n        __import__('time').sleep(0.8)\n    def act(",
            ),
        ),
        ("nosy.rs", format!("const A: &str = include_str!(\"../league.toml\");\n{STARTER}")),
        ("mod.rs", STARTER.into()),
        ("notes.docx", "?".into()),
    ] {
        workspace.write(&format!("spring/entries/{file}"), source);
    }
    workspace.write("spring/league.toml", "\u{feff}sandbox = false\r\ngame_budget = 0.5\r\n");
    let before = workspace.files("spring");
    let checked = workspace.json("league spring --check --steps 20");
    for (file, reason) in [
        ("dead.py", "no_such_module"),
        ("faulty.py", "ZeroDivisionError"),
        ("greedy.py", "add up to 15"),
        ("slow.py", "over the time budget of 0.5 s"),
        ("sleepy.py", "over the time budget"),
        ("nosy.rs", "outside its folder"),
        ("mod.rs", "another name"),
        ("notes.docx", ""),
    ] {
        let given = &by_path(&checked, "set_aside", file)["reason"];
        assert!(given.as_str().unwrap().contains(reason), "{given}");
    }
    assert_eq!(
        ["good.py", "wild.py"].map(|it| by_path(&checked, "entries", it)["ignores_seed"] == true),
        [false, true]
    );
    assert!(workspace.files("spring") == before);
    assert!(
        workspace.ok("league --check spring/entries/good.py --no-sandbox").out.contains("plays")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_sharded_round_and_a_round_killed_at_any_point_end_as_a_plain_one() {
    let workspace = Workspace::new();
    let round = |league: &str| {
        workspace.write(&format!("{league}/entries/a.py"), plain("A"));
        workspace.write(&format!("{league}/entries/b.py"), plain("B"));
        format!("league {league} --no-sandbox --steps 20 --games 40 --seed 5")
    };
    workspace.ok(&round("plain"));
    let same = |league: &str| {
        let read = |league: &str, file: &str| workspace.read(&format!("{league}/{file}"));
        assert_eq!(
            read(league, "rounds/001/results.json"),
            read("plain", "rounds/001/results.json")
        );
        assert_eq!(workspace.files(&format!("{league}/site")).len(), 10);
        assert!(!workspace.path(&format!("{league}/rounds/002")).exists());
    };
    let sharded = round("sharded");
    let shards = [1, 3].map(|part| workspace.start(&format!("{sharded} --shard {part}/3")));
    assert!(shards.map(|shard| shard.wait_with_output().unwrap().status.success()) == [true; 2]);
    workspace.refuses(&format!("{sharded} --shard 1/2"), &["in 3 shards"]);
    workspace.ok(&sharded).says(&["Shard 2/3 is unfinished"]);
    same("sharded");

    for (index, sign) in [
        "sources",
        "rounds/001/round.json",
        "rounds/001/run.json",
        "rounds/001/results.json",
        "post.md",
    ]
    .iter()
    .enumerate()
    {
        let (league, line) = (format!("k{index}"), round(&format!("k{index}")));
        let child = workspace.start(&line);
        wait_until(|| workspace.path(&format!("{league}/{sign}")).exists());
        signal(child, Signal::KILL);
        let record = fs::read_to_string(workspace.path(&format!("{league}/rounds/001/round.json")));
        if !record.is_ok_and(|it| it.contains("\"published\": true")) {
            workspace.ok(&line);
        }
        same(&league);
    }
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
fn a_wrong_league_is_refused_with_the_fix() {
    let workspace = Workspace::new();
    workspace.refuses("league spring", &["spring/entries", "make it"]);
    fs::create_dir_all(workspace.path("spring/entries")).unwrap();
    for (rules, parts) in [
        ("titel = \"x\"", &["league.toml", "titel", "title"][..]),
        ("turn_timeout = \"1s\"", &["number of seconds"]),
        ("games = 0", &["league.toml", "games must be from 1"]),
        ("house = [\"Weaklng\"]", &["`house`", "Did you mean Weakling?"]),
        ("house = []", &["takes two bots"]),
        ("version = 2", &["newer wbw"]),
    ] {
        workspace.write("spring/league.toml", rules);
        workspace.refuses("league spring --no-sandbox --seed 1", parts);
    }
    workspace.write("spring/league.toml", "");
    workspace.write("spring/post.md", "MINE");
    workspace.refuses("league spring --no-sandbox", &["post.md exists"]);
    fs::remove_file(workspace.path("spring/post.md")).unwrap();
    workspace.setting("PATH", "").refuses("league spring", &["cannot be enforced", "--no-sandbox"]);
}
