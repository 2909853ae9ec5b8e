use std::path::Path;
use std::{fs, io};

use serde_json::Value;

use super::*;

const LINE: &str = "players.A:10,0:0;players.B:-10,0:0;!0.123456789,1e300,30\n";

fn page(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    write(&mut out);
    String::from_utf8(out).unwrap()
}

fn replay(log: &str, title: &str) -> String {
    page(|out| drop(write_replay(log.as_bytes(), title, out).unwrap()))
}

fn report(log: Option<&str>) -> String {
    page(|out| write_report("{}", log.map(str::as_bytes), out).unwrap())
}

/// Each block, ended where a browser would end it.
fn blocks<'a>(page: &'a str, name: &str) -> Vec<&'a str> {
    let opening = format!("class=\"{name}-data\">");
    page.split(&opening).skip(1).map(|rest| rest.split_once("</script").unwrap().0).collect()
}

fn data(page: &str, name: &str) -> Option<Value> {
    let json = blocks(page, name).concat();
    (!json.is_empty()).then(|| serde_json::from_str(&json).unwrap())
}

#[test]
fn every_module_is_listed() {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("viewer/src")).unwrap();
    let files = folders.filter_map(|folder| fs::read_dir(folder.unwrap().path()).ok()).flatten();
    let listed = assets::REPORT.modules.concat();
    for file in files.map(|file| file.unwrap().path()) {
        let is_listed = listed.iter().any(|(path, _)| file.ends_with(format!("{path}.js")));
        assert!(is_listed || file.extension().is_none_or(|end| end != "js"), "{file:?}");
    }
}

#[test]
fn names_and_titles_cannot_end_their_script() {
    let name = "</script><img onerror=alert(1)>";
    let page = replay(&LINE.replace('B', name), name);
    assert!(!page.contains("<img"));
    assert_eq!(data(&page, "log").unwrap()["players"][1]["name"], name);
    assert_eq!(data(&page, "notes").unwrap()["title"], name);
}

#[test]
fn numbers_are_rounded_without_overflow() {
    let log = data(&replay(LINE, ""), "log").unwrap();
    assert_eq!(log["frames"][0]["balloon"], json!([0.1235, 1e300, 30.0]));
}

#[test]
fn the_readers_warning_reaches_the_page() {
    let notes = data(&replay(&format!("{LINE}players.A:1"), ""), "notes").unwrap();
    assert!(notes["warnings"][0].as_str().unwrap().contains("line 2"));
}

#[test]
fn only_a_report_cuts_a_long_game_and_it_says_so() {
    let log = LINE.repeat(100_001);
    let frames = |page: &str| data(page, "log").unwrap()["frames"].as_array().unwrap().len();
    assert_eq!(frames(&replay(&log, "")), 100_001);

    let (cut, short) = (report(Some(&log)), report(Some(LINE)));
    let blocks = blocks(&cut, "log");
    assert!(blocks.concat().len().abs_diff(REPORT_REPLAY_BYTES) < 200);
    assert!(blocks.iter().all(|block| block.len() < 200_000));
    let warning = data(&cut, "notes").unwrap()["warnings"][0].to_string();
    assert!(warning.contains(&format!("cut after step {} of 100000", frames(&cut) - 1)));
    assert_eq!(data(&short, "notes").unwrap()["warnings"], json!([]));
}

#[test]
fn pages_without_a_game_hold_no_log() {
    assert_eq!(data(&report(None), "results"), Some(json!({})));
    assert_eq!(data(&report(None), "log"), None);
    assert_eq!(data(&page(|out| write_viewer(out).unwrap()), "log"), None);
}

#[test]
fn failures_of_input_and_output_are_told_apart() {
    assert!(matches!(write_replay(&b"hello"[..], "", io::sink()), Err(Error::Damaged(_))));
    assert!(matches!(write_replay(LINE.as_bytes(), "", &mut [0; 9][..]), Err(Error::Write(_))));
}
