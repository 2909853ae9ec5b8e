//! Trying the entries before a round.

use std::fs;

use serde_json::Value;

use super::support::{KIT, RULES, STARTER, by_path, doing, league_of, plain, playing};
use crate::harness::Workspace;

#[test]
#[ignore = "needs Python"]
fn a_reason_does_not_repeat_its_path() {
    let workspace = league_of(&[("typo.py", "x = = 1")]);
    workspace
        .run("league lg --check --no-sandbox")
        .says(&["typo.py is set aside: it cannot start"]);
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
    workspace.write("spring/league.toml", "\u{feff}table = 8\r\ngame_budget = 0.5\r\n");
    let before = workspace.files("spring");
    let checked =
        workspace.run("league spring --check --no-sandbox --steps 20 --format json").exits(1);
    let checked: Value = checked.out.parse().unwrap();
    for (file, reason) in [
        ("dead.py", "no_such_module"),
        ("faulty.py", "ZeroDivisionError"),
        ("greedy.py", "add up to 15"),
        ("slow.py", "time budget of 0.5 s"),
        ("sleepy.py", "time budget"),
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
fn the_check_and_the_round_see_the_same_empty_folders() {
    let manifest = "build = \"cp main.py bin/bot.py\"\nrun = \"python3 bin/bot.py\"";
    let workspace = league_of(&[("team/main.py", &plain("Team")), ("team/bot.toml", manifest)]);
    let bin = workspace.path("lg/entries/team/bin");
    workspace.run("league lg --check --no-sandbox").exits(1);
    assert!(playing(&workspace.json("league lg")).is_empty());
    fs::create_dir(&bin).unwrap();
    workspace.ok("league lg --check --no-sandbox");
    assert_eq!(playing(&workspace.json("league lg")), ["team Team 1"]);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn no_folder_chooses_to_be_checked_outside_the_sandbox() {
    let workspace = league_of(&[]);
    let escape =
        format!("try: open({:?}, 'w')\n    except OSError: pass", workspace.path("escaped"));
    workspace.write("lg/entries/inner.py", doing("Inner", &escape));
    workspace.write("mine.py", plain("Mine"));
    workspace.ok("league --check lg").says(&["--no-sandbox"]);
    workspace.ok("league lg --try mine.py");
    assert!(!workspace.path("escaped").exists());
    workspace.ok("league --check lg --no-sandbox");
    assert!(workspace.path("escaped").exists());

    workspace.write("lg/main.py", plain("Outer"));
    workspace.write("lg/bot.toml", "run = \"python3 main.py\"");
    assert_eq!(playing(&workspace.json("league --check lg --steps 5")), ["lg Outer 1"]);
}

#[test]
#[ignore = "needs Python"]
fn a_late_bot_is_told_the_key_of_the_rules_and_no_flag() {
    let workspace = league_of(&[("late.py", &doing("Late", "__import__('time').sleep(5)"))]);
    workspace.write("lg/league.toml", RULES.replace("turn_timeout = 30", "turn_timeout = 0.02"));
    let round = workspace.json("league lg");
    let reason = by_path(&round, "set_aside", "late.py")["reason"].as_str().unwrap();
    assert!(reason.contains("turn_timeout in league.toml"), "{reason}");
}

#[test]
fn one_entry_gets_the_verdict_and_the_code_that_a_round_gives_it() {
    let entries =
        [("two/a.py", KIT), ("two/b.py", KIT), ("answer.md", "No code."), ("gem.rb", "puts 1")];
    let workspace = league_of(&entries);
    let round = workspace.json("league lg");
    entries.iter().for_each(|(name, text)| workspace.write(name, text));
    for name in ["two", "answer.md", "gem.rb"] {
        let ran = workspace.run(&format!("league --check {name} --no-sandbox --format json"));
        let checked: Value = ran.exits(1).out.parse().unwrap();
        let verdict = |entry: &Value| ["code", "reason"].map(|key| entry[key].to_string());
        let alone = verdict(&checked["set_aside"][0]);
        assert_eq!(alone, verdict(by_path(&round, "set_aside", name)));
        assert!(!alone[1].contains("exec:"), "a league takes no command: {}", alone[1]);
    }
}

#[test]
fn one_entry_is_checked_under_the_rules_of_its_league() {
    let workspace = league_of(&[("a.py", &plain("A"))]);
    workspace.write("lg/league.toml", "turn_timeout = 0");
    workspace.refuses("league --check lg/entries/a.py --no-sandbox", &["turn_timeout"]);
}

#[test]
#[ignore = "needs Python"]
fn no_file_is_kept_that_github_would_refuse() {
    let workspace = league_of(&[
        ("team/main.py", &plain("Team")),
        ("team/bot.toml", "run = \"python3 main.py\""),
    ]);
    let weights = fs::File::create(workspace.path("lg/entries/team/weights.bin")).unwrap();
    weights.set_len((100 << 20) + 1).unwrap();
    let round = workspace.json("league lg");
    let reason = by_path(&round, "set_aside", "team")["reason"].as_str().unwrap();
    assert!(reason.contains("more than 100 MiB in entries/team/weights.bin"), "{reason}");
    assert!(!workspace.path("lg/sources").exists());
}

#[test]
#[ignore = "needs Python"]
fn the_check_shows_what_it_saw_with_problems_first() {
    let shaky = doing("Twin", "assert game['seed'] % 3 or turn['step'] < 3, 'ouch'");
    let workspace = league_of(&[
        ("a.py", &plain("Twin")),
        ("b.py", &shaky),
        ("c.py", &doing("Twin", "return {'move': [99, 0]}")),
        ("d.py", "x = = 1"),
        ("e.docx", "?"),
    ]);
    let ran = workspace.run("league lg --check --no-sandbox").exits(1);
    let ran = ran.says(&["Checking in 5 entries", "AssertionError: ouch", "2 of 5 submissions"]);
    let rows: Vec<&str> = ran.out.lines().skip(1).collect();
    let reasons = ["SyntaxError", "it is not a .rs", "of 3 trial games", "100% of its actions"];
    assert!(rows.iter().zip(reasons).all(|(row, reason)| row.contains(reason)), "{}", ran.out);
    assert!(ran.err.rfind("warning:") < ran.err.find("but plays as"), "{}", ran.err);
}

#[test]
#[ignore = "needs Python"]
fn a_version_that_played_under_the_same_rules_only_has_to_start() {
    let workspace = league_of(&[]);
    let count = format!("open({:?}, 'a').write('.')", workspace.path("turns"));
    workspace.write("lg/entries/a.py", doing("A", &count));
    let turns_of_check_in = || {
        workspace.write("turns", "");
        workspace.ok("league lg --open 1");
        let turns = workspace.read("turns").len();
        workspace.ok("league lg");
        turns
    };
    assert!(turns_of_check_in() > 0);
    assert_eq!(turns_of_check_in(), 0);
    workspace.write("lg/league.toml", RULES.replace("steps = 12", "steps = 13"));
    assert!(turns_of_check_in() > 0);
}

#[test]
#[ignore = "needs Python"]
fn the_check_names_the_entries_that_hold_a_long_round_up() {
    let sleeper = doing("Sleeper", "__import__('time').sleep(0.02)");
    let workspace = league_of(&[("kit.py", KIT), ("sleeper.py", &sleeper)]);
    let concerns = |games: u32| {
        workspace.write("lg/league.toml", RULES.replace("games = 6", &format!("games = {games}")));
        let checked = workspace.json("league lg --check --no-sandbox");
        ["kit.py", "sleeper.py"].map(|it| by_path(&checked, "entries", it)["concerns"].to_string())
    };
    assert_eq!(concerns(6), ["null", "null"]);
    let [kit, sleeper] = concerns(100_000);
    assert_eq!(kit, "null");
    assert!(sleeper.contains("hold the round up, to about") && sleeper.contains("h "), "{sleeper}");
}
