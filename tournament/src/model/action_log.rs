//! What the programs of one game did. With the seed, it plays that game again with no program running.

use std::collections::BTreeMap;
use std::sync::Arc;

use wbw_engine::{Action, Fault, Game, Mark, Vec2, Vec3};

use super::{BotRecord, Settings};

const WAIT: u8 = 0;
const MOVE: u8 = 1;
const HIT: u8 = 2;

/// By the number of the game.
pub type ActionLogs = BTreeMap<u64, Arc<ActionLog>>;

/// Bots are given by their seats: their places in the game's line-up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionLog {
    /// Each turn of each program, in the order played, as [`write_action`] writes it.
    pub actions: Vec<u8>,
    pub faults: Vec<(usize, Fault)>,
    /// The notes and drawings of each step and seat, where they are known.
    pub marks: BTreeMap<(u32, usize), Vec<Mark>>,
    /// For each seat whose marks are not all known, the first step that lacks them.
    pub marks_end: BTreeMap<usize, u32>,
    /// The [`state_digest`] of the game at its end.
    pub ending: u64,
}

impl ActionLog {
    /// Takes the marks that a program made when it was shown the game again, unless the log has some.
    pub fn add_marks(
        self: &mut Arc<Self>,
        seat: usize,
        marks: BTreeMap<u32, Vec<Mark>>,
        end: Option<u32>,
    ) {
        let has_marks = self.marks.keys().any(|&(_, maker)| maker == seat);
        if !has_marks && (!marks.is_empty() || end.is_some()) {
            let log = Arc::make_mut(self);
            log.marks.extend(marks.into_iter().map(|(step, marks)| ((step, seat), marks)));
            log.marks_end.remove(&seat);
            log.marks_end.extend(end.map(|step| (seat, step)));
        }
    }

    /// What it lacks, for whoever watches the game.
    pub fn notices(&self, bots: &[BotRecord], settings: Settings, game: u64) -> Vec<String> {
        let seated = settings.seated(bots.len(), game);
        let notice = |(&seat, step): (&usize, _)| {
            format!(
                "{}'s notes and drawings stop at step {step}: they come from showing it this game \
                 again, and it did not play the same.",
                bots[seated[seat]].name
            )
        };
        self.marks_end.iter().map(notice).collect()
    }
}

/// Adds a byte for the kind of action, and then its numbers as little-endian `f64`.
#[inline]
pub fn write_action(out: &mut Vec<u8>, action: &Action) {
    match *action {
        Action::Move(Vec2 { x, y }) => {
            out.push(MOVE);
            out.extend_from_slice([x, y].map(f64::to_le_bytes).as_flattened());
        }
        Action::Hit(Vec3 { x, y, z }) => {
            out.push(HIT);
            out.extend_from_slice([x, y, z].map(f64::to_le_bytes).as_flattened());
        }
        _ => out.push(WAIT),
    }
}

/// The bytes of an action that begins with this one.
#[inline]
pub fn action_length(kind: u8) -> usize {
    match kind {
        MOVE => 17,
        HIT => 25,
        _ => 1,
    }
}

/// Takes the first action off `bytes`.
#[inline]
pub fn read_action(bytes: &mut &[u8]) -> Option<Action> {
    let (action, rest) = bytes.split_at_checked(action_length(*bytes.first()?))?;
    *bytes = rest;
    let number = f64::from_le_bytes;
    Some(match *action[1..].as_chunks().0 {
        [x, y] => Action::Move(Vec2::new(number(x), number(y))),
        [x, y, z] => Action::Hit(Vec3::new(number(x), number(y), number(z))),
        _ => Action::Wait,
    })
}

/// Whether two actions are the same to the bit. NaN is discarded whatever its bits.
pub fn is_same_action(one: Action, other: Action) -> bool {
    action_bits(one) == action_bits(other)
}

pub fn action_bits(action: Action) -> [u64; 4] {
    let bits = |number: f64| if number.is_nan() { u64::MAX } else { number.to_bits() };
    match action {
        Action::Move(Vec2 { x, y }) => [MOVE.into(), bits(x), bits(y), 0],
        Action::Hit(Vec3 { x, y, z }) => [HIT.into(), bits(x), bits(y), bits(z)],
        _ => [WAIT.into(); 4],
    }
}

/// Tells one state of a game from another. It is stored, so it can never change.
pub fn state_digest(game: &Game) -> u64 {
    let balloon = game.balloon();
    let players = game.players().iter().flat_map(|player| {
        [player.position().x, player.position().y, player.record().score() as f64]
    });
    digest(
        players.chain([balloon.position.x, balloon.position.y, balloon.height]).map(f64::to_bits),
    )
}

pub fn digest(words: impl IntoIterator<Item = u64>) -> u64 {
    let mix =
        |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    words.into_iter().fold(0, mix)
}

#[test]
fn actions_are_read_as_they_were_written() {
    let actions = [
        Action::Hit(Vec3::new(1.0, -0.0, f64::NAN)),
        Action::Wait,
        Action::Move(Vec2::new(0.1, 2.0)),
    ];
    let mut bytes = Vec::new();
    actions.iter().for_each(|action| write_action(&mut bytes, action));
    let mut rest = &bytes[..];
    assert!(actions.iter().all(|&action| is_same_action(read_action(&mut rest).unwrap(), action)));
    assert!(rest.is_empty() && read_action(&mut &bytes[..20]).is_none());
}
