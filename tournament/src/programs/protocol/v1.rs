//! Protocol 1: one game at a time, with a line of JSON for each message and each reply.
//!
//! A reply does not say which turn it answers, so one line too many would make each later reply a
//! turn late. That is why lines that are not due are mistakes here.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wbw_engine::{Action, Vec2, Vec3};

use super::codec::{Advice, GameStart, Protocol, Replies, Turn};
use super::json_line::{DEBUGGING, DECIMAL_COMMAS, excerpt, first_line, parse};

pub const ONE_LINE: &str = "Write one line for each turn, and none for `game`";

pub struct V1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Message<'a> {
    Game { seed: u64, steps: u32, you: usize, players: &'a RawValue },
    Turn { step: u32, balloon: BalloonState, players: Vec<Position> },
}

#[derive(Serialize)]
struct BalloonState {
    x: f64,
    y: f64,
    height: f64,
    vx: f64,
    vy: f64,
    vz: f64,
}

#[derive(Serialize)]
struct Position {
    x: f64,
    y: f64,
}

/// A number that is not finite arrives as `None`.
#[derive(Deserialize)]
struct Reply {
    #[serde(rename = "move")]
    walk: Option<Vec<Option<f64>>>,
    hit: Option<Vec<Option<f64>>>,
}

impl Protocol for V1 {
    fn has_ends(&self) -> bool {
        false
    }

    fn write_start(&self, out: &mut Vec<u8>, games: &[GameStart<'_>]) -> bool {
        let GameStart { seed, steps, you, players, .. } = games[0];
        write(out, &Message::Game { seed, steps, you, players });
        false
    }

    fn write_turns(&self, out: &mut Vec<u8>, turns: &mut dyn Iterator<Item = Turn<'_>>) {
        let Turn { step, balloon, positions, .. } = turns.next().expect("its one game waits");
        let Vec2 { x, y } = balloon.position;
        let Vec3 { x: vx, y: vy, z: vz } = balloon.velocity;
        let balloon = BalloonState { x, y, height: balloon.height, vx, vy, vz };
        let players = positions.iter().map(|&Vec2 { x, y }| Position { x, y }).collect();
        write(out, &Message::Turn { step, balloon, players });
    }

    fn write_end(&self, _out: &mut Vec<u8>, _scores: &[(usize, i64)]) -> bool {
        false
    }

    fn read(&self, bytes: &[u8], replies: &mut Replies) -> Result<usize, String> {
        let (used, line) = first_line(bytes)?;
        let Some(line) = line else { return Ok(used) };
        let action = read_action(line)?;
        if action == Action::Wait && line.trim_ascii() != b"{}" {
            replies.maybe_stray = maybe_stray(line);
        }
        replies.actions.push(action);
        replies.awaited = None;
        Ok(used)
    }

    fn mistake_in_unasked(&self, bytes: &[u8]) -> Option<String> {
        let line = bytes.trim_ascii_start().split(|&byte| byte == b'\n').next()?;
        let advice = match line.first()? {
            b'{' => ONE_LINE,
            _ => DEBUGGING,
        };
        Some(format!("it wrote {} when no reply was due. {advice}", excerpt(line)))
    }

    fn advice(&self) -> Advice {
        Advice {
            on_partial_reply: "end each reply with a newline, and flush standard output",
            on_reading: "flush standard output after each reply",
            on_silence: Some("check that it flushes standard output after each reply"),
        }
    }
}

fn write(out: &mut Vec<u8>, message: &Message<'_>) {
    serde_json::to_writer(&mut *out, message).expect("memory takes any write");
    out.push(b'\n');
}

/// Whether the first of these lines is an action and no more, and so is no note between games.
pub fn starts_with_reply(bytes: &[u8]) -> bool {
    let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    read_action(line).is_ok_and(|action| action != Action::Wait || maybe_stray(line).is_none())
}

/// None if the line has only the keys of a reply.
fn maybe_stray(line: &[u8]) -> Option<String> {
    let mut keys = parse::<BTreeMap<String, IgnoredAny>>(line, "").ok()?.into_keys();
    keys.any(|key| key != "move" && key != "hit").then(|| {
        let stray = excerpt(line);
        format!("it wrote an extra line, {stray}, as well as its reply to one turn. {DEBUGGING}")
    })
}

fn read_action(line: &[u8]) -> Result<Action, String> {
    const FORM: &str = r#"A reply is {"move":[x,y]}, {"hit":[x,y,z]} or {}"#;
    let reply: Reply = parse(line, FORM)?;
    let number = |part: &Option<f64>| part.unwrap_or(f64::NAN);
    match (reply.walk.as_deref(), reply.hit.as_deref()) {
        (None, None) => Ok(Action::Wait),
        (Some([x, y]), None) => Ok(Action::Move(Vec2::new(number(x), number(y)))),
        (None, Some([x, y, z])) => Ok(Action::Hit(Vec3::new(number(x), number(y), number(z)))),
        (Some([_, _, _, ..]), None) | (None, Some([_, _, _, _, ..])) => Err(format!(
            "it wrote {}, with too many numbers. {FORM}. {DECIMAL_COMMAS}",
            excerpt(line)
        )),
        _ => Err(format!("it wrote {}. {FORM}", excerpt(line))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_as_languages_write_them() {
        let action = |line: &str| format!("{:?}", read_action(line.as_bytes()).unwrap());
        assert_eq!(
            action("\u{feff} {\"say\":[1], \"move\": [1, -2.5E-1], \"hit\": null}\r"),
            "Move(Vec2 { x: 1.0, y: -0.25 })"
        );
        assert_eq!(action("{}"), "Wait");
        for odd in ["NaN", "-Infinity", "nan", "inf", "null", "1e999"] {
            assert_eq!(
                action(&format!("{{\"hit\":[0, {odd},1]}}")),
                "Hit(Vec3 { x: 0.0, y: NaN, z: 1.0 })"
            );
        }
    }

    #[test]
    fn a_long_reply_gets_a_short_message() {
        let line = format!(r#"{{"move":"{}"}}"#, "x".repeat(60_000));
        assert!(read_action(line.as_bytes()).unwrap_err().len() < 300);
    }

    #[test]
    fn each_mistake_gets_its_own_advice() {
        let cases = [
            ("thinking...", "standard error"),
            ("[[1,2]]", "standard error"),
            ("{'x': 1}", "standard error"),
            (r#"{"move":[1,5,2,25]}"#, "decimal point"),
            (r#"{"move":[1,05,2]}"#, "decimal point"),
            (r#"{"move":[.5,0]}"#, "a digit before"),
            ("{", "on one line"),
            (r#"{"move":[1]}"#, "A reply is"),
            (r#"{"move":["1","2"]}"#, "A reply is"),
            (r#"{"move":[1,2],"hit":[1,2,3]}"#, "A reply is"),
        ];
        for (line, advice) in cases {
            assert!(read_action(line.as_bytes()).unwrap_err().contains(advice), "{line}");
        }
    }
}
