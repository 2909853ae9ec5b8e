//! A command that is killed at any rename, and given again, leaves the files of an unbroken one.

use std::collections::BTreeMap;
use std::process::Command;

use super::support::league_of;
use crate::bots::shell;
use crate::harness::{WBW, Workspace};

const ROUND: &str = "league L --games 2 --steps 3 --threads 1 --seed 9876543210987654321";

/// Each file, without the one figure that comes from a clock.
fn files(workspace: &Workspace) -> BTreeMap<String, String> {
    let untimed = |bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes);
        let is_part_of_time = |c: char| c.is_ascii_digit() || "\": .".contains(c);
        text.split("ms_per_game").map(|part| part.trim_start_matches(is_part_of_time)).collect()
    };
    workspace.files("L").into_iter().map(|(name, bytes)| (name, untimed(&bytes))).collect()
}

/// The command works on `L`, which starts as a copy of `lg`.
fn assert_outlasts_each_kill(workspace: &Workspace, line: &str) {
    let run = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(workspace.path(""));
        command.env("XDG_CACHE_HOME", workspace.path(".cache")).output().unwrap().status
    };
    let reset = || assert!(run("sh", "-c 'rm -rf L && cp -Rp lg L'").success());
    reset();
    workspace.ok(line);
    let unbroken = files(workspace);
    let mut kills = 0;
    // strace counts each call of each thread by itself, and watches other threads only with `-f`.
    for threads in ["", "-f"] {
        for call in ["rename", "renameat", "renameat2"] {
            for nth in 1.. {
                reset();
                let kill = format!("-e trace=?{call} -e inject=?{call}:signal=KILL:when={nth}");
                if run("strace", &format!("-o /dev/null {threads} {kill} {WBW} {line}")).success() {
                    break;
                }
                kills += 1;
                workspace.ok(line);
                let mended = files(workspace);
                let differs = |name: &&String| mended.get(*name) != unbroken.get(*name);
                let differing =
                    Vec::from_iter(mended.keys().chain(unbroken.keys()).filter(differs));
                assert!(differing.is_empty(), "{threads} {call} {nth}: {differing:?}");
                // Other threads rename only a few files, before the main one renames many.
                if threads == "-f" && nth == 3 {
                    break;
                }
            }
        }
    }
    assert!(kills > 4, "{line}");
}

fn league() -> Workspace {
    let workspace = league_of(&[]);
    workspace.write_program("lg/entries/bot", shell("", ""));
    workspace
}

#[test]
#[ignore = "needs strace"]
fn a_round() {
    assert_outlasts_each_kill(&league(), ROUND);
}

#[test]
#[ignore = "needs strace"]
fn an_undo_and_a_publish() {
    let workspace = league();
    (0..2).for_each(|_| drop(workspace.ok("league lg --games 2 --steps 3")));
    assert_outlasts_each_kill(&workspace, "league L --undo");
    assert_outlasts_each_kill(&workspace, "league L --publish --label Final");
}

#[test]
#[ignore = "needs strace"]
fn a_join_of_shards() {
    let workspace = league();
    workspace.ok(&format!("{} --open 2", ROUND.replace(" L ", " lg ")));
    (1..=2).for_each(|part| drop(workspace.ok(&format!("league lg --shard {part}/2"))));
    assert_outlasts_each_kill(&workspace, ROUND);
}

#[test]
#[ignore = "needs strace"]
fn a_merge() {
    let workspace = league();
    for part in 1..=2 {
        let shard = format!("--shard {part}/2 --out {part} --per-game {part}/games.csv");
        workspace.ok(&format!(
            "run lg/entries/bot Weakling --seed 1 --games 2 --steps 3 --logs 2 {shard}"
        ));
    }
    assert_outlasts_each_kill(&workspace, "merge 1 2 --out L/all --per-game L/games.csv");
}

#[test]
fn moves_of_version_1_are_finished_unless_they_lead_out() {
    let note = include_str!("../../stored/intent-1.json");
    let workspace = league_of(&[("team/old.txt", "old")]);
    workspace.write("lg/.wbw-staged/entries/team/new.txt", "new");
    workspace.write("lg/.wbw-intent-moves", note.replace("replaced", ".."));
    workspace.refuses("league lg", &["outside its folder"]);
    workspace.write("lg/.wbw-intent-moves", note);
    workspace.ok("league lg");
    assert_eq!(workspace.read("lg/replaced/team/old.txt"), "old");
    assert_eq!(Vec::from_iter(workspace.files("lg/entries").into_keys()), ["team/new.txt"]);
}
