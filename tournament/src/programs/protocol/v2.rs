//! Protocol 2, whose frames carry many games at once.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wbw_engine::{Action, Fault, FaultCause, Vec2, Vec3};

use super::codec::{Advice, GameStart, Protocol, Replies, Turn};
use super::json_line::{DEBUGGING, excerpt, shortened};
use crate::model::MarkJson;

const START: u32 = 1;
const TURNS: u32 = 2;
const END: u32 = 3;
const ACTIONS: u32 = 4;
const FAULT: u32 = 5;
const MARKS: u32 = 6;
/// As `TURNS`, but the body is in shared memory. Only the Rust kit is sent this.
const SHARED_TURNS: u32 = 7;

const HEADER_BYTES: usize = 8;
const ROW_HEAD_BYTES: usize = 64;
const ACTION_BYTES: usize = 32;
const MAX_JSON_BYTES: usize = 64 * 1024;
/// More than the engine keeps of one turn.
const MAX_MARKS_FOR_A_GAME: usize = 128;

const MAX_PLACE_CHARS: usize = 100;

pub struct V2;

impl Protocol for V2 {
    fn has_ends(&self) -> bool {
        true
    }

    fn write_start(&self, out: &mut Vec<u8>, games: &[GameStart<'_>]) -> bool {
        out.extend(json_frame(START, &games));
        true
    }

    fn write_turns(&self, out: &mut Vec<u8>, turns: &mut dyn Iterator<Item = Turn<'_>>) {
        out.resize(HEADER_BYTES, 0);
        for turn in turns {
            let start = out.len();
            out.resize(start + row_bytes(turn), 0);
            write_row(&mut out[start..], turn);
        }
        write_header(TURNS, out);
    }

    fn write_end(&self, out: &mut Vec<u8>, scores: &[(usize, i64)]) -> bool {
        #[derive(Serialize)]
        struct Score {
            slot: usize,
            score: i64,
        }
        let scores: Vec<_> = scores.iter().map(|&(slot, score)| Score { slot, score }).collect();
        out.extend(json_frame(END, &scores));
        true
    }

    fn read(&self, bytes: &[u8], replies: &mut Replies) -> Result<usize, String> {
        replies.read_frames(bytes)
    }

    /// Frames may come early. Anything else is refused when the next reply is read.
    fn mistake_in_unasked(&self, _bytes: &[u8]) -> Option<String> {
        None
    }

    fn advice(&self) -> Advice {
        Advice {
            on_partial_reply: "send as many bytes as a frame's header says, and leave none in a buffer",
            on_reading: "answer each frame, and leave no reply in a buffer",
            on_silence: None,
        }
    }
}

#[inline]
pub fn row_bytes(turn: Turn<'_>) -> usize {
    ROW_HEAD_BYTES + 16 * turn.positions.len()
}

/// Writes a turn at the start of `out`, and returns its length.
#[inline(always)]
pub fn write_row(out: &mut [u8], turn: Turn<'_>) -> usize {
    let balloon = turn.balloon;
    let Vec2 { x, y } = balloon.position;
    let Vec3 { x: vx, y: vy, z: vz } = balloon.velocity;
    let head = [turn.slot as f64, turn.step.into(), x, y, balloon.height, vx, vy, vz];
    let (first, rest) = out[..row_bytes(turn)].split_at_mut(ROW_HEAD_BYTES);
    first.copy_from_slice(head.map(f64::to_le_bytes).as_flattened());
    for (cells, &Vec2 { x, y }) in rest.as_chunks_mut::<16>().0.iter_mut().zip(turn.positions) {
        cells.copy_from_slice([x, y].map(f64::to_le_bytes).as_flattened());
    }
    row_bytes(turn)
}

/// The frame which says that this many bytes of rows are in shared memory.
pub fn shared_turns_frame(length: usize) -> [u8; HEADER_BYTES] {
    (u64::from(SHARED_TURNS) | (length as u64) << 32).to_le_bytes()
}

fn json_frame(kind: u32, body: &impl Serialize) -> Vec<u8> {
    let mut frame = vec![0; HEADER_BYTES];
    serde_json::to_writer(&mut frame, body).expect("memory takes any write");
    write_header(kind, &mut frame);
    frame
}

fn write_header(kind: u32, frame: &mut [u8]) {
    let length = (frame.len() - HEADER_BYTES) as u32;
    frame[..4].copy_from_slice(&kind.to_le_bytes());
    frame[4..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
}

#[derive(Deserialize)]
struct FaultFrame {
    slot: usize,
    cause: Option<String>,
    message: String,
    place: Option<String>,
    #[serde(default)]
    evidence: String,
}

#[derive(Deserialize)]
struct MarksFrame {
    slot: usize,
    marks: Vec<MarkJson>,
}

impl Replies {
    /// Takes whole frames until the answer is whole, and returns how many bytes they were.
    fn read_frames(&mut self, bytes: &[u8]) -> Result<usize, String> {
        let mut rest = bytes;
        while let Some(rows) = self.awaited
            && let Some((header, after)) = rest.split_first_chunk::<HEADER_BYTES>()
        {
            let words = u64::from_le_bytes(*header);
            let kind = words as u32;
            let length = (words >> 32) as usize;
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
        let number = f64::from_le_bytes;
        for &[kind, x, y, z] in body.as_chunks::<8>().0.as_chunks::<4>().0 {
            self.actions.push(match [number(kind), number(x), number(y), number(z)] {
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

    fn take_fault(&mut self, sent: FaultFrame) -> Result<(), String> {
        let is_panic = sent.cause.as_deref() == Some(FaultCause::Panic.key());
        let cause = if is_panic { FaultCause::Panic } else { FaultCause::Crash };
        let mut fault = Fault::new(cause, sent.message);
        fault.place = sent.place.map(|place| place.chars().take(MAX_PLACE_CHARS).collect());
        fault.evidence = sent.evidence;
        self.faults.entry(self.known(sent.slot)?).or_insert(fault);
        Ok(())
    }

    fn take_marks(&mut self, sent: MarksFrame) -> Result<(), String> {
        let marks = self.marks.entry(self.known(sent.slot)?).or_default();
        marks.extend(sent.marks.into_iter().filter_map(MarkJson::into_mark));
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
        write_header(ACTIONS, &mut frame);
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
            let used = replies.read_frames(&bytes[..cut]).unwrap();
            assert!(!replies.is_whole());
            assert_eq!(used + replies.read_frames(&bytes[used..]).unwrap(), bytes.len());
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
            assert!(replies.read_frames(&bytes).unwrap_err().contains(advice), "{advice}");
        }
    }
}
