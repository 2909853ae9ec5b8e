//! Nothing of the user's is lost, and no damaged log passes for a whole one.

use crate::harness::Workspace;

#[test]
fn a_file_that_wbw_did_not_write_is_replaced_only_by_force() {
    let run = "run contest --seed 1 --games 5 --steps 9";
    for (file, line) in [
        ("out/report.html", run.to_owned()),
        ("out/run.json", run.to_owned()),
        ("out/log.out", run.to_owned()),
        ("kept/games/000003.json", format!("{run} --logs 5 --out kept")),
        ("games.csv", format!("{run} --per-game games.csv")),
        ("log.out", "play".into()),
        ("replay.html", "play --view".into()),
        ("replay.html", "view".into()),
    ] {
        let workspace = Workspace::new();
        workspace.write(file, "MINE");
        workspace.refuses(&line, &[file, "--force"]);
        assert_eq!(workspace.read(file), "MINE");
        workspace.ok(&format!("{line} --force"));
        assert_ne!(workspace.read(file), "MINE");
    }
}

#[test]
fn neither_moving_aside_nor_extending_replaces_a_file_of_the_users() {
    let workspace = Workspace::new();
    let run = "run contest --seed 1 --games 5 --steps 9";
    workspace.ok(run);
    workspace.write("out/previous/report.html", "MINE");
    workspace.write("out/games/000003.json", "MINE");
    let before = workspace.read("out/run.json");
    workspace.refuses(run, &["out/previous/report.html", "--force"]);
    workspace.refuses("run --resume --logs 5", &["000003.json", "move it away"]);
    assert_eq!(
        ["out/previous/report.html", "out/games/000003.json"].map(|it| workspace.read(it)),
        ["MINE"; 2]
    );
    assert_eq!(workspace.read("out/run.json"), before);
}

#[test]
fn a_damaged_log_is_named_by_merge_and_mended_by_resume() {
    for format in ["both", "text", "json"] {
        let workspace = Workspace::new();
        let run =
            format!("run contest --seed 7 --games 6 --steps 50 --logs all --log-format {format}");
        (1..=2)
            .for_each(|part| drop(workspace.ok(&format!("{run} --shard {part}/2 --out p{part}"))));
        workspace.ok(&format!("{run} --out whole"));
        assert_eq!(workspace.files("whole/games").len(), if format == "both" { 12 } else { 6 });
        let kind = if format == "text" { "out" } else { "json" };
        let log = format!("p2/games/000004.{kind}");
        let other = workspace.read(&format!("p2/games/000005.{kind}"));
        let whole = workspace.read(&log);
        let mut damage = vec![&whole[..500], &whole[..whole.len() - 4], ""];
        damage.extend((format != "text").then_some(&*other));
        for text in damage {
            workspace.write(&log, text);
            workspace.refuses("merge p1 p2 --out merged", &["lacks whole logs of game 4"]);
            workspace.ok("run --resume --out p2").says(&["Played 1 game again"]);
        }
        workspace.ok("merge p1 p2 --out merged");
        workspace.assert_same_files("whole", "merged");
    }
}

#[test]
fn force_over_a_damaged_run_leaves_none_of_its_logs() {
    let workspace = Workspace::new();
    workspace.ok("run contest --seed 1 --games 6 --steps 9 --logs all --out r");
    workspace.write("r/run.json", &workspace.read("r/run.json")[..200]);
    workspace.write("r/games/000099.json", "MINE");
    workspace.ok("run contest --seed 2 --games 6 --steps 9 --logs 1 --out r --force");
    let left: Vec<_> = workspace.files("r/games").into_keys().collect();
    assert_eq!(left, ["000000.json", "000000.out", "000099.json"]);
}

#[cfg(unix)]
#[test]
fn the_results_stand_without_a_log_or_a_report() {
    let workspace = Workspace::new();
    // Room for the results, but not for a log or a page.
    let script =
        "trap '' XFSZ; ulimit -f 100; exec \"$0\" run Weakling Repeller --seed 1 --games 3";
    let mut shell = std::process::Command::new("sh");
    let capped =
        shell.args(["-c", script, crate::harness::WBW]).current_dir(workspace.path("")).output();
    let ran = crate::harness::Ran::from(capped.unwrap())
        .exits(0)
        .says(&["has no logs", "not their report"]);
    assert!(ran.out.contains("Weakling") && workspace.path("out/results.json").exists());
    workspace.ok("run --resume");
    workspace.ok("run Weakling Repeller --seed 1 --games 3 --out whole");
    workspace.assert_same_files("out", "whole");
}

#[test]
fn logs_that_nobody_asked_for_stop_neither_a_run_nor_a_merge() {
    let workspace = Workspace::new();
    let run = "run contest --seed 1 --games 4 --steps 9";
    workspace.write("p1/log.out/mine", "");
    workspace.ok(&format!("{run} --shard 1/2 --out p1")).says(&["has no logs"]);
    workspace.ok(&format!("{run} --shard 2/2 --out p2"));
    assert_eq!(
        workspace.ok("merge p1 p2").says(&["lacks whole logs of game 0"]).out,
        workspace.ok(run).out
    );
}

#[test]
fn a_run_that_an_editor_has_laid_out_anew_still_resumes() {
    let workspace = Workspace::new();
    workspace.ok("run 'A=Player1:salt=3' Weakling --seed 1 --games 5 --steps 9");
    workspace.write(
        "out/run.json",
        format!("\u{feff}{}", workspace.read("out/run.json").replace(",\"", ",\r\n  \"")),
    );
    workspace.refuses("run --resume A=Player1:salt=4 Weakling", &["other parameters"]);
    assert_eq!(workspace.json("run --resume --games 6")["games"], 6);
}

#[test]
fn evidence_outlasts_the_command_and_stays_out_of_the_results() {
    let workspace = Workspace::with_trouble("panic");
    workspace.ok("run Trouble Weakling --seed 1 --games 30 --steps 20");
    assert!(
        workspace.read("out/faults.json").contains("examples/unruly.rs")
            && !workspace.read("out/results.json").contains("examples")
    );
    workspace.ok("run --resume").says(&["unruly.rs"]);
    assert!(workspace.read("out/report.html").contains("unruly.rs"));
}

#[test]
fn a_log_is_never_replaced_by_what_is_made_of_it() {
    let workspace = Workspace::new();
    workspace.ok("play --steps 5 --out g.json");
    let log = workspace.read("g.json");
    for line in ["view g.json --out ./g.json --force", "convert g.json g.json --force"] {
        workspace.refuses(line, &["g.json is the log itself"]);
        assert_eq!(workspace.read("g.json"), log);
    }
}

#[test]
fn a_compressed_log_is_called_that() {
    let workspace = Workspace::new();
    let log = workspace.ok("play --seed 1 --out -").out;
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut packed, log.as_bytes()).unwrap();
    workspace.write("log.out.gz", packed.finish().unwrap());
    workspace.refuses("view log.out.gz", &["log.out.gz", "unpack it first"]);
}
