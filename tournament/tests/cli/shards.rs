//! Shards merge to the bytes of one run.

use crate::harness::Workspace;

const RUN: &str = "run Trouble Weakling Repeller --seed 8 --games 100 --steps 100 --logs 40";

fn three_shards() -> Workspace {
    let workspace = Workspace::with_trouble("panic");
    (1..=3).for_each(|part| drop(workspace.ok(&format!("{RUN} --shard {part}/3 --out s{part}"))));
    workspace
}

#[test]
fn shards_merge_in_any_order_and_then_extend() {
    let workspace = three_shards();
    let whole = workspace.ok(&format!("{RUN} --out whole")).out;
    for order in ["s1 s2 s3", "s3 s1 s2"] {
        assert_eq!(workspace.ok(&format!("merge {order} --out merged --force")).out, whole);
        workspace.assert_same_files("whole", "merged");
    }
    ["whole", "merged"]
        .iter()
        .for_each(|it| drop(workspace.ok(&format!("run --resume --games 150 --out {it}"))));
    workspace.assert_same_files("whole", "merged");
    workspace.refuses("run --resume --games 150 --out s1", &["merge it first"]);
}

#[test]
fn a_missing_repeated_unfinished_or_foreign_shard_is_named() {
    let workspace = three_shards();
    workspace.refuses("merge s1 s3", &["missing: 2/3"]);
    workspace.refuses("merge s1 s2 s3 s2", &["shard 2/3 is repeated"]);
    workspace.refuses("merge s1 s2 s3 --out s1 --force", &["s1 is one of the shards"]);
    workspace.ok(&format!("{} --shard 2/3 --out bare", RUN.replace(" --logs 40", "")));
    workspace.refuses("merge s1 bare s3", &["lacks whole logs of game 33", "--logs 40"]);
    workspace.refuses("merge s1 s2 nowhere", &["nowhere is not a shard"]);
    workspace.ok(&format!("{} --shard 1/3 --out seed9", RUN.replace("--seed 8", "--seed 9")));
    workspace
        .refuses("merge s2 seed9 s3", &["seed9 is a shard of another run", "seed is 9, not 8"]);

    let workspace = workspace.setting("TROUBLE", "other code");
    workspace.ok(&format!("{RUN} --shard 2/3 --out rebuilt"));
    workspace
        .refuses("merge s1 rebuilt s3", &["rebuilt is a shard of another run", "another build"]);
    let workspace = workspace.setting("TROUBLE", "abort");
    assert_ne!(workspace.run(&format!("{RUN} --shard 3/3 --out cut")).status, Some(0));
    workspace.refuses("merge s1 s2 cut", &["shard 3/3 in cut is unfinished", "--resume"]);
    assert!(!workspace.path("out").exists());
}

#[test]
fn a_shard_that_has_moved_aside_is_not_merged_over() {
    let workspace = three_shards();
    workspace.ok(&format!("{RUN} --shard 1/3"));
    workspace.ok("run --games 1");
    workspace.refuses("merge out/previous s2 s3", &["would be replaced"]);
    workspace.ok("merge out/previous s2 s3 --out merged");
}

#[test]
fn a_merge_that_ended_part_way_goes_on_the_next_time() {
    let workspace = Workspace::with_trouble("panic");
    for part in 1..=2 {
        workspace.ok(&format!("{RUN} --shard {part}/2 --out s{part} --per-game s{part}/rows.csv"));
    }
    workspace.ok(&format!("{RUN} --out whole --per-game whole/rows.csv"));
    let merge = "merge s1 s2 --out merged --per-game merged/rows.csv";
    // Rows that cannot be written end it after the logs. A kill could leave a part of them.
    workspace.write("obstacle", "");
    workspace.run("merge s1 s2 --out merged --per-game obstacle/rows.csv").exits(2);
    workspace.write("merged/rows.csv", &workspace.read("whole/rows.csv")[..300]);
    for _ in 0..2 {
        workspace.ok(merge);
        workspace.assert_same_files("whole", "merged");
    }
    workspace.write("merged/rows.csv", workspace.read("whole/rows.csv") + "my note\n");
    workspace.refuses(merge, &["rows.csv exists"]);
    workspace.ok("run --resume --games 101 --out whole");
    workspace.refuses("merge s1 s2 --out whole", &["exists", "--force"]);
}

#[test]
fn a_merge_by_another_build_has_the_same_results_and_says_what_its_report_lacks() {
    let mut workspace = Workspace::with_trouble("");
    for part in 1..=2 {
        workspace.ok(&format!(
            "run Trouble Weakling --seed 1 --games 20 --shard {part}/2 --out p{part}"
        ));
    }
    assert!(!workspace.ok("merge p1 p2").err.contains("warning"));
    workspace = workspace.setting("TROUBLE", "other code");
    workspace.ok("merge p1 p2 --out changed").says(&["games of changed cannot be shown"]);
    let plain = Workspace::new();
    workspace.files("").iter().for_each(|(name, bytes)| plain.write(name, bytes));
    plain.ok("merge p1 p2 --out plain").says(&["the build that played them", "Trouble"]);
    assert_eq!(plain.read("plain/log.out"), plain.read("out/log.out"));
    let standings =
        |file| plain.read(file).parse::<serde_json::Value>().unwrap()["standings"].take();
    assert_eq!(standings("plain/results.json"), standings("out/results.json"));
}
