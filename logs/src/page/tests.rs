use std::io;

use serde_json::Value;

use super::*;

const LINE: &str = "players.A:10,0:0;players.B:-10,0:0;!0.123456789,1e300,30\n";
const EMPTY: Report =
    Report { results_json: "{}", evidence_json: "[]", run_json: "{}", clips: &[] };

fn page(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    write(&mut out);
    String::from_utf8(out).unwrap()
}

fn replay(log: &str, title: &str) -> String {
    page(|out| drop(write_replay(log.as_bytes(), title, out).unwrap()))
}

fn report(log: Option<&str>) -> String {
    page(|out| EMPTY.write(log.map(str::as_bytes), out).unwrap())
}

fn clip(log: &str, most_bytes: usize) -> String {
    let mut clip = Clip::new(Vec::new(), most_bytes);
    crate::read(log.as_bytes(), &mut clip).unwrap();
    clip.into_text()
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
fn a_page_holds_only_the_modules_that_it_uses() {
    let holds = |page: &str| {
        ["ui/dom", "report/main", "site/main"]
            .map(|path| page.contains(&format!("\"#src/{path}.js\":")))
    };
    assert_eq!(holds(&replay(LINE, "")), [true, false, false]);
    assert_eq!(holds(&report(None)), [true, true, false]);
}

#[test]
fn names_and_titles_cannot_end_their_script() {
    let name = "</script><img onerror=alert(1)>";
    let page = replay(&LINE.replace('B', name), name);
    assert!(!page.contains("<img"));
    let header = blocks(&page, "game")[0].lines().next().unwrap();
    assert_eq!(serde_json::from_str::<Value>(header).unwrap()["players"][1]["name"], name);
    assert_eq!(data(&page, "notes").unwrap()["title"], name);
}

#[test]
fn a_clip_is_plain_ascii_and_cut_after_a_whole_frame() {
    let log = LINE.replace('B', "<Zoé🎈>").repeat(10);
    let text = clip(&log, usize::MAX);
    assert!(text.is_ascii() && !text.contains('<'));
    assert_eq!(text.lines().count(), 11);
    assert_eq!(clip(&log, text.len()), text);
    assert_eq!(clip(&log, text.len() - 1), text.split_inclusive('\n').take(10).collect::<String>());
}

#[test]
fn a_clip_of_the_first_game_spares_reading_its_log() {
    let clips = [0, 7].map(|game| (game, clip(LINE, 1000)));
    let report = Report { clips: &clips, ..EMPTY };
    let page = page(|out| report.write(Some(&b"not a log"[..]), out).unwrap());
    assert_eq!([blocks(&page, "game-0"), blocks(&page, "game-7")], [[&clips[0].1]; 2]);
}

#[test]
fn pages_of_this_release_and_the_last_are_known() {
    let page = report(None);
    let earlier = page.replace("<meta name=\"generator\" content=\"wbw\">\n", "");
    assert!(earlier != page && is_page(page.as_bytes()) && is_page(earlier.as_bytes()));
    assert!(!is_page(b"<!doctype html>\n<title>My notes on Water Balloon Wars</title>"));
}

#[test]
fn the_readers_warning_reaches_the_page() {
    let notes = data(&replay(&format!("{LINE}players.A:1"), ""), "notes").unwrap();
    assert!(notes["warnings"][0].as_str().unwrap().contains("line 2"));
}

#[test]
fn only_a_report_cuts_a_long_game_and_it_reads_no_further() {
    let log = LINE.repeat(100_001);
    assert_eq!(blocks(&replay(&log, ""), "game").concat().lines().count(), 1 + 100_001);

    let cut = report(Some(&format!("{log}not a log\n")));
    let blocks = blocks(&cut, "game-0");
    assert!((FIRST_GAME_BYTES - 100..=FIRST_GAME_BYTES).contains(&blocks.concat().len()));
    assert!(blocks.iter().all(|block| block.len() < 200_000 && block.ends_with('\n')));
}

#[test]
fn a_game_too_large_for_a_browser_is_cut_with_a_warning() {
    let mut warning = None;
    let log = LINE.repeat(100);
    let page =
        page(|out| warning = write_game(&mut log.as_bytes(), "", 1000, out).unwrap().warning);
    let last_step = blocks(&page, "game")[0].lines().count() - 2;
    assert!(warning.as_ref().unwrap().contains(&format!("cut after step {last_step} of 99")));
    let notes = data(&page, "notes").unwrap();
    assert_eq!((&notes["warnings"], &notes["isCut"]), (&json!([warning]), &json!(true)));
}

#[test]
fn pages_without_a_game_hold_none() {
    assert_eq!(data(&report(None), "results"), Some(json!({})));
    assert!(blocks(&report(None), "game-0").is_empty());
    assert!(blocks(&page(|out| write_viewer(out).unwrap()), "game").is_empty());
}

#[test]
fn failures_of_input_and_output_are_told_apart() {
    assert!(matches!(write_replay(&b"hello"[..], "", io::sink()), Err(Error::Damaged(_))));
    assert!(matches!(write_replay(LINE.as_bytes(), "", &mut [0; 9][..]), Err(Error::Write(_))));
}
