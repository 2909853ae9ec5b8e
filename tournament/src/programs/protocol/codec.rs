//! What both protocols say and hear.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;
use wbw_engine::{Action, Balloon, Fault, Game, Mark, Vec2};

/// Writes messages to a bot, and reads its replies. Each `write` adds to the end of `out`.
pub trait Protocol: Send + Sync {
    /// Whether a bot is told where its games end. It may then exit after an end, and a start may
    /// call off the games before it. Otherwise only the count of its replies keeps it in step.
    fn has_ends(&self) -> bool;

    /// Returns whether a reply is due. If not, the message goes out with the first turn.
    fn write_start(&self, out: &mut Vec<u8>, games: &[GameStart<'_>]) -> bool;

    fn write_turns(&self, out: &mut Vec<u8>, turns: &mut dyn Iterator<Item = Turn<'_>>);

    /// Tells the score of each slot. Returns whether there was anything to send.
    fn write_end(&self, out: &mut Vec<u8>, scores: &[(usize, i64)]) -> bool;

    /// Adds what it can of `bytes` to `replies`, and returns how many it used.
    fn read(&self, bytes: &[u8], replies: &mut Replies) -> Result<usize, String>;

    /// What is wrong with writing these bytes when no reply is due, if anything.
    fn mistake_in_unasked(&self, bytes: &[u8]) -> Option<String>;

    fn advice(&self) -> Advice;
}

/// What to tell a bot whose reply is late. Kits speak protocol 2, and their users never flush.
#[derive(Clone, Copy)]
pub struct Advice {
    /// If it has written only the start of a reply.
    pub on_partial_reply: &'static str,
    /// If it has written nothing, and waits for input.
    pub on_reading: &'static str,
    /// If it has written nothing, and we cannot see what it does.
    pub on_silence: Option<&'static str>,
}

/// All that a bot is told as a game begins. The order of the keys is part of protocol 2.
#[derive(Serialize)]
pub struct GameStart<'a> {
    pub slot: usize,
    pub seed: u64,
    pub classic: bool,
    pub recorded: bool,
    pub steps: u32,
    pub you: usize,
    pub parameters: &'a BTreeMap<String, f64>,
    /// From [`players_json`].
    pub players: &'a RawValue,
}

/// Everyone in a game, in turn order. It is written once for all of the game's programs.
pub fn players_json(game: &Game) -> Box<RawValue> {
    #[derive(Serialize)]
    struct Player<'a> {
        name: &'a str,
        speed: f64,
        strength: f64,
        luck: f64,
    }
    let players = game.players().iter().enumerate().map(|(turn, player)| Player {
        name: game.name(turn),
        speed: player.stats().speed(),
        strength: player.stats().strength(),
        luck: player.stats().luck(),
    });
    serde_json::value::to_raw_value(&players.collect::<Vec<_>>()).expect("every key is a string")
}

/// All that a bot is told at its turn.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub slot: usize,
    pub step: u32,
    pub balloon: Balloon,
    /// Everyone's, in turn order.
    pub positions: &'a [Vec2],
}

/// A program's answer to one message. Games are given by their slots.
#[derive(Default)]
pub struct Replies {
    /// One for each turn, in their order.
    pub actions: Vec<Action>,
    pub faults: BTreeMap<usize, Fault>,
    pub marks: BTreeMap<usize, Vec<Mark>>,
    /// A line such as `{"debug":5}` is a legal way to wait. This is its mistake if a reply follows it.
    pub maybe_stray: Option<String>,
    pub(super) slots: usize,
    /// The actions that are due, until they have come.
    pub(super) awaited: Option<usize>,
}

impl Replies {
    /// Starts on the answer to this many turns, from a program with this many games.
    pub fn expect(&mut self, turns: usize, slots: usize) {
        self.actions.clear();
        self.faults.clear();
        self.marks.clear();
        self.maybe_stray = None;
        self.slots = slots;
        self.awaited = Some(turns);
    }

    pub fn is_whole(&self) -> bool {
        self.awaited.is_none()
    }
}
