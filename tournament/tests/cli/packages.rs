//! Folders with a `bot.toml`.

use crate::bots::shell;
use crate::harness::{Workspace, signal, wait_until};

fn team(manifest: &str, start: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("e/team/bot.toml", manifest);
    workspace.write("e/team/main.sh", shell(start, ""));
    workspace.write("e/team/data/stride", "1\n");
    workspace
}

#[test]
fn a_folder_is_one_entry_that_runs_in_place() {
    let manifest = "\u{feff}run = 'sh main.sh'\r\nname = 'Équipe'\r\nauthor = 'Two of us'\r\n";
    let workspace = team(manifest, "test -f data/stride");
    let records = ["e --no-sandbox", "e/team", "e/team/", "e/team/bot.toml"]
        .map(|spec| workspace.plays(spec));
    for bot in &records {
        assert!(bot["name"] == "Équipe" && bot["program"]["author"] == "Two of us", "{bot}");
        assert_eq!(bot["program"]["sha256"], records[0]["program"]["sha256"]);
    }
    workspace.write("e/team/bot.toml", "run = 'cd data && STRIDE=$(cat stride) sh ../main.sh'");
    workspace.write("e/team/main.sh", shell("test $STRIDE = 1", ""));
    let bot = workspace.plays("e/team");
    assert!(bot["name"] == "Shelly" && bot["program"].get("author").is_none(), "{bot}");
}

#[test]
fn it_is_hashed_whole() {
    for changed in ["data/stride", "data/new", ".settings"] {
        let workspace = team("run = 'sh main.sh'", "");
        workspace.plays("e/team --out e/team/out");
        workspace.write("e/team/.git/index", "no part of it");
        workspace.ok("run --resume --out e/team/out --games 3");
        workspace.write(&format!("e/team/{changed}"), "2\n");
        workspace.refuses("run --resume --out e/team/out --games 4", &["Shelly has changed"]);
    }
}

#[test]
fn a_bot_may_save_files_in_its_folder() {
    let workspace = team("run = 'sh main.sh'", "");
    workspace.write("e/team/main.sh", shell("", "echo turn >> data/stride; echo turn >> log"));
    workspace.ok("run e/team --games 4 --steps 3").says(&["changed while it played", "saves = "]);
    workspace.write("e/team/bot.toml", "run = 'sh main.sh'\nsaves = ['./log', 'data/']");
    let ran = workspace.ok("run e/team --games 4 --steps 3 --force");
    assert!(!ran.err.contains("changed"), "{}", ran.err);
    workspace.ok("run --resume --games 5");
}

#[test]
fn it_is_built_in_a_copy_once_for_each_content() {
    let workspace = team("", "test \"$(cat made)\" = \"$PWD\"");
    let count = workspace.path("builds");
    let build = format!("echo >> {}; pwd > made; cp main.sh bot; chmod +x bot", count.display());
    workspace.write("e/team/bot.toml", format!("run = './bot'\nbuild = '{build}'"));
    let before = workspace.files("e");
    assert_eq!(workspace.plays("e/team"), workspace.plays("e/team"));
    assert!(workspace.read("builds") == "\n" && workspace.files("e") == before);
    workspace.write("e/team/data/stride", "2\n");
    workspace.plays("e/team");
    assert_eq!(workspace.read("builds"), "\n\n");
}

#[test]
fn what_a_built_bot_saves_outlasts_an_edit_and_the_cache() {
    let manifest = "run = 'sh main.sh'\nbuild = 'true'\nsaves = ['notes/log', 'table']";
    let start = "mkdir -p notes; printf a >> notes/log
        (cat table; printf b) > new; mv new table";
    let workspace = team(manifest, start);
    workspace.write("e/team/table", "t");
    let play = || workspace.ok("play e/team --steps 1");
    play();
    play();
    workspace.write("e/team/data/stride", "2\n");
    play();
    std::fs::remove_dir_all(workspace.path(".cache")).unwrap();
    play();
    assert_eq!(
        [workspace.read("e/team/notes/log"), workspace.read("e/team/table")],
        ["aaaa", "tbbbb"]
    );
    std::fs::remove_file(workspace.path("e/team/notes/log")).unwrap();
    play();
    assert_eq!(workspace.read("e/team/notes/log"), "a");
}

