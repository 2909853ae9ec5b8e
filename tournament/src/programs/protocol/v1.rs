//! The hello, and protocol 1: a line of JSON for each message and each reply. An error says what the
//! bot's author should change.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use wbw_engine::{Action, Game, PlayerState, Vec2, Vec3, View};

use super::v2::Opening;

pub const HELLO: &[u8] = b"{\"type\":\"hello\",\"protocol\":1,\"protocols\":[1,2]}\n";

const DECIMAL_COMMAS: &str =
    "Write a decimal point, as in 1.5, and not a comma, as in 1,5: check the program's locale";
pub const DEBUGGING: &str =
    "Standard output is for replies alone: print debugging to standard error";

#[derive(Debug, Deserialize)]
pub struct Hello {
    pub name: String,
    pub speed: f64,
    pub strength: f64,
    pub luck: f64,
    /// Any value but 2 means protocol 1, whose bots may use the key as they like.
    protocol: Option<serde_json::Value>,
    #[serde(skip)]
    pub batches: Option<Batches>,
    /// As it was written.
    #[serde(skip)]
    pub line: String,
}

/// What else a bot says when it chooses protocol 2.
#[derive(Debug, Deserialize)]
pub struct Batches {
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    /// The most that it takes at once.
    pub games: Option<NonZeroUsize>,
}

#[derive(Debug, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub default: f64,
    pub min: f64,
    pub max: f64,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Message<'a> {
    Game { seed: u64, steps: u32, you: usize, players: &'a [Entry<'a>] },
    Turn { step: u32, balloon: Flight, players: Vec<Place> },
}

#[derive(Serialize)]
pub struct Entry<'a> {
    name: &'a str,
    speed: f64,
    strength: f64,
    luck: f64,
}

impl<'a> Entry<'a> {
    /// Everyone in a game, in turn order.
    pub fn all(game: &'a Game) -> Vec<Self> {
        let entry = |(turn, player): (usize, &PlayerState)| {
            let (name, stats) = (game.name(turn), player.stats());
            Self { name, speed: stats.speed(), strength: stats.strength(), luck: stats.luck() }
        };
        game.players().iter().enumerate().map(entry).collect()
    }
}

#[derive(Serialize)]
struct Flight {
    x: f64,
    y: f64,
    height: f64,
    vx: f64,
    vy: f64,
    vz: f64,
}

#[derive(Serialize)]
struct Place {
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

pub fn write_game(out: &mut Vec<u8>, game: &Opening<'_>) {
    let &Opening { seed, steps, you, ref players, .. } = game;
    write(out, &Message::Game { seed, steps, you, players });
}

pub fn write_turn(out: &mut Vec<u8>, view: &View<'_>) {
    let seen = view.balloon();
    let (Vec2 { x, y }, Vec3 { x: vx, y: vy, z: vz }) = (seen.position, seen.velocity);
    let balloon = Flight { x, y, height: seen.height, vx, vy, vz };
    let players = view.players().map(|it| Place { x: it.position().x, y: it.position().y });
    write(out, &Message::Turn { step: view.step(), balloon, players: players.collect() });
}

fn write(out: &mut Vec<u8>, message: &Message<'_>) {
    serde_json::to_writer(&mut *out, message).expect("memory takes any write");
    out.push(b'\n');
}

pub fn read_hello(line: &[u8]) -> Result<Hello, String> {
    const FORM: &str = r#"Answer hello as in {"name":"Chaser","speed":3,"strength":3,"luck":4}"#;
    const MORE: &str = r#"A parameter is as in {"name":"gap","default":3,"min":0,"max":8}"#;
    let mut hello: Hello = read(line, FORM)?;
    if hello.protocol.as_ref().and_then(serde_json::Value::as_f64) == Some(2.0) {
        hello.batches = Some(read(line, MORE)?);
    }
    Ok(Hello { line: String::from_utf8_lossy(line.trim_ascii()).into(), ..hello })
}

/// The keys of a reply that mean nothing to us.
pub fn foreign_keys(line: &[u8]) -> Vec<String> {
    let keys = read::<BTreeMap<String, IgnoredAny>>(line, "").unwrap_or_default().into_keys();
    keys.filter(|key| key != "move" && key != "hit").collect()
}

pub fn read_action(line: &[u8]) -> Result<Action, String> {
    const FORM: &str = r#"A reply is {"move":[x,y]}, {"hit":[x,y,z]} or {}"#;
    let reply: Reply = read(line, FORM)?;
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

pub fn describe_unasked(text: &[u8]) -> String {
    let line = text.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let advice = if line.starts_with(b"{") {
        "Write one line for each turn, and none for `game`"
    } else {
        DEBUGGING
    };
    format!("it wrote {} when no reply was due. {advice}", excerpt(line))
}

fn read<T: DeserializeOwned>(line: &[u8], form: &str) -> Result<T, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if !line.starts_with(b"{") {
        return Err(format!("it wrote {}, which is not a JSON object. {DEBUGGING}", excerpt(line)));
    }
    let parsed = serde_json::from_slice(line).or_else(|_| serde_json::from_str(&with_nulls(line)));
    parsed.map_err(|error| {
        let has_comma_in_number = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
        let advice = match error.is_syntax() {
            false if error.is_eof() => &format!("{form}, all on one line"),
            true if line
                .windows(2)
                .any(|two| matches!(two, [b'[' | b',' | b'-' | b' ' | b':', b'.'])) =>
            {
                "JSON needs a digit before a decimal point, as in 0.5"
            }
            true if line.windows(3).any(has_comma_in_number) => {
                &format!("{form}. {DECIMAL_COMMAS}")
            }
            true => &format!("{form}. {DEBUGGING}"),
            false => form,
        };
        // The error may quote a string of any length.
        format!("it wrote {} ({}). {advice}", excerpt(line), shortened(&error.to_string()))
    })
}

/// Makes JSON of the ways in which languages print numbers that are not finite.
fn with_nulls(line: &[u8]) -> String {
    let marks = ['[', ']', ',', ':', '}'];
    let text = String::from_utf8_lossy(line);
    let pieces = text.split_inclusive(marks).map(|piece| {
        let word = piece.trim_end_matches(marks);
        match word.trim().parse::<f64>() {
            Ok(number) if !number.is_finite() => format!("null{}", &piece[word.len()..]),
            _ => piece.to_owned(),
        }
    });
    pieces.collect()
}

pub fn excerpt(line: &[u8]) -> String {
    format!("`{}`", shortened(&String::from_utf8_lossy(line.trim_ascii())))
}

pub fn shortened(text: &str) -> String {
    const SHOWN: usize = 70;
    let start = text.chars().take(SHOWN).map(|c| if c.is_control() { '?' } else { c });
    start.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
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
        assert!(read_hello(br#"{"name":"A","speed":1,5}"#).unwrap_err().contains("decimal point"));
    }
}
