//! Files that a release wrote must open in every later one. Never change those in `tests/stored`.

use std::fs;

use crate::desk::{Desk, package_file};

fn version_1() -> Desk {
    let desk = Desk::new();
    for folder in fs::read_dir(package_file("tests/stored/1")).unwrap().map(Result::unwrap) {
        for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            let name = format!("{}/{}", folder.file_name().display(), file.file_name().display());
            desk.write(&name, fs::read(file.path()).unwrap());
        }
    }
    desk
}

/// Every value in `old` is in `new`, which may have gained keys.
fn assert_kept(old: &serde_json::Value, new: &serde_json::Value) {
    if let Some(object) = old.as_object() {
        object.iter().for_each(|(key, value)| assert_kept(value, &new[key]));
    } else if let Some(list) = old.as_array() {
        assert_eq!(list.len(), new.as_array().unwrap().len());
        list.iter().enumerate().for_each(|(index, value)| assert_kept(value, &new[index]));
    } else {
        assert_eq!(old, new);
    }
}

#[test]
fn version_1_logs_open() {
    let desk = version_1();
    assert_eq!(desk.ok("convert finished/log.json -").out, desk.read("finished/log.out"));
    desk.ok("convert finished/log.json again.json");
    assert_kept(
        &desk.read("finished/log.json").parse().unwrap(),
        &desk.read("again.json").parse().unwrap(),
    );
    desk.ok("view finished/log.json");
}

#[test]
fn version_1_results_replay() {
    let desk = version_1();
    fs::remove_file(desk.path("finished/run.json")).unwrap();
    assert!(!desk.ok("play --run finished").err.contains("warning"));
    assert_eq!(desk.read("log.out"), desk.read("finished/log.out"));
}

#[test]
fn version_1_runs_resume_and_merge() {
    let desk = version_1();
    let results = desk.read("finished/results.json").parse().unwrap();
    assert_kept(&results, &desk.json("run --resume --out unfinished"));
    assert_kept(&results, &desk.json("merge shard-1 shard-2"));
}