#[test]
fn what_a_built_bot_saves_outlasts_a_sigterm_to_it_and_to_wbw() {
    let manifest = "run = 'sh main.sh'\nbuild = 'true'\nsaves = ['log']";
    let workspace = team(manifest, "");
    // The bot has its signal first, as it may from a scheduler.
    let sign = workspace.path("ending");
    let turn = format!("printf a >> log; : > {}; kill -TERM $$", sign.display());
    workspace.write("e/team/main.sh", shell("", &turn));
    let child = workspace.start("play e/team");
    wait_until(|| sign.exists());
    signal(child, rustix::process::Signal::TERM);
    assert!(workspace.read("e/team/log").starts_with('a'));
}

#[test]
fn each_mistake_is_named() {
    let long = format!("run = '{}'", "x".repeat(20_000));
    for (manifest, parts) in [
        ("", &["e/team/bot.toml", "missing field `run`"][..]),
        ("run = sh main.sh", &["line 1", "run = \"node main.js\""]),
        ("run = 'sh main.sh'\nbiuld = 'make'", &["line 2", "unknown field `biuld`", "`build`"]),
        ("run = ['sh', 'main.sh']", &["expected a string"]),
        ("run = ' '", &["run is empty"]),
        ("run = 'main.sh'", &["write ./main.sh"]),
        ("run = './main.sh'", &["chmod +x"]),
        ("run = 'nosuch main.sh'", &["nosuch", "not on PATH"]),
        ("run = 'sh main.sh'\nsaves = ['../x']", &["inside its folder"]),
        ("run = 'sh main.sh'\nauthor = \"a\\nb\"", &["one line"]),
        ("run = './bot'\nbuild = 'echo the reason >&2; false'", &["not build", "\nthe reason"]),
        (&long, &["over 16 KiB"]),
    ] {
        team(manifest, "").refuses("run e/team", parts);
    }
}

#[test]
fn a_link_is_never_followed_out_of_the_folder() {
    let workspace = team("run = 'sh main.sh'", "test -f again/stride");
    workspace.link("e/team/again", "data");
    workspace.link("e/team/round", ".");
    workspace.link("e/team/stray", "../../secret");
    workspace.write("secret", "mine");
    workspace.ok("run e/team --games 1 --steps 1").says(&["e/team/stray is a link out"]);
    let before = workspace.plays("e/team");
    workspace.write("secret", "still mine");
    assert_eq!(workspace.plays("e/team"), before);

    workspace.link("other/bot.toml", "../secret");
    assert!(!workspace.run("run other").exits(2).says(&["ordinary file"]).err.contains("mine"));
}

#[test]
#[ignore = "needs Node and bubblewrap"]
fn the_sandbox_shows_it_its_folder_and_confines_its_build() {
    let workspace = team("", "");
    workspace.write("secret", "mine");
    workspace.link("e/team/stray", workspace.path("secret").to_str().unwrap());
    workspace.write("e/team/package.json", r#"{"type": "module"}"#);
    workspace.write("e/team/helper.js", "export const stride = import.meta.url;");
    let checks = "import './helper.js'; import * as own from 'node:fs';
        own.readFileSync('data/stride');
        if (own.existsSync('stray')) process.exit(1);
        try { own.writeFileSync('made', ''); process.exit(1); } catch {}\n";
    workspace.write("e/team/main.js", format!("{checks}{}", include_str!("../bots/plain.js")));
    workspace.write("e/team/bot.toml", "run = 'node main.js'");
    workspace.plays("e");

    workspace.write(
        "e/team/bot.c",
        "#include <unistd.h>\nint main() { execl(\"/bin/sh\", \"sh\", \"main.sh\", NULL); }",
    );
    workspace
        .write("e/team/bot.toml", "run = './bot'\nbuild = 'cc -o bot bot.c && test ! -e stray'");
    workspace.plays("e");
    workspace.refuses("run e --no-sandbox", &["does not build"]);
}

#[test]
fn what_a_built_bot_saves_by_renaming_outlasts_a_kill_and_an_edit() {
    let start = "(cat table; printf b) > new; mv new table";
    let workspace = team("run = 'sh main.sh'\nbuild = 'true'\nsaves = ['table']", start);
    workspace.write("e/team/table", "t");
    let mut long = workspace.start("run e/team --games 1000000 --threads 1");
    wait_until(|| workspace.path("out/run.json").exists());
    long.kill().and_then(|()| long.wait()).unwrap();
    workspace.write("e/team/data/stride", "2\n");
    workspace.ok("play e/team --steps 1");
    assert_eq!(workspace.read("e/team/table"), "tbb");
}
