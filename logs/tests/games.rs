//! Logs of games that are really played: their marks, their limits, and situations from them.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use wbw_engine::prelude::*;
use wbw_engine::{Deal, Entrant, Fault, Lineup, Played, Seat, Turn};
use wbw_logs::{FrameError, JsonWriter, Recorder, TextWriter, situation, situation_of};

struct Script<F>(F);

impl<F: Fn(&View<'_>) -> Action> Seat for Script<F> {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Played, Box<Fault>> {
        let action = self.0(&turn.view());
        Ok(turn.play(action))
    }
}

fn json_log(
    names: &[&str],
    deal: &Deal,
    steps: u32,
    act: impl Fn(&View<'_>) -> Action + Clone + Send + Sync + 'static,
) -> Vec<u8> {
    let entrant =
        Entrant::new("", Stats::new(4.0, 1.0, 5.0), move |_| Box::new(Script(act.clone())));
    let lineup = Lineup::new(names.iter().map(|&name| entrant.clone().renamed(name))).unwrap();
    let mut log = Vec::new();
    let mut recorder = Recorder::new(deal, JsonWriter::new(&mut log));
    lineup.play(deal, steps, &mut recorder);
    recorder.finish().unwrap();
    log
}

fn copied(log: &[u8]) -> (Vec<u8>, Option<String>) {
    let mut copy = Vec::new();
    let warning = wbw_logs::read(log, &mut JsonWriter::new(&mut copy)).unwrap().warning;
    (copy, warning)
}

fn parsed(log: &[u8]) -> Value {
    serde_json::from_slice(log).unwrap()
}

#[test]
fn marks_follow_their_step_and_unknown_kinds_are_skipped() {
    let log = json_log(&["A", "B"], &Deal::classic(1), 3, |view| {
        if (view.step(), view.me().turn()) == (1, 1) {
            view.note(format_args!("\"{}\"\n", view.step()));
            view.draw_point(Vec2::X);
            view.draw_line(Vec2::ZERO, Vec2::new(1.0, 2.0));
            view.draw_circle(Vec2::X, -3.0);
        }
        Action::Wait
    });
    let marks = json!([{"player": 1, "note": "\"1\"\n"}, {"player": 1, "point": [1.0, 0.0]},
        {"player": 1, "line": [0.0, 0.0, 1.0, 2.0]}, {"player": 1, "circle": [1.0, 0.0, 3.0]}]);
    let frames = &parsed(&log)["frames"];
    assert_eq!([0, 1, 2, 3].map(|k| frames[k].get("marks")), [None, None, Some(&marks), None]);
    let text = String::from_utf8(log.clone()).unwrap();
    let later = text.replace(r#""marks":["#, r#""marks":[{"player":0,"arc":[1]},"#);
    assert_eq!(copied(later.as_bytes()).0, log);
    let stranger = text.replace(r#""player":1"#, r#""player":2"#);
    assert!(wbw_logs::read(stranger.as_bytes(), &mut TextWriter::new(Vec::new())).is_err());
}

#[test]
fn the_largest_frame_can_be_read() {
    let name = "\u{1}".repeat(10_000);
    let log = json_log(&[name.as_str(); 256], &Deal::classic(1), 1, |view| {
        let far = Vec2::new(-1.234_567_890_123_456_7e-300, -1.234_567_890_123_456_7e-300);
        (0..63).for_each(|_| view.draw_line(far, far));
        view.note("\u{1}".repeat(100_000));
        std::panic::resume_unwind(Box::new("\u{1}".repeat(100_000)))
    });
    assert!(log.len() > 3_500_000);
    assert_eq!(copied(&log), (log, None));
}

#[test]
fn a_long_name_is_cut_with_a_warning() {
    let name = "é".repeat(101);
    let json = json!({"format": "wbw-log", "version": 1, "players": [{"name": name}],
        "frames": [{"positions": [[1, 2]], "scores": [3], "balloon": [4, 5, 6]}]});
    for log in [json.to_string(), format!("players.{name}:1,2:3;!4,5,6")] {
        let (copy, warning) = copied(log.as_bytes());
        assert_eq!(parsed(&copy)["players"][0]["name"], "é".repeat(100));
        assert!(warning.unwrap().contains("100 characters"));
        assert_eq!(copied(&copy).1, None);
    }
}

fn spiker(view: &View<'_>) -> Action {
    match view.step() % 7 {
        0 => Action::Hit(Vec3::UP * f64::NAN),
        _ if view.can_hit() => view.hit_along(Vec3::new(1.0, 1.0, -1.0)),
        _ => view.chase(1.0),
    }
}

#[test]
fn a_frame_is_written_as_serde_would() {
    let log = json_log(&["A", "B", "C"], &Deal::shuffled(1, 0), 300, |view| {
        view.draw_point(view.me().position());
        assert!(view.step() < 200 || view.me().turn() > 0);
        if view.step() == 5 { Action::Move(Vec2::X * 99.0) } else { spiker(view) }
    });
    let log = String::from_utf8(log).unwrap();
    for line in log.lines().skip(1).take(301).map(|line| line.trim_end_matches(',')) {
        let frame: wbw_logs::Frame = serde_json::from_str(line).unwrap();
        assert_eq!(serde_json::to_string(&frame).unwrap(), line);
    }
    let keys = ["move", "hit", "discarded", "last_hitter", "credit", "odds", "faults", "marks"];
    assert!(keys.iter().all(|key| log.contains(&format!("\"{key}\":"))));
}

#[test]
fn a_situation_is_just_what_the_player_saw() {
    for deal in [Deal::shuffled(3, 9), Deal::classic(3).with_seats(vec![2, 0, 1])] {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let diary = Arc::clone(&seen);
        let log = json_log(&["A", "B", "C"], &deal, 30, move |view| {
            diary.lock().unwrap().push((view.me().name().to_owned(), format!("{view:?}")));
            spiker(view)
        });
        for (index, (name, view)) in seen.lock().unwrap().iter().enumerate() {
            let step = index as u32 / 3;
            let game = situation_of(log.as_slice(), name, step).unwrap().start().unwrap();
            assert_eq!((&format!("{:?}", game.view()), game.view().steps()), (view, 30));
            let start = situation(log.as_slice(), step).unwrap().start().unwrap();
            assert_eq!(start.game().last_hitter(), game.game().last_hitter());
            assert_eq!(&format!("{:?}", start.view()) == view, index % 3 == 0);
        }
        let end = situation(log.as_slice(), 30).unwrap().start().unwrap();
        assert!(end.is_over() && end.game().last_hitter().is_some());
    }
}

#[test]
fn a_log_without_the_situation_says_why() {
    let log = json_log(&["A", "B"], &Deal::shuffled(3, 9), 5, spiker);
    let log = log.as_slice();
    let text = "players.A:1,2:3;!4,5,6\n".repeat(2);
    assert!(matches!(situation(text.as_bytes(), 0), Err(FrameError::NoDetail)));
    assert!(matches!(situation_of(text.as_bytes(), "A", 0), Err(FrameError::NoDetail)));
    assert!(matches!(situation(&log[..99], 0), Err(FrameError::Log(_))));
    assert!(matches!(situation(log, 6), Err(FrameError::PastTheEnd { steps: 5, .. })));
    assert!(matches!(situation_of(log, "A", 5), Err(FrameError::PastTheEnd { steps: 5, .. })));
    assert!(matches!(situation_of(log, "C", 0), Err(FrameError::NoSuchPlayer { .. })));
    let edited = |from, to| String::from_utf8_lossy(log).replace(from, to);
    let reseeded = edited(r#""seed":"3""#, r#""seed":"4""#);
    assert!(matches!(situation_of(reseeded.as_bytes(), "A", 0), Err(FrameError::DoesNotReplay)));
    let greedy = edited(r#""luck":5.0"#, r#""luck":6.0"#);
    assert!(matches!(situation(greedy.as_bytes(), 0), Err(FrameError::Stats(_))));
}

#[test]
fn text_is_read_by_its_byte_order_mark_or_as_utf_8() {
    let files: [&[u8]; 5] =
        [b"\xc3\xa9", b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9", b"\xe9"];
    assert_eq!(files.map(wbw_logs::read_text), ["é", "é", "é", "é", "\u{fffd}"]);
}
