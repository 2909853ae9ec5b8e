//! An entry's problem sets it aside, and a host's error stops the command. Neither does the other.

use std::fs;
use std::process::Command;

use super::support::{RULES, by_path, grade_book, league_of, plain, playing};
use crate::bots::python;
use crate::harness::{Ran, WBW, Workspace, standing};

#[test]
#[ignore = "needs Python and unshare"]
fn a_disk_that_fails_stops_the_round_and_blames_nobody() {
    let manifest =
        "run = 'python3 main.py'\nbuild = 'head -c 9000000 /dev/zero > t || (rm t; false)'";
    for (options, folder) in [("ro", "lg/sources"), ("size=4m", "cache")] {
        let workspace = league_of(&[("a/main.py", &plain("A")), ("a/bot.toml", manifest)]);
        let script = format!(
            "mkdir {folder} && mount -t tmpfs -o {options} none {folder} && \"$0\" league lg"
        );
        let mut command = Command::new("unshare");
        command.args(["-rm", "sh", "-c", &script, WBW]).current_dir(workspace.path(""));
        let ran =
            Ran::from(command.env("XDG_CACHE_HOME", workspace.path("cache")).output().unwrap());
        let ran = ran.says(&["error: ", folder]);
        assert!(ran.status != Some(0) && !ran.err.contains("set aside"), "{}", ran.err);
        assert!(!workspace.path("lg/post.md").exists() && !workspace.path("lg/rounds").exists());
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn nothing_that_a_newcomer_sends_stops_a_round() {
    let false_end = b"PK\x05\x06\0\0\0\0\xff\xff\xff\xff\x10\0\0\0\0\0\0\0\0\0";
    let deep = format!("deep/{}bot.py", "folder/".repeat(200));
    let longest = format!("{}.docx", "n".repeat(250));
    let workspace = league_of(&[
        ("good.py", &plain("Good")),
        ("locked/bot.toml", "run = 'sh -c true'\nbuild = 'chmod 0 .'"),
        (&deep, &plain("Deep")),
        ("deep/data", ""),
        (&longest, ""),
    ]);
    workspace.write("lg/entries/false.zip", false_end.repeat(100_000));
    workspace.write("lg/league.toml", RULES.replace("sandbox = false", ""));
    let round = workspace.json("league lg");
    assert_eq!(playing(&round), ["good Good 1"]);
    assert_eq!(round["set_aside"].as_array().unwrap().len(), 4);
}

#[test]
#[ignore = "needs Python"]
fn an_entry_that_has_played_cannot_pass_for_a_broken_machine() {
    for deed in ["import no_such_module", "raise SystemExit(127)"] {
        let workspace = league_of(&[]);
        let trigger = workspace.path("trigger");
        let bomb = python(&format!("if os.path.exists({trigger:?}): {deed}"));
        workspace.write("lg/entries/bomb.py", bomb);
        assert_eq!(playing(&workspace.json("league lg")), ["bomb Starter 1"]);
        workspace.write("trigger", "");
        assert!(by_path(&workspace.json("league lg"), "set_aside", "bomb.py").is_object());
    }
}

#[test]
#[ignore = "needs Node"]
fn the_host_and_the_grade_book_get_the_cause_that_node_buries() {
    let workspace = league_of(&[("a.js", "require('vector-tools');")]);
    workspace.ok("league lg").says(&["Cannot find module 'vector-tools'"]);
    assert!(grade_book(&workspace, "lg/rounds/001")["a"]["reason"].contains("vector-tools"));
}

/// Puts Python on the path under another name, as `bin/snake`.
fn with_snake(workspace: Workspace) -> Workspace {
    let path = format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    let workspace = workspace.setting("PATH", &path);
    workspace.write("bin/snake", "#!/bin/sh\nexec python3 \"$@\"\n");
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    fs::set_permissions(workspace.path("bin/snake"), executable).unwrap();
    workspace
}

#[test]
#[ignore = "needs Python"]
fn a_lost_runtime_stops_the_round_only_for_an_entrant_that_has_played() {
    let bot = |name: &str, run: &str| format!("name = \"{name}\"\nrun = \"{run} main.py\"");
    let workspace = league_of(&[("a/main.py", &plain("A")), ("a/bot.toml", &bot("A", "snake"))]);
    let workspace = with_snake(workspace);
    workspace.write("lg/entries/new/bot.toml", bot("New", "no-such-runtime"));
    assert_eq!(playing(&workspace.json("league lg")), ["a A 1"]);

    // An entrant cannot stop a round by asking for what the host never had.
    workspace.write("lg/entries/a/bot.toml", bot("A", "no-such-runtime"));
    assert_eq!(workspace.json("league lg")["entries"][0]["plays_last_good"], true);

    workspace.write("lg/entries/a/bot.toml", bot("A", "snake"));
    fs::remove_file(workspace.path("bin/snake")).unwrap();
    workspace.refuses("league lg", &["snake", "A has played before"]);
    assert!(!workspace.path("lg/rounds/003").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_lost_runtime_stops_the_round_also_where_only_a_shell_misses_it() {
    for manifest in [
        "run = 'cd . && snake main.py'",
        "run = 'sh start.sh'",
        "run = 'python3 main.py'\nbuild = 'snake -c pass'",
    ] {
        let workspace = with_snake(league_of(&[
            ("a/bot.toml", manifest),
            ("a/main.py", &plain("A")),
            ("a/start.sh", "exec snake main.py"),
        ]));
        assert_eq!(playing(&workspace.json("league lg")), ["a A 1"]);
        fs::remove_file(workspace.path("bin/snake")).unwrap();
        fs::remove_dir_all(workspace.path(".cache")).unwrap();
        workspace.refuses("league lg", &["snake", "A has played before"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_lost_package_stops_the_round_as_a_lost_language_does() {
    let workspace =
        league_of(&[("a.py", &plain("A").replace("import json", "import json, arrays"))]);
    workspace.write("packages/arrays.py", "");
    let packages = workspace.path("packages");
    let workspace = workspace.setting("PYTHONPATH", packages.to_str().unwrap());
    assert_eq!(playing(&workspace.json("league lg")), ["a A 1"]);
    fs::remove_dir_all(packages).unwrap();
    let ran = workspace.run("league lg").says(&["arrays", "A has played before"]);
    assert!(ran.status != Some(0) && !workspace.path("lg/rounds/002").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_build_that_fails_after_check_in_is_a_fault_unless_the_machine_has_lost_its_tool() {
    for first in ["league lg --open 2", "league lg --shard 1/2"] {
        let workspace = with_snake(league_of(&[("a/main.py", &plain("A"))]));
        let trigger = workspace.path("trigger");
        let build = format!("snake -c pass; test ! -e {}", trigger.display());
        let manifest = format!("run = 'python3 main.py'\nbuild = '{build}'\nauthor = 'Me'");
        workspace.write("lg/entries/a/bot.toml", manifest);
        workspace.ok(first);
        fs::remove_dir_all(workspace.path(".cache")).unwrap();

        fs::rename(workspace.path("bin/snake"), workspace.path("snake")).unwrap();
        workspace.refuses("league lg", &["lost snake"]);
        fs::rename(workspace.path("snake"), workspace.path("bin/snake")).unwrap();

        workspace.write("trigger", "");
        let round = workspace.json("league lg");
        let faults = if first.contains("open") { 6 } else { 3 };
        assert_eq!(standing(&round, "A")["faults"], faults);
        assert!(workspace.read("lg/rounds/001/feedback/a.txt").contains("does not build"));
        assert!(workspace.path("lg/post.md").exists());
    }
}
