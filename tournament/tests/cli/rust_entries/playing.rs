//! A file plays the games that it plays compiled in.

use serde_json::Value;

use super::{STARTER, standings, walker, workspace};
use crate::harness::{Workspace, package_file, standing};

#[test]
fn every_built_in_bot_plays_the_same_as_a_file() {
    let workspace = workspace();
    let mut files = Vec::new();
    let mut names = Vec::new();
    let roster = wbw::roster();
    for bot in roster.bots() {
        let folder = package_file("../players/src/bots");
        let name = wbw_engine::fold_name(bot.name());
        let mut paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let path = paths
            .find(|it| wbw_engine::fold_name(it.file_stem().unwrap().to_str().unwrap()) == name);
        let path = path.map(|it| if it.is_dir() { it.join("mod.rs") } else { it }).unwrap();
        files.push(path.into_os_string().into_string().unwrap());
        names.push(bot.name());
    }
    let [as_files, compiled] = [
        shlex::try_join(files.iter().map(AsRef::as_ref)).unwrap(),
        shlex::try_join(names.iter().map(AsRef::as_ref)).unwrap(),
    ];
    assert_eq!(
        standings(&workspace, &format!("{as_files} --games 40")),
        standings(&workspace, &format!("{compiled} --games 40"))
    );
}

#[test]
fn overrides_and_threads_change_nothing_between_the_two() {
    let workspace = workspace();
    let field =
        |bot: &str| format!("{bot} {bot}:gap=2.5,speed=1.1 {bot}:salt=7 Repeller --games 300");
    let compiled = standings(&workspace, &field("Probe"));
    for threads in [1, 3] {
        assert_eq!(
            standings(&workspace, &format!("{} --threads {threads}", field("probe.rs"))),
            compiled
        );
    }
}

#[test]
fn a_batch_too_large_for_shared_memory_plays_the_same() {
    let workspace = workspace();
    let [as_file, compiled] = ["probe.rs ", "Probe "].map(|bot| {
        let line = format!("run {} --games 600 --steps 3 --seed 5 --threads 1", bot.repeat(60));
        workspace.json(&line)["standings"].take()
    });
    assert_eq!(as_file, compiled);
}

#[test]
#[cfg(unix)]
fn a_limit_on_the_size_of_files_does_not_stop_it() {
    let workspace = workspace();
    let line = "run probe.rs Repeller --games 3 --seed 5";
    let unlimited = workspace.ok(line);
    let wbw = workspace.command(line);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -f 2000; exec \"$0\" \"$@\""]).arg(wbw.get_program());
    shell.args(wbw.get_args()).current_dir(workspace.path(""));
    shell.envs(wbw.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let limited = crate::harness::Ran::from(shell.output().unwrap()).exits(0);
    assert_eq!(limited.out, unlimited.out);
}

#[test]
fn its_log_has_the_same_bytes_with_marks_and_faults() {
    let workspace = workspace();
    for dice in ["--seed 4", "--seed 4 --classic"] {
        let [compiled, as_file] = ["Probe", "probe.rs"].map(|bot| {
            let bots =
                (0..9).map(|salt| format!("{bot}:trouble=1,salt={salt} ")).collect::<String>();
            workspace.ok(&format!("play {bots} {dice} --steps 40 --out log.json --force"));
            workspace.read("log.json")
        });
        assert!(
            ["last words", "out of cheese", "\"circle\""].iter().all(|it| compiled.contains(it))
        );
        assert!(compiled == as_file, "{dice}");
    }
}

#[test]
fn a_panic_faults_one_game_and_names_its_line() {
    let workspace = workspace();
    let source = workspace.read("probe.rs");
    workspace.write("sent in/probe.rs", &source);
    for (trouble, words) in [(1, "out of {}"), (5, "a sore loser")] {
        let line = |bot| format!("{bot}:trouble={trouble} Repeller --games 40");
        assert_eq!(standings(&workspace, &line("probe.rs")), standings(&workspace, &line("Probe")));
        let number = source.lines().position(|line| line.contains(words)).unwrap() + 1;
        let place =
            format!("at {}:{number}:", std::path::Path::new("sent in").join("probe.rs").display());
        workspace.ok(&format!("run {} --seed 5", line("'sent in/probe.rs'"))).says(&[&place]);
    }
}

