//! A run that someone else made is data.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::bots::shell;
use crate::harness::Workspace;

/// Without `--explain`, this game would follow the actions that the run kept, and start no program.
const PLAY: &str = "play --run out --explain Weakling";
const OPENINGS: [&str; 3] =
    [PLAY, "play --run out/results.json --explain Weakling", "run --resume --games 3"];

/// Has the user's own run of a bot that leaves the file `ran`, wherever it can.
fn with_own_run() -> Workspace {
    let workspace = Workspace::new();
    let trace = workspace.path("ran");
    workspace.write_program("bot", shell(&format!("true > '{}'", trace.display()), ""));
    workspace.ok("run ./bot Weakling --seed 1 --games 2 --steps 5");
    fs::remove_file(trace).unwrap();
    workspace
}

fn as_another_user(workspace: Workspace) -> Workspace {
    let cache = workspace.path("other-cache");
    workspace.setting("XDG_CACHE_HOME", cache.to_str().unwrap())
}

fn without_sandbox(workspace: Workspace) -> Workspace {
    workspace.setting("PATH", "")
}

/// Edits `out/run.json`, and gives it the checksum that fits.
fn forge(workspace: &Workspace, edit: impl FnOnce(&mut Value)) {
    let mut file: Value = workspace.read("out/run.json").parse().unwrap();
    edit(&mut file["run"]);
    let digest = Sha256::digest(file["run"].to_string());
    file["sha256"] = digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>().into();
    workspace.write("out/run.json", file.to_string());
    let _ = fs::remove_file(workspace.path("out/results.json"));
}

#[test]
fn without_a_sandbox_only_ones_own_run_opens_unasked() {
    let workspace = without_sandbox(with_own_run());
    OPENINGS.iter().for_each(|line| drop(workspace.ok(line)));
    fs::remove_file(workspace.path("ran")).unwrap();

    let workspace = as_another_user(workspace);
    OPENINGS.iter().for_each(|line| workspace.refuses(line, &["not made here", "--no-sandbox"]));
    workspace.ok("play --run out");
    assert!(!workspace.path("ran").exists());
    OPENINGS.iter().for_each(|line| drop(workspace.ok(&format!("{line} --no-sandbox"))));
    assert!(workspace.path("ran").exists());
    workspace.refuses(PLAY, &["not made here"]);
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_received_run_goes_on_in_the_sandbox_to_the_same_results() {
    let workspace = with_own_run();
    workspace.ok("run ./bot Weakling --seed 1 --games 3 --steps 5 --out whole");
    fs::remove_file(workspace.path("ran")).unwrap();
    let workspace = as_another_user(workspace);
    OPENINGS.iter().for_each(|line| drop(workspace.ok(line).says(&["run in the sandbox"])));
    assert!(!workspace.path("ran").exists());
    assert_eq!(workspace.read("out/results.json"), workspace.read("whole/results.json"));
}

#[test]
fn an_edited_run_is_not_ones_own() {
    let edits: [fn(&mut Value); 3] = [
        |run| run["bots"][0]["bot"] = json!("exec:./bot again"),
        // It passes for a built-in bot.
        |run| run["bots"][0]["program"] = Value::Null,
        |run| run["seed"] = json!("2"),
    ];
    for edit in edits {
        let workspace = without_sandbox(with_own_run());
        forge(&workspace, edit);
        fs::remove_dir_all(workspace.path("out/actions")).unwrap();
        workspace.refuses(PLAY, &["not made here"]);
        workspace.refuses("run --resume", &["not made here"]);
        assert!(!workspace.path("ran").exists());
    }
}

#[test]
fn ones_own_run_never_starts_a_file_of_the_same_name_elsewhere() {
    let workspace = without_sandbox(with_own_run());
    workspace.write_program("out/bot", shell(": > stranger-ran", ""));
    let mut command = workspace.command("play --run . --explain Weakling --out game.out");
    assert!(command.current_dir(workspace.path("out")).output().unwrap().status.success());
    assert!(workspace.path("ran").exists() && !workspace.path("out/stranger-ran").exists());
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_received_run_is_shown_no_file_that_its_maker_lacked() {
    for bot in ["exec:cat secret.py", "exec:./bot secret.py", "secret.py"] {
        let workspace = with_own_run();
        workspace.write("secret.py", "the password");
        forge(&workspace, |run| run["bots"][0]["bot"] = json!(bot));
        let ran = workspace.run(PLAY).exits(2).says(&["no hash that matches"]);
        assert!(!ran.err.contains("password"));
    }
}

#[test]
fn rows_go_outside_the_folder_only_where_the_user_said() {
    let workspace = Workspace::new();
    workspace.ok("run contest --games 2 --steps 5 --per-game rows.csv");
    workspace.ok("run --resume --games 3");
    fs::remove_file(workspace.path("rows.csv")).unwrap();
    workspace.ok("run --resume --games 4");
    let rows = workspace.read("rows.csv");
    assert_eq!(rows.lines().count(), 1 + 4 * 7);

    symlink("..", workspace.path("out/up")).unwrap();
    let absolute = workspace.path("planted");
    for path in [absolute.to_str().unwrap(), "../planted", "up/planted"] {
        forge(&workspace, |run| run["per_game"]["path"] = json!(path));
        workspace.refuses("run --resume", &["outside its folder", "--per-game"]);
        assert!(!absolute.exists());
    }
    workspace.ok("run --resume --per-game mine.csv");
    assert_eq!(workspace.read("mine.csv"), rows);
}

#[test]
fn a_link_in_a_run_is_not_written_through() {
    for (link, target) in [
        ("log.out", "../mine/000000.out"),
        ("games/000001.out", "../../mine/000000.out"),
        ("games", "../mine"),
        (".wbw-lock", "../mine/new"),
    ] {
        let workspace = Workspace::new();
        workspace.ok("run contest --games 2 --steps 5 --logs 2");
        workspace.write("mine/000000.out", "mine");
        let before = workspace.files("mine");
        let link = workspace.path("out").join(link);
        fs::remove_file(&link).or_else(|_| fs::remove_dir_all(&link)).unwrap();
        symlink(target, link).unwrap();
        workspace.refuses("run --resume", &["is a link"]);
        assert!(workspace.files("mine") == before);
    }
}

#[test]
fn a_run_that_was_begun_with_its_logs_elsewhere_goes_on() {
    let workspace = Workspace::new();
    ["out", "roomy"].iter().for_each(|it| fs::create_dir(workspace.path(it)).unwrap());
    symlink("../roomy", workspace.path("out/games")).unwrap();
    workspace.ok("run contest --games 1 --steps 5 --logs all");
    workspace.ok("run --resume --games 2");
    assert_eq!(workspace.files("roomy").len(), 4);
}

#[test]
fn impossible_values_under_a_good_checksum_are_refused() {
    let workspace = Workspace::new();
    for (key, value) in [
        ("/bots", json!([])),
        ("/bots/0/name", json!("=cmd|'/C calc'!A0")),
        ("/steps", json!(0)),
        ("/table", json!(0)),
        ("/games", json!(u64::MAX)),
        ("/shard", json!({"part": 0, "of": 0})),
        ("/done", json!([[2, 0]])),
        ("/totals/games", json!(0)),
    ] {
        workspace.ok("run contest --games 2 --steps 5 --out out --force");
        forge(&workspace, |run| *run.pointer_mut(key).unwrap() = value);
        workspace.refuses("run --resume", &["damaged"]);
        workspace.refuses("play --run out", &["damaged"]);
    }
}
