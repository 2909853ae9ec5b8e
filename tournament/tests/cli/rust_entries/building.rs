//! From files to programs.

use std::path::Path;

use super::{STARTER, refuses_to_compile, standings, stride, walker, workspace};
use crate::harness::{Ran, Workspace, package_file};

#[test]
fn what_new_writes_plays_however_it_is_saved() {
    let workspace = workspace();
    let offered = workspace.ok("new Starter --file").out;
    workspace.ok(&offered[offered.find(" run ").unwrap()..]);
    let private = STARTER.replace("pub struct", "struct");
    let windows = format!("\u{feff}#![deny(unused_must_use)]\n{private}fn main() {{}} // End")
        .replace('\n', "\r\n");
    workspace.write("My Bot (1).RS", windows);
    assert_eq!(
        standings(&workspace, "'My Bot (1).RS' --games 5"),
        standings(&workspace, "starter.rs --games 5")
    );
}

#[test]
fn a_compile_error_points_into_the_users_file() {
    let workspace = workspace();
    let place =
        |file: &str, line| format!("--> {}:{line}:", Path::new("inbox").join(file).display());
    workspace.write("inbox/typo.rs", walker("Typo", "", "view.stop()"));
    refuses_to_compile(
        &workspace,
        "run inbox/typo.rs",
        &["typo.rs does not compile", &place("typo.rs", 8), "`stop`"],
    );
    workspace.write("inbox/open.rs", walker("Open", "fn unclosed() {", "1.0"));
    refuses_to_compile(
        &workspace,
        "run inbox/open.rs",
        &[&place("open.rs", 9), "unclosed delimiter"],
    );
    workspace.write("inbox/split.rs", walker("Split", "mod helper;", "1.0"));
    workspace.write("inbox/helper.rs", "\nconst STRIDE: f64 = 1;");
    refuses_to_compile(&workspace, "run inbox/split.rs", &[&place("helper.rs", 2)]);
    workspace.refuses("run inbox/helper.rs", &["has no `impl Player"]);
    workspace.write("inbox/wide.rs", STARTER.replace("3.0, 0.0..=8.0", "9.0, 0.0..=8.0"));
    workspace.refuses("run inbox/wide.rs", &["declares `gap`"]);
}

#[test]
fn rustcs_warnings_reach_the_author() {
    let workspace = workspace();
    workspace.write("wide.rs", walker("Wide", "", "let n: u8 = 300; n as f64"));
    workspace.ok("run wide.rs --games 1 --steps 1").says(&["out of range", "wide.rs:8"]);
    workspace.write("idle.rs", walker("Idle", "", "view.chase(1.0); 1.0"));
    // The second build comes from the cache.
    for _ in 0..2 {
        workspace.ok("run idle.rs --games 1 --steps 1").says(&["must be used", "idle.rs:8"]);
    }
    workspace.write("starter.rs", STARTER);
    let ran = workspace.ok("run starter.rs --games 1 --steps 1");
    assert!(!ran.err.contains("warning"), "{}", ran.err);
}

#[test]
fn a_lint_does_not_refuse_what_has_played() {
    let workspace = workspace().setting("INDEX", "");
    let items = "const INDEX: usize = env!(\"INDEX\").len();";
    workspace
        .write("old.rs", walker("Old", items, "if view.step() > 9 { [1.0][INDEX] } else { 1.0 }"));
    workspace.ok("run old.rs --games 1 --steps 2");
    let workspace = workspace.setting("INDEX", "out of bounds");
    workspace.ok("run --resume --games 2");
}

#[test]
fn an_edit_to_any_file_that_it_uses_is_seen() {
    let workspace = workspace();
    let items = "mod legs;\nconst DATA: &str = include_str!(\"../data/n.txt\");";
    workspace.write("bots/walker.rs", walker("Walker", items, "legs::STRIDE + DATA.len() as f64"));
    workspace.write("bots/legs.rs", "pub const STRIDE: f64 = include!(\"n.in\");");
    workspace.write("bots/n.in", "1.0");
    workspace.write("data/n.txt", "x");
    assert_eq!(stride(&workspace, "bots/walker.rs"), 2.0);
    workspace.write("data/n.txt", "xx");
    assert_eq!(stride(&workspace, "bots/walker.rs"), 3.0);
    workspace.write("bots/n.in", "2.0");
    assert_eq!(stride(&workspace, "bots/walker.rs"), 4.0);
    // Where a crate would have it.
    workspace.write("bots/walker/legs.rs", "pub const STRIDE: f64 = 5.0;");
    assert_eq!(stride(&workspace, "bots/walker.rs"), 7.0);

    workspace.write("lost.rs", walker("Lost", "", "include!(concat!(\"n\", \".in\"))"));
    workspace.refuses("run lost.rs", &["line 8", "one plain string"]);
}

