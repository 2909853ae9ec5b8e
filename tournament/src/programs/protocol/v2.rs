//! Protocol 2, whose frames carry many games at once. An error says what the bot's author should
//! change.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wbw_engine::{Action, Fault, FaultCause, Mark, Vec2, Vec3, View};

use super::v1::{DEBUGGING, Entry, excerpt, shortened};

const START: u32 = 1;
const TURNS: u32 = 2;
const END: u32 = 3;
const ACTIONS: u32 = 4;
const FAULT: u32 = 5;
const MARKS: u32 = 6;

const HEADER_BYTES: usize = 8;
const ACTION_BYTES: usize = 32;
const MAX_JSON_BYTES: usize = 64 * 1024;
/// More than the engine keeps of one turn.
const MAX_MARKS_FOR_A_GAME: usize = 128;

/// All that a bot is told as a game begins. The order of the keys is part of the protocol.
#[derive(Serialize)]
pub struct Opening<'a> {
    pub slot: usize,
    pub seed: u64,
    pub classic: bool,
    pub recorded: bool,
    pub steps: u32,
    pub you: usize,
    pub parameters: &'a BTreeMap<String, f64>,
    pub players: Vec<Entry<'a>>,
}

pub fn start(games: &[Opening<'_>]) -> Vec<u8> {
    json_frame(START, &games)
}

pub fn end(scores: &[(usize, i64)]) -> Vec<u8> {
    #[derive(Serialize)]
    struct Ended {
        slot: usize,
        score: i64,
    }
    json_frame(END, &scores.iter().map(|&(slot, score)| Ended { slot, score }).collect::<Vec<_>>())
}

fn json_frame(kind: u32, body: &impl Serialize) -> Vec<u8> {
    let mut frame = vec![0; HEADER_BYTES];
    serde_json::to_writer(&mut frame, body).expect("memory takes any write");
    seal(kind, &mut frame);
    frame
}

fn seal(kind: u32, frame: &mut [u8]) {
    let length = (frame.len() - HEADER_BYTES) as u32;
    frame[..4].copy_from_slice(&kind.to_le_bytes());
    frame[4..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
}

/// Adds a row to a frame of turns, which starts empty.
#[inline]
pub fn add_turn(frame: &mut Vec<u8>, slot: usize, view: &View<'_>) {
    let (balloon, start) = (view.balloon(), frame.len().max(HEADER_BYTES));
    let (Vec2 { x, y }, Vec3 { x: vx, y: vy, z: vz }) = (balloon.position, balloon.velocity);
    let lead = [slot as f64, view.step().into(), x, y, balloon.height, vx, vy, vz];
    frame.resize(start + 8 * (lead.len() + 2 * view.players().len()), 0);
    let (front, places) = frame[start..].as_chunks_mut().0.split_at_mut(lead.len());
    front.copy_from_slice(&lead.map(f64::to_le_bytes));
    for (place, player) in places.as_chunks_mut().0.iter_mut().zip(view.players()) {
        *place = [player.position().x, player.position().y].map(f64::to_le_bytes);
    }
}

pub fn seal_turns(frame: &mut [u8]) {
    seal(TURNS, frame);
}

/// A program's answer to one message. Games are given by their slots.
#[derive(Default)]
pub struct Replies {
    /// One for each turn, in their order.
    pub actions: Vec<Action>,
    pub faults: BTreeMap<usize, Fault>,
    pub marks: BTreeMap<usize, Vec<Mark>>,
    slots: usize,
    /// The rows that are due, until they have come.
    awaited: Option<usize>,
}

#[derive(Deserialize)]
struct Faulted {
    slot: usize,
    cause: Option<String>,
    message: String,
    #[serde(default)]
    evidence: String,
}

#[derive(Deserialize)]
struct Marked {
    slot: usize,
    marks: Vec<Drawn>,
}

#[derive(Deserialize)]
struct Drawn {
    note: Option<String>,
    point: Option<[f64; 2]>,
    line: Option<[f64; 4]>,
    circle: Option<[f64; 3]>,
}

impl Replies {
    /// Starts on the answer to `rows` turns, from a program with this many games.
    pub fn expect(&mut self, rows: usize, slots: usize) {
        self.actions.clear();
        self.faults.clear();
        self.marks.clear();
        (self.awaited, self.slots) = (Some(rows), slots);
    }

    pub fn is_whole(&self) -> bool {
        self.awaited.is_none()
    }

    /// Takes whole frames until the answer is whole, and returns how many bytes they were.
    pub fn read(&mut self, bytes: &[u8]) -> Result<usize, String> {
        let mut rest = bytes;
        while let Some(rows) = self.awaited
            && let Some((header, after)) = rest.split_first_chunk::<HEADER_BYTES>()
        {
            let words = u64::from_le_bytes(*header);
            let (kind, length) = (words as u32, (words >> 32) as usize);
            check_header(header, kind, length, rows)?;
            let Some((body, after)) = after.split_at_checked(length) else { break };
            match kind {
                ACTIONS => self.take_actions(body)?,
                FAULT => self.take_fault(parse("fault", body)?)?,
                _ => self.take_marks(parse("marks", body)?)?,
            }
            rest = after;
        }
        Ok(bytes.len() - rest.len())
    }

    fn take_actions(&mut self, body: &[u8]) -> Result<(), String> {
        for row in body.as_chunks::<8>().0.as_chunks::<4>().0 {
            self.actions.push(match row.map(f64::from_le_bytes) {
                [0.0, ..] => Action::Wait,
                [1.0, x, y, _] => Action::Move(Vec2::new(x, y)),
                [2.0, x, y, z] => Action::Hit(Vec3::new(x, y, z)),
                [kind, ..] => {
                    let form = "0 waits, 1 moves and 2 hits, each a little-endian f64";
                    return Err(format!("it sent an action of kind {kind:?}, but {form}"));
                }
            });
        }
        self.awaited = None;
        Ok(())
    }

    fn take_fault(&mut self, sent: Faulted) -> Result<(), String> {
        let is_panic = sent.cause.as_deref() == Some(FaultCause::Panic.key());
        let cause = if is_panic { FaultCause::Panic } else { FaultCause::Crash };
        let mut fault = Fault::new(cause, sent.message);
        fault.evidence = sent.evidence;
        self.faults.entry(self.known(sent.slot)?).or_insert(fault);
        Ok(())
    }

    fn take_marks(&mut self, sent: Marked) -> Result<(), String> {
        let mark = |drawn: Drawn| {
            (drawn.note.map(Mark::Note))
                .or(drawn.point.map(|[x, y]| Mark::Point(Vec2::new(x, y))))
                .or(drawn.line.map(|[a, b, x, y]| Mark::Line(Vec2::new(a, b), Vec2::new(x, y))))
                .or(drawn.circle.map(|[x, y, radius]| Mark::Circle(Vec2::new(x, y), radius)))
        };
        let marks = self.marks.entry(self.known(sent.slot)?).or_default();
        marks.extend(sent.marks.into_iter().filter_map(mark));
        marks.truncate(MAX_MARKS_FOR_A_GAME);
        Ok(())
    }

    fn known(&self, slot: usize) -> Result<usize, String> {
        let unknown = || format!("it named slot {slot}, which no game has: use those of start");
        Some(slot).filter(|&slot| slot < self.slots).ok_or_else(unknown)
    }
}

fn check_header(header: &[u8], kind: u32, length: usize, rows: usize) -> Result<(), String> {
    match kind {
        ACTIONS if length != rows * ACTION_BYTES => Err(format!(
            "it sent {length} bytes of actions for {rows} turns: send {ACTION_BYTES} for each"
        )),
        FAULT | MARKS if length > MAX_JSON_BYTES => {
            Err("it sent a fault or marks over the limit of 64 KiB".into())
        }
        ACTIONS | FAULT | MARKS => Ok(()),
        _ => Err(format!("it wrote {} where a frame was due. {DEBUGGING}", excerpt(header))),
    }
}

fn parse<T: DeserializeOwned>(kind: &str, body: &[u8]) -> Result<T, String> {
    serde_json::from_slice(body).map_err(|error| {
        let why = shortened(&error.to_string());
        format!("its {kind} frame is {} ({why}): see the protocol for its form", excerpt(body))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn actions(rows: &[[f64; 4]]) -> Vec<u8> {
        let mut frame = vec![0; HEADER_BYTES];
        frame.extend(rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        seal(ACTIONS, &mut frame);
        frame
    }

    #[test]
    fn an_answer_reads_the_same_wherever_it_is_cut() {
        let bytes = [
            json_frame(MARKS, &json!({"slot": 1, "marks": [{"note": "hm"}, {"star": 5}]})),
            json_frame(FAULT, &json!({"slot": 0, "message": "oh"})),
            actions(&[[0.0; 4], [2.0, 1.0, 2.0, 3.0]]),
        ]
        .concat();
        for cut in 0..bytes.len() {
            let mut replies = Replies::default();
            replies.expect(2, 2);
            let used = replies.read(&bytes[..cut]).unwrap();
            assert!(!replies.is_whole());
            assert_eq!(used + replies.read(&bytes[used..]).unwrap(), bytes.len());
            assert_eq!(replies.actions, [Action::Wait, Action::Hit(Vec3::new(1.0, 2.0, 3.0))]);
            assert_eq!((&*replies.faults[&0].message, replies.marks[&1].len()), ("oh", 1));
        }
    }

    #[test]
    fn each_mistake_gets_its_own_advice() {
        for (bytes, advice) in [
            (b"thinking...".to_vec(), "standard error"),
            (actions(&[]), "32 for each"),
            (actions(&[[3.0; 4]]), "kind 3.0"),
            (json_frame(FAULT, &json!({"slot": 1, "message": ""})), "slot 1"),
            (json_frame(MARKS, &json!([])), "marks frame"),
            (json_frame(FAULT, &"x".repeat(70_000))[..HEADER_BYTES].to_vec(), "64 KiB"),
        ] {
            let mut replies = Replies::default();
            replies.expect(1, 1);
            assert!(replies.read(&bytes).unwrap_err().contains(advice), "{advice}");
        }
    }
}
