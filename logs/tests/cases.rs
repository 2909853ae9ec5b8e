//! The cases that both this crate's reader and the replay page's must pass.
//!
//! Each case in `cases.json` has a `name` and a `text`, to be saved in its `encoding` (UTF-8 unless
//! given). Either it `reads` as the given names, number of frames and last frame, with a warning
//! that holds `warning` or with none, or it is refused with a message that holds each of `error`.

use std::io;

use serde_json::{Value, json};
use wbw_logs::{Error, Frame, Header, JsonWriter, Sink, TextWriter};

#[derive(Default)]
struct LastFrame(Header, Frame);

impl Sink for LastFrame {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.0 = header.clone();
        Ok(())
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.1 = frame.clone();
        Ok(())
    }
}

fn saved(case: &Value) -> Vec<u8> {
    let text = case["text"].as_str().unwrap();
    match case["encoding"].as_str() {
        Some("utf-16le") => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some("utf-16be") => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

#[test]
fn the_common_cases_pass() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("cases.json")).unwrap();
    for case in &cases {
        let name = &case["name"];
        let reads = &case["reads"];
        let mut last = LastFrame::default();
        match wbw_logs::read(saved(case).as_slice(), &mut last) {
            Ok(summary) => {
                let names: Vec<_> = last.0.players.iter().map(|player| &player.name).collect();
                assert_eq!(
                    json!([names, summary.frames]),
                    json!([reads["names"], reads["frames"]]),
                    "{name}"
                );
                assert_eq!(
                    last.1,
                    serde_json::from_value(reads["last"].clone()).unwrap(),
                    "{name}"
                );
                match (summary.warning, case["warning"].as_str()) {
                    (Some(warning), Some(part)) => assert!(warning.contains(part), "{name}"),
                    (warning, part) => assert_eq!(warning.as_deref(), part, "{name}"),
                }
            }
            Err(error) => {
                for part in case["error"].as_array().unwrap_or_else(|| panic!("{name}: {error}")) {
                    assert!(error.to_string().contains(part.as_str().unwrap()), "{name}: {error}");
                }
            }
        }
    }
}

#[test]
fn a_cut_at_any_byte_of_the_last_line_keeps_the_whole_lines() {
    let line = "players.Zoé_1:-1.25E-15,3.5:-12;players.B:1,2:3;!-0.5,1.0E-4,27.5\n";
    let log = line.repeat(2);
    for length in line.len() + 1..log.rfind(',').unwrap() + 2 {
        let summary = wbw_logs::read(&log.as_bytes()[..length], &mut LastFrame::default()).unwrap();
        assert_eq!((summary.frames, summary.warning.is_some()), (1, true), "cut at {length}");
    }
}

#[test]
fn limits_are_refused_by_name() {
    let refusal =
        |log: &str| wbw_logs::read(log.as_bytes(), &mut LastFrame::default()).unwrap_err();
    let longest = "a:0,0:0;!0,0,1\n".repeat(100_001);
    let mut json = Vec::new();
    wbw_logs::read(longest.as_bytes(), &mut JsonWriter::new(&mut json)).unwrap();
    let frame = r#",{"positions":[[0,0]],"scores":[0],"balloon":[0,0,1]}]}"#;
    let json = String::from_utf8(json).unwrap().replace("\n]}", frame);
    for log in [json, longest + "a:0,0:0;!0,0,1\n"] {
        assert!(matches!(refusal(&log), Error::TooLarge("100,000 steps")));
    }
    assert!(refusal(&"a".repeat(2 << 20)).to_string().contains("1 MiB"));
    let endless = format!("{{\"frames\":[{{\"scores\":[{}", "0,".repeat(3 << 20));
    assert!(refusal(&endless).to_string().contains("4 MiB"));
}

#[test]
fn a_name_cannot_break_the_text_format() {
    let json = json!({"format": "wbw-log", "version": 1, "players": [{"name": "<b>a;b c!"}],
        "frames": [{"positions": [[1, 2]], "scores": [3], "balloon": [4, 5, 6]}]});
    let mut text = Vec::new();
    wbw_logs::read(json.to_string().as_bytes(), &mut TextWriter::new(&mut text)).unwrap();
    assert_eq!(text, b"players._b_a_b_c_:1,2:3;!4,5,6\n");
}