#[test]
fn a_variable_that_it_is_built_with_is_seen() {
    let workspace = workspace();
    workspace.write("walker.rs", walker("Walker", "", "env!(\"STRIDE\").parse::<f64>().unwrap()"));
    let workspace = workspace.setting("STRIDE", "1");
    assert_eq!(stride(&workspace, "walker.rs"), 1.0);
    assert_eq!(stride(&workspace.setting("STRIDE", "2"), "walker.rs"), 2.0);
}

#[test]
fn it_can_model_a_built_in_bot() {
    let workspace = workspace();
    let model = "let mut copy = Simulation::new(view, None, 1);
        copy.play_as(&mut wbw::roster().model(\"Player1\", 1).unwrap());
        (copy.view().me().position() != view.me().position()) as u8 as f64";
    workspace.write("mimic.rs", walker("Mimic", "", model));
    assert_eq!(stride(&workspace, "mimic.rs"), 1.0);
}

#[test]
fn a_copy_of_a_cached_entry_needs_no_compiler() {
    let workspace = workspace();
    workspace.ok("run probe.rs --games 1");
    workspace.write("elsewhere/probe.rs", workspace.read("probe.rs"));
    workspace.write("other.rs", walker("NeverBuilt", "", "1.0"));
    let workspace = workspace.setting("PATH", "");
    workspace.ok("run elsewhere/probe.rs --games 1");
    workspace.refuses("run other.rs", &["other.rs needs rustc", "install"]);
}

#[test]
fn in_a_folder_each_file_plays_or_is_accounted_for() {
    let workspace = workspace();
    let items = "mod legs; const DATA: &str = include_str!(\"walker/n.txt\");";
    workspace.write("inbox/walker.rs", walker("Walker", items, "legs::STRIDE"));
    workspace.write("inbox/legs.rs", "pub const STRIDE: f64 = 1.0;");
    workspace.write("inbox/walker/n.txt", "1");
    workspace.write("inbox/team/mod.rs", walker("Team", "", "1.0"));
    workspace.write("inbox/notes.rs", "// impl Player for Someday {}");
    workspace.write(
        "inbox/weak.rs",
        std::fs::read(package_file("../players/src/bots/weakling.rs")).unwrap(),
    );
    let names = |ran: &Ran| {
        let mut names: Vec<_> =
            ran.out.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
        names.sort();
        names.join(" ")
    };
    let alone = workspace
        .ok("run inbox --no-sandbox --games 2 --format csv")
        .says(&["notes.rs is left out"]);
    assert_eq!(names(&alone), "Team Walker Weakling");
    assert_eq!(alone.err.matches("left out").count(), 1, "{}", alone.err);
    let seated = workspace
        .ok("run inbox Weakling --no-sandbox --games 2 --format csv")
        .says(&["weak.rs is left out"]);
    assert_eq!(names(&seated), "Team Walker Weakling");
}

#[cfg(unix)]
#[test]
fn a_kit_that_does_not_work_is_not_kept_or_blamed_on_the_entry() {
    let workspace = Workspace::new();
    workspace.write("starter.rs", STARTER);
    workspace.write_program(
        "bin/cargo",
        "#!/bin/sh\nfor last; do :; done; mkdir -p target/kit target/$last",
    );
    let path = format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    let workspace = workspace.setting("PATH", &path);
    for _ in 0..2 {
        let ran = workspace.run("run starter.rs").exits(2);
        let said =
            ran.says(&["Building the kit", "the kit for Rust entries, which did not build"]).err;
        assert!(!said.contains("does not compile"), "{said}");
    }
}

#[test]
#[ignore = "needs a minute, to build the kit afresh"]
fn the_kit_is_built_once_offline_after_a_kill_and_in_a_race() {
    let workspace = Workspace::new().setting("CARGO_NET_OFFLINE", "true");
    // A user's settings for their own crates.
    let workspace = workspace
        .setting("RUSTFLAGS", "-Cpanic=abort")
        .setting("CARGO_BUILD_TARGET", "wasm32-wasip1");
    let workspace = workspace.setting("CARGO_PROFILE_RELEASE_PANIC", "abort");
    // What nightly cargo does by itself.
    let workspace = workspace
        .setting("RUSTC_BOOTSTRAP", "1")
        .setting("CARGO_UNSTABLE_NO_EMBED_METADATA", "true");
    workspace.write("starter.rs", STARTER);
    let unfinished = workspace.path(".cache/wbw/rust/unfinished");
    let mut killed = workspace.start("run starter.rs");
    crate::harness::wait_until(|| {
        unfinished
            .read_dir()
            .into_iter()
            .flatten()
            .any(|it| it.unwrap().path().join("target").exists())
    });
    killed.kill().unwrap();
    killed.wait().unwrap();
    let racers = [1, 2, 3].map(|n| workspace.start(&format!("run starter.rs --games 2 --out {n}")));
    let said = racers.map(|it| Ran::from(it.wait_with_output().unwrap()).exits(0).err).concat();
    assert_eq!(said.matches("Building the kit").count(), 1, "{said}");
    assert_eq!(unfinished.read_dir().unwrap().count(), 0);
}
