//! The form that a game takes inside a page. `viewer/src/log/clip-reader.js` reads it.
//!
//! It is ASCII, without `<`. The first line is the header as JSON, and each other line is a frame:
//!
//! 1. a digit of flags, the balloon, and then its velocity, the last hitter and the splash;
//! 2. for each player a digit of flags, and then its position, its score and its action;
//! 3. the frame's faults and marks as JSON, if it has any.
//!
//! The flags say which parts are there.

use std::io::{self, Write};

use serde_json::json;
use wbw_engine::Discard;

use super::line_encoder::LineEncoder;
use crate::{Frame, Header, LoggedAction, Sink};

const VERSION: u32 = 1;

// A frame's flags.
const VELOCITY: u8 = 1;
const LAST_HITTER: u8 = 2;
const SPLASH: u8 = 4;
const CREDIT: u8 = 8;

// A player's flags. The lowest two bits are its kind of action, or 0 where the log has none.
const WAIT: u8 = 1;
const MOVE: u8 = 2;
const HIT: u8 = 3;
const MOVED: u8 = 4;
const SCORED: u8 = 8;
/// Left out for a move that is the change in position.
const VECTOR: u8 = 16;
const DISCARDED: u8 = 32;

/// Packs a game into `out`. It refuses a line that would pass its limit, and every one after.
#[derive(Debug)]
pub(super) struct Packer<W> {
    pub(super) out: W,
    room: Option<usize>,
    line: LineEncoder,
    balloon: [f64; 3],
    balloon_units: [f64; 3],
    velocity_units: [f64; 3],
    players: Vec<PreviousState>,
}

/// A player in the frame before.
#[derive(Clone, Debug, Default)]
struct PreviousState {
    position: [f64; 2],
    /// The position as the reader has it. Counting from this keeps rounding from adding up.
    units: [f64; 2],
    score: i64,
}

impl<W: Write> Packer<W> {
    pub(super) fn new(out: W, most_bytes: usize) -> Self {
        Self {
            out,
            room: Some(most_bytes),
            line: LineEncoder::default(),
            balloon: [0.0; 3],
            balloon_units: [0.0; 3],
            velocity_units: [0.0; 3],
            players: Vec::new(),
        }
    }

    /// Whether it has refused a line.
    pub(super) fn is_full(&self) -> bool {
        self.room.is_none()
    }

    fn end_line(&mut self) -> io::Result<()> {
        let LineEncoder(line) = &mut self.line;
        line.push(b'\n');
        self.room = self.room.and_then(|room| room.checked_sub(line.len()));
        let status = self
            .room
            .ok_or(io::ErrorKind::QuotaExceeded.into())
            .and_then(|_| self.out.write_all(line));
        line.clear();
        status
    }

    fn events(&mut self, frame: &Frame) {
        let line = &mut self.line;
        let splash = frame.splash.as_ref();
        let credit = splash.and_then(|splash| splash.credit);
        line.flags(
            flag(VELOCITY, frame.velocity.is_some())
                | flag(LAST_HITTER, frame.last_hitter.is_some())
                | flag(SPLASH, splash.is_some())
                | flag(CREDIT, credit.is_some()),
        );
        line.changes(frame.balloon, &mut self.balloon_units);
        if let Some(velocity) = frame.velocity {
            line.changes(velocity, &mut self.velocity_units);
        }
        let named = [frame.last_hitter, splash.map(|splash| splash.player), credit];
        for player in named.into_iter().flatten() {
            line.digits::<2>(player as u64);
        }
        for &odds in splash.iter().flat_map(|splash| &splash.odds) {
            line.change(odds, &mut 0.0);
        }
    }

    fn player(&mut self, frame: &Frame, player: usize) {
        let line = &mut self.line;
        let before = &mut self.players[player];
        let position = frame.positions[player];
        let score = frame.scores[player];
        let action = frame.actions.get(player);
        let (kind, vector) = action.map_or((0, &[][..]), kind_and_vector);
        let cause = action.and_then(|action| action.discarded.as_deref());
        let cause = cause.and_then(|key| Discard::ALL.iter().position(|it| it.key() == key));
        let leads_here = |axis: usize| vector[axis].map(|by| before.position[axis] + by);
        let is_implied =
            kind == MOVE && cause.is_none() && [0, 1].map(leads_here) == position.map(Some);
        let flags = kind
            | flag(MOVED, position != before.position)
            | flag(SCORED, score != before.score)
            | flag(VECTOR, !is_implied && !vector.is_empty())
            | flag(DISCARDED, cause.is_some());
        line.flags(flags);
        if flags & MOVED != 0 {
            line.changes(position, &mut before.units);
        }
        if flags & SCORED != 0 {
            line.exact(score as f64);
        }
        if flags & VECTOR != 0 {
            vector.iter().for_each(|part| line.change(part.unwrap_or(f64::NAN), &mut 0.0));
        }
        if let Some(cause) = cause {
            line.digits::<1>(cause as u64);
            line.exact(violation(Discard::ALL[cause], vector, before.position, self.balloon));
        }
        before.position = position;
        before.score = score;
    }
}

impl<W: Write> Sink for Packer<W> {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        let Header { seed, game, dice, notices, players } = header;
        self.players = vec![PreviousState::default(); players.len()];
        let seed = seed.map(|seed| seed.to_string());
        let mut line = json!({ "clip": VERSION, "seed": seed, "game": game, "dice": dice, "players": players });
        if !notices.is_empty() {
            line["notices"] = json!(notices);
        }
        self.line.json(&line);
        self.end_line()
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.events(frame);
        for player in 0..self.players.len() {
            self.player(frame, player);
        }
        if !(frame.faults.is_empty() && frame.marks.is_empty()) {
            self.line.json(&json!({ "faults": frame.faults, "marks": frame.marks }));
        }
        self.balloon = frame.balloon;
        self.end_line()
    }
}

fn flag(flag: u8, is_set: bool) -> u8 {
    flag * u8::from(is_set)
}

fn kind_and_vector(action: &LoggedAction) -> (u8, &[Option<f64>]) {
    match (&action.hit, &action.walk) {
        (Some(force), _) => (HIT, force),
        (_, Some(step)) => (MOVE, step),
        _ => (WAIT, &[]),
    }
}

/// The figure that broke the rule. Worked out from rounded numbers, it could seem to keep it.
fn violation(cause: Discard, vector: &[Option<f64>], [x, y]: [f64; 2], balloon: [f64; 3]) -> f64 {
    match cause {
        Discard::TooHigh => balloon[2],
        Discard::OutOfReach => length([x - balloon[0], y - balloon[1]]),
        _ => length(vector.iter().flatten().copied()),
    }
}

/// Not `hypot`, whose last bit differs between platforms.
fn length(parts: impl IntoIterator<Item = f64>) -> f64 {
    parts.into_iter().map(|part| part * part).sum::<f64>().sqrt()
}
