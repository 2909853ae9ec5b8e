//! Bots behind the protocol.

use serde_json::Value;

use crate::harness::{Ran, Workspace, package_file, standing, wait_until};

/// Checks that the starter in a language plays as the Rust bot `Twin` does.
pub fn assert_plays_as_twin(language: &str, file: &str, flags: &str) {
    let workspace = Workspace::with_trouble("");
    workspace.ok(&format!("new Twin --lang {language}"));
    let run = "contest --seed 3 --games 4 --logs all";
    workspace.ok(&format!("run Twin {run} --out rust"));
    workspace.ok(&format!("run {file} {run} {flags}"));
    for log in (0..4).map(|game| format!("games/{game:06}.out")) {
        assert!(
            workspace.read(&format!("rust/{log}")) == workspace.read(&format!("out/{log}")),
            "{file}"
        );
    }
}

fn unruly(kind: &str) -> String {
    format!("'exec:python3 unruly.py {kind}' Weakling --seed 1")
}

#[test]
#[ignore = "needs Python and Node"]
fn python_and_javascript_give_the_bytes_that_rust_does() {
    assert_plays_as_twin("python", "twin.py", "");
    assert_plays_as_twin("javascript", "twin.js", "");
}

#[test]
#[ignore = "needs Python"]
fn the_traces_replay_through_the_protocol() {
    for name in ["solo", "duel", "crowd"] {
        let workspace = Workspace::new();
        let path = package_file(&format!("../engine/tests/traces/{name}.jsonl"));
        workspace.write("trace", std::fs::read(path).unwrap());
        workspace.write("traced.py", include_str!("../bots/traced.py"));
        let trace: Vec<Value> =
            workspace.read("trace").lines().map(|line| line.parse().unwrap()).collect();
        let players = trace[0]["players"].as_array().unwrap();
        let bots: String =
            (0..players.len()).map(|n| format!("'exec:python3 traced.py trace {n}' ")).collect();
        let seats: Vec<_> = players.iter().map(|player| player["seat"].to_string()).collect();
        let seed = &trace[0]["seed"];
        let steps = trace.len() - 1;
        let seats = seats.join(",");
        let ran = workspace.ok(&format!(
            "play {bots} --classic --seed {seed} --steps {steps} --seats {seats} --out log.json"
        ));
        assert!(!ran.err.contains("fault"), "{}", ran.err);
        let log: Value = workspace.read("log.json").parse().unwrap();
        for (step, recorded) in trace.iter().enumerate().skip(1) {
            for key in ["positions", "scores", "balloon", "velocity"] {
                assert_eq!(log["frames"][step][key], recorded[key], "{name}, step {step}");
            }
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_rare_crash_keeps_its_evidence_out_of_the_results() {
    let workspace = Workspace::with_python();
    let ran = workspace.ok(&format!("run {} --games 30 --steps 10", unruly("rare-crash")));
    let ran = ran.says(&["Unruly faulted", "step 5", "ValueError: the evidence"]);
    let results = workspace.read("out/results.json");
    assert!(results.contains("\"cause\": \"crash\"") && !results.contains("the evidence"));
    let command = ran.replay_command();
    workspace.ok(command).says(&["faulted at step 5", "ValueError: the evidence"]);
}

#[test]
#[ignore = "needs Python"]
fn each_mistake_is_told_and_ends_the_run_early() {
    let workspace = Workspace::with_python();
    for (kind, advice) in [
        ("debugging", "print debugging to standard error"),
        ("answers-game", "none for `game`"),
        ("commas", "decimal point"),
        ("endless-line", "64 KiB"),
        ("hang", "--turn-timeout"),
    ] {
        let ran =
            workspace.run(&format!("run {} --games 1000000 --turn-timeout 300ms", unruly(kind)));
        ran.exits(1).says(&["first 10 games", advice]);
    }
    workspace.refuses(
        &format!("run {} --start-timeout 2", unruly("no-flush")),
        &["cannot start", "buffer"],
    );
    workspace.refuses(&format!("run {}", unruly("greedy")), &["add up to 11"]);
    workspace.write("broken.py", "import no_such_module");
    workspace.refuses("run broken.py", &["cannot start", "no_such_module"]);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_never_reads_faults() {
    let results = Workspace::with_python()
        .json(&format!("run {} --games 2 --turn-timeout 0.3", unruly("deaf")));
    assert_eq!(standing(&results, "Unruly")["faults"], 2);
}

#[test]
#[ignore = "needs Python"]
fn odd_but_harmless_bots_do_not_fault() {
    let workspace = Workspace::with_python();
    for (kind, flags, discarded) in [
        ("nan", "--games 2", 10),
        ("crlf", "--games 2", 0),
        ("noisy", "--games 2", 0),
        ("slow-start", "--games 2 --turn-timeout 0.7", 0),
        ("busy", "--games 48 --threads 48 --turn-timeout 0.5", 0),
    ] {
        let results = workspace.json(&format!("run {} --steps 5 {flags}", unruly(kind)));
        let bot = standing(&results, "Unruly");
        assert!(bot["faults"] == 0 && bot["discarded"]["not_finite"] == discarded, "{kind}: {bot}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_chosen_name_is_made_safe() {
    let workspace = Workspace::with_python();
    let csv =
        workspace.ok(&format!("run {} --games 1 --steps 1 --format csv", unruly("rude-name"))).out;
    assert!(
        csv.contains("\n1_1_b_a_b_2J,")
            && workspace.read("out/log.out").contains("players.1_1_b_a_b_2J:")
    );
}

#[test]
#[ignore = "needs Python"]
fn files_are_found_hashed_and_checked_on_resuming() {
    let workspace = Workspace::new();
    workspace.write("bot.py", include_str!("../bots/plain.py").replace("Starter", "Bot"));
    let source = workspace.read("bot.py");
    workspace.write("été 1/bot.py", &source);
    workspace.write("été 1/README.md", "not a bot");
    workspace.write("other/bot.py", source.replace("3.0, 2.0", "2.0, 3.0"));
    let results = workspace.json("run 'été 1' other/bot.py --games 2 --steps 20");
    let [first, second] = [0, 1].map(|index| &results["bots"][index]);
    assert!(first["name"] == "Bot" && second["name"] == "Bot_2" && second["speed"] == 2.0);
    assert_eq!(first["program"]["path"], "été 1");
    assert_ne!(first["program"]["sha256"], second["program"]["sha256"]);

    let mut elsewhere = workspace.command("run --resume --out ../out --games 3");
    assert!(elsewhere.current_dir(workspace.path("other")).output().unwrap().status.success());
    workspace.write("été 1/bot.py", source + "# changed\n");
    workspace.refuses("run --resume --games 4", &["the file of Bot has changed"]);
    workspace.refuses("run bot.py:speed=1", &["takes no overrides"]);
    assert_eq!(workspace.json("compare bot.py other/bot.py --games 3 --steps 20")["games"], 3);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_ignores_its_seed_can_still_be_resumed() {
    let workspace = Workspace::with_python();
    workspace.ok(&format!("run {} Trouble --games 5", unruly("unseeded")));
    workspace.ok("run --resume --games 6").says(&["Unruly plays the same game in different ways"]);
    assert_eq!(workspace.saved_games("out"), 6);
    workspace
        .setting("TROUBLE", "other code")
        .refuses("run --resume", &["a Rust bot plays differently"]);
}

#[test]
#[ignore = "needs Python"]
fn what_a_bot_does_after_one_game_is_no_fault_in_the_next() {
    let workspace = Workspace::with_python();
    for kind in ["one-game", "farewell"] {
        let ran = workspace
            .ok(&format!("run {} --games 4 --steps 3 --threads 1 --format json", unruly(kind)));
        let results = ran.says(&["had to be restarted", "never acted"]).out.parse().unwrap();
        assert_eq!(standing(&results, "Unruly")["faults"], 0);
    }
}

#[test]
#[ignore = "needs Python"]
fn an_entry_finds_its_helpers_and_is_not_replaced_by_a_neighbour() {
    let workspace = Workspace::new();
    let starter = include_str!("../bots/plain.py");
    workspace.write("e/fractions.py", starter.replace("Starter", "Other"));
    workspace.write("e/lib/tools.py", "");
    workspace.write(
        "e/good.py",
        starter.replace("import json", "import json, lib.tools\nfrom fractions import Fraction"),
    );
    let results = workspace.json("run e --games 1 --steps 1 --no-sandbox");
    assert_eq!([&results["bots"][0]["name"], &results["bots"][1]["name"]], ["Other", "Starter"]);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_is_edited_in_mid_run_stops_it() {
    let workspace = Workspace::with_python();
    let child =
        workspace.start(&format!("run {} --games 1000000 --steps 10", unruly("rare-crash")));
    wait_until(|| workspace.path("out/run.json").exists());
    workspace.write("unruly.py", workspace.read("unruly.py") + "# edited\n");
    Ran::from(child.wait_with_output().unwrap()).exits(1).says(&["was edited during the run"]);
}