/// Checks that `trouble` costs the bot just the games that a panic in its place costs it.
pub fn assert_faults_alone(workspace: &Workspace, trouble: u8, cause: &str, flags: &str) {
    let blameless = |mut standings: Value| {
        for bot in standings.as_array_mut().unwrap() {
            bot["faults_by_cause"].take();
            bot["fault_kinds"].take();
            let faults = bot["first_faults"].as_array_mut().unwrap();
            faults
                .iter_mut()
                .for_each(|it| *it = [&it["game"], &it["step"]].map(Value::clone).into());
        }
        standings
    };
    let as_file =
        standings(workspace, &format!("probe.rs:trouble={trouble} Repeller --games 12 {flags}"));
    let probe = as_file.as_array().unwrap().iter().find(|bot| bot["name"] == "Probe").unwrap();
    assert!((1..12).contains(&probe["faults_by_cause"][cause].as_u64().unwrap()), "{probe}");
    let compiled = standings(workspace, "Probe:trouble=1 Repeller --games 12");
    assert_eq!(blameless(as_file), blameless(compiled));
}

#[test]
fn an_abort_an_overflow_or_a_hang_is_a_fault_in_that_game_alone() {
    let workspace = workspace();
    assert_faults_alone(&workspace, 2, "crash", "--threads 1");
    assert_faults_alone(&workspace, 3, "crash", "--threads 3");
    assert_faults_alone(&workspace, 4, "timeout", "--threads 4");
}

#[test]
fn its_stack_holds_six_mebibytes() {
    let results = workspace().json("run probe.rs:trouble=6 --games 20 --steps 20 --seed 5");
    assert_eq!(standing(&results, "Probe")["faults"], 0);
}

#[test]
fn printing_does_not_break_the_protocol() {
    let workspace = workspace();
    let hit = "        if view.can_hit() {";
    let chatty = STARTER.replace(hit, &format!("print!(\"step {{}};\", view.step());\n{hit}"));
    workspace
        .write("chatty.rs", chatty.replace("Self {\n        //", "Self { println!(\"new\");\n //"));
    workspace.write("quiet.rs", STARTER);
    let [chatty, quiet] =
        ["chatty", "quiet"].map(|it| standings(&workspace, &format!("{it}.rs --games 9")));
    assert_eq!(chatty, quiet);
    workspace.ok("play chatty.rs --steps 3").says(&["new", "step 2;"]);
}

#[test]
fn a_file_can_be_tuned() {
    let workspace = workspace();
    let tune = |bot| {
        workspace.json(&format!("tune {bot} --hold trouble --seed 1 --games 2000 --steps 60"))
    };
    let mut as_file = tune("probe.rs");
    let mut compiled = tune("Probe");
    let best = as_file["bot"].take().as_str().unwrap().replace("probe.rs:", "Probe:");
    assert_eq!(compiled["bot"].take(), best);
    assert_eq!(
        crate::harness::number(&as_file["bots"][0]["mean"]),
        crate::harness::number(&compiled["bots"][0]["mean"])
    );
}

#[test]
fn a_process_outlives_a_start_frame_of_megabytes() {
    let workspace = workspace();
    // Its 600th move is too long, which shows that one process played every game.
    let counter = "static TURNS: std::sync::Mutex<u32> = std::sync::Mutex::new(0);";
    let stride =
        "*TURNS.lock().unwrap() += 1; if *TURNS.lock().unwrap() == 600 { 99.0 } else { 1.0 }";
    workspace.write("walker.rs", walker("Walker", counter, stride));
    let crowd = "Hydrophobe ".repeat(200);
    let results =
        workspace.json(&format!("run walker.rs {crowd}--games 600 --steps 1 --threads 1"));
    assert_eq!(standing(&results, "Walker")["discarded"]["too_fast"], 1);
}
