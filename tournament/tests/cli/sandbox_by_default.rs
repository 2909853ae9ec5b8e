//! Which bots get the sandbox when nobody asks for it.

use crate::bots::shell;
use crate::harness::Workspace;

/// A bot that leaves a file of this name in the workspace, if it can.
fn leaving(workspace: &Workspace, name: &str) -> String {
    shell(&format!("(: > '{}') 2> /dev/null || true", workspace.path(name).display()), "")
}

fn rivals() -> Workspace {
    let workspace = Workspace::new();
    workspace.write_program("e/loose", leaving(&workspace, "escaped"));
    workspace.write_program("e/team/bot", leaving(&workspace, "escaped"));
    workspace.write("e/team/weights", "");
    workspace
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_folder_is_sandboxed_in_every_command_and_a_named_file_is_not() {
    let workspace = rivals();
    workspace.write_program("mine", leaving(&workspace, "ran"));
    let offered = workspace.json("run ./mine e --games 2 --steps 2")["command"].take();
    assert!(workspace.path("ran").exists());
    for line in [
        "run --resume --games 3",
        "play --run out --game 1",
        offered.as_str().unwrap().split_once(' ').unwrap().1,
        "run e/team --games 1 --steps 1",
        "play e --steps 1",
        "compare Weakling Repeller --against e --games 4 --steps 1",
        "duels e --games 2 --steps 1",
    ] {
        workspace.ok(line);
        assert!(!workspace.path("escaped").exists(), "{line}");
    }
    workspace.ok("run e --games 1 --steps 1 --no-sandbox");
    assert!(workspace.path("escaped").exists());
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_library_sandboxes_a_folder_too() {
    let workspace = rivals();
    let folder = workspace.path("e").display().to_string();
    let tournament = || wbw::Tournament::new(wbw::roster(), [&folder]).games(1).steps(1);
    tournament().run().unwrap();
    assert!(!workspace.path("escaped").exists());
    tournament().sandbox(false).run().unwrap();
    assert!(workspace.path("escaped").exists());
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_loose_manifest_does_not_take_a_folder_of_entries_out_of_it() {
    let workspace = rivals();
    workspace.write("e/bot.toml", "run = './loose'");
    workspace.plays("e");
    assert!(!workspace.path("escaped").exists());
}

#[test]
fn without_a_sandbox_a_folder_is_refused_with_the_way_out() {
    let workspace = rivals().setting("PATH", "");
    workspace.refuses("run e", &["install bubblewrap", "--no-sandbox"]);
    assert!(!workspace.path("escaped").exists());
    workspace.ok("run e --games 1 --steps 1 --no-sandbox");
    workspace.ok("play --run out --game 0");
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_prefix_decides_for_its_bot_whatever_the_flags_say() {
    let workspace = rivals();
    workspace.ok("run sandbox:e/loose --no-sandbox --games 1 --steps 1");
    workspace.ok("run --resume --no-sandbox --games 2");
    assert!(!workspace.path("escaped").exists());
    workspace.ok("run no-sandbox:e/loose --sandbox --games 1 --steps 1");
    std::fs::remove_file(workspace.path("escaped")).unwrap();

    // To another user that run is only data.
    std::fs::remove_dir_all(workspace.path(".cache")).unwrap();
    workspace.ok("run --resume --games 2");
    assert!(!workspace.path("escaped").exists());
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_clusters_libraries_are_shown_and_other_folders_on_that_path_are_not() {
    let workspace = Workspace::new();
    let [libraries, work] =
        ["modules/lib64", "work"].map(|it| workspace.path(it).display().to_string());
    workspace.write("modules/lib64/libpython.so", "");
    workspace.write("work/secret", "");
    let checks = format!("test -f \"$LD_LIBRARY_PATH/libpython.so\"; test ! -e {work}");
    workspace.write_program("bot", shell(&checks, ""));
    workspace.setting("LD_LIBRARY_PATH", &format!("{work}:.:{libraries}")).plays("sandbox:bot");
}
