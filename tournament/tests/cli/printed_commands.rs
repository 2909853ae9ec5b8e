//! A printed command does what it says.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::harness::{Ran, WBW, Workspace};

/// Runs a command as it would run when pasted.
fn paste(workspace: &Workspace, shell: &str, command: &str) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(WBW).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = Command::new(shell);
    shell.args(["-c", command]).current_dir(workspace.path("")).env("PATH", path);
    Ran::from(shell.env("XDG_CACHE_HOME", workspace.path(".cache")).output().unwrap()).exits(0)
}

fn plain(name: &str) -> String {
    include_str!("../bots/plain.py").replace("Starter", name)
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn every_command_carries_the_limits_and_the_sandbox() {
    let workspace = Workspace::new();
    workspace.write(
        "slow.py",
        plain("Slow")
            .replace("    me, balloon =", "    __import__('time').sleep(0.5)\n    me, balloon ="),
    );
    let ran = workspace
        .ok("run slow.py Weakling --games 2 --steps 3 --seed 1 --turn-timeout 0.05 --sandbox");
    ran.says(&["could guess the seed 1"]);
    workspace.write("published.json", workspace.read("out/results.json"));
    let results: Value = workspace.read("published.json").parse().unwrap();
    let [run, watch] = ["command", "watch_command"].map(|key| results[key].as_str().unwrap());
    assert!(run.contains("--sandbox") && watch.contains("--sandbox"));
    paste(&workspace, "sh", run);
    assert_eq!(workspace.read("out/results.json"), workspace.read("published.json"));
    paste(&workspace, "sh", &format!("{watch} --game 1")).says(&["timeout", "Wrote replay.html"]);
    workspace.ok("play --run published.json").says(&["timeout"]);
    workspace.setting("PATH", "").refuses("play --run published.json", &["cannot be enforced"]);
}

#[test]
#[ignore = "needs Python and bash"]
fn odd_names_and_file_names_stay_as_they_are() {
    let workspace = Workspace::new();
    let files = ["{a,b}.py", "-dash.py", "wow!.py", "a=b.py", "e\x1b[2J\u{202e}\n.py"];
    let names = ["हिन्दी", "น้ำแข็ง", "Zoe\u{301}", "Twin", "Twin"];
    files.iter().zip(names).for_each(|(file, name)| workspace.write(file, plain(name)));
    let ran = workspace.ok(&format!(
        "run --games 2 --steps 20 --seed 1 --format markdown -- {}",
        shlex::try_join(files.iter().map(AsRef::as_ref)).unwrap()
    ));
    let ran = ran.says(&["2 bots are called Twin: a=b.py plays as Twin", "plays as Twin_2"]);
    assert!(names.iter().all(|name| ran.out.contains(&format!("| {name} "))), "{}", ran.out);
    assert!(![&ran.out, &ran.err].iter().any(|text| text.contains(['\x1b', '\u{202e}'])));
    let before = workspace.read("out/results.json");
    paste(&workspace, "bash", ran.out.lines().last().unwrap());
    assert_eq!(workspace.read("out/results.json"), before);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_ignores_its_seed_is_not_promised_the_same_results() {
    let workspace = Workspace::with_python();
    let flags = "Weakling --games 2 --steps 2 --format markdown";
    let ran = workspace
        .ok(&format!("run 'exec:python3 unruly.py unseeded' {flags}"))
        .says(&["will not repeat"]);
    assert!(
        ran.out.contains("do not repeat exactly")
            && workspace.read("out/results.json").contains("\"reproducible\": false")
    );
    assert!(
        workspace
            .ok(&format!("run 'exec:python3 unruly.py crlf' {flags}"))
            .out
            .contains("To reproduce")
    );
}

#[test]
fn a_users_crate_is_called_by_its_own_name() {
    let results = Workspace::with_trouble("").json("run Twin Player2 --games 2");
    for text in [&results["command"], &results["watch_command"], &results["warnings"][0]] {
        assert!(
            text.as_str().unwrap().contains("unruly ") && !text.as_str().unwrap().contains("wbw"),
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_is_edited_stops_every_kind_of_contest() {
    for contest in ["compare Weakling {}", "tune Weakling --against {}", "duels Weakling {}"] {
        let workspace = Workspace::with_python();
        let line = contest.replace("{}", "'exec:python3 unruly.py rare-crash'");
        let margin = if line.starts_with("compare") { " --objective wins --margin 0" } else { "" };
        let child =
            workspace.start(&format!("{line} --games 10000000 --steps 10 --seed 1{margin}"));
        crate::harness::wait_until(|| workspace.path("pids").exists());
        workspace.write("unruly.py", workspace.read("unruly.py") + "# edited\n");
        let ran = Ran::from(child.wait_with_output().unwrap()).exits(1).says(&["was edited"]);
        assert_eq!(ran.out, "");
    }
}
