//! Shards merge to the bytes of one run.

use crate::desk::Desk;

const RUN: &str = "run Trouble Weakling Repeller --seed 8 --games 100 --steps 100 --logs 40";

fn three_shards() -> Desk {
    let desk = Desk::with_trouble("panic");
    (1..=3).for_each(|part| drop(desk.ok(&format!("{RUN} --shard {part}/3 --out s{part}"))));
    desk
}

#[test]
fn shards_merge_in_any_order_and_then_extend() {
    let desk = three_shards();
    let whole = desk.ok(&format!("{RUN} --out whole")).out;
    for order in ["s1 s2 s3", "s3 s1 s2"] {
        assert_eq!(desk.ok(&format!("merge {order} --out merged --force")).out, whole);
        desk.assert_same_files("whole", "merged");
    }
    ["whole", "merged"]
        .iter()
        .for_each(|it| drop(desk.ok(&format!("run --resume --games 150 --out {it}"))));
    desk.assert_same_files("whole", "merged");
    desk.refuses("run --resume --games 150 --out s1", &["merge it first"]);
}

#[test]
fn a_missing_repeated_unfinished_or_foreign_shard_is_named() {
    let desk = three_shards();
    desk.refuses("merge s1 s3", &["missing: 2/3"]);
    desk.refuses("merge s1 s2 s3 s2", &["shard 2/3 is repeated"]);
    desk.refuses("merge s1 s2 s3 --out s1 --force", &["s1 is one of the shards"]);
    desk.ok(&format!("{} --shard 2/3 --out bare", RUN.replace(" --logs 40", "")));
    desk.refuses("merge s1 bare s3", &["lacks whole logs of game 33", "--logs 40"]);
    desk.refuses("merge s1 s2 nowhere", &["nowhere is not a shard"]);
    desk.ok(&format!("{} --shard 1/3 --out seed9", RUN.replace("--seed 8", "--seed 9")));
    desk.refuses("merge seed9 s2 s3", &["seed9 is a shard of another run", "seed is 9, not 8"]);

    let desk = desk.setting("TROUBLE", "other code");
    desk.ok(&format!("{RUN} --shard 2/3 --out rebuilt"));
    desk.refuses("merge s1 rebuilt s3", &["rebuilt is a shard of another run", "another build"]);
    let desk = desk.setting("TROUBLE", "abort");
    assert_ne!(desk.run(&format!("{RUN} --shard 3/3 --out cut")).status, Some(0));
    desk.refuses("merge s1 s2 cut", &["shard 3/3 in cut is unfinished", "--resume"]);
    assert!(!desk.path("out").exists());
}

#[test]
fn a_shard_that_has_moved_aside_is_not_merged_over() {
    let desk = three_shards();
    desk.ok(&format!("{RUN} --shard 1/3"));
    desk.ok("run --games 1");
    desk.refuses("merge out/previous s2 s3", &["would be replaced"]);
    desk.ok("merge out/previous s2 s3 --out merged");
}
