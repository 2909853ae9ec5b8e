//! A bot's faults: the first few, and each distinct one with a count.

use serde::{Deserialize, Serialize};
use wbw_engine::{Fault, FaultCause};

/// The place of a fault while a program starts, or begins its games.
pub const AT_START: &str = "start-up";
/// The place of a fault after a game's last turn.
pub const AT_GAME_OVER: &str = "game_over";
/// A bot can make up any number of messages.
const KINDS_KEPT_FOR_A_CAUSE: usize = 10;
const MESSAGE_CHARS: usize = 500;

/// One fault of a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FaultNote {
    /// The game's number, from 0.
    pub game: u64,
    /// The step, from 0.
    pub step: u32,
    /// The [key](wbw_engine::FaultCause::key) of its cause.
    pub cause: String,
    /// What happened, in words that are the same on every run.
    pub message: String,
    /// What else may help, such as a traceback. It may differ between equal runs, so it is not in
    /// the JSON.
    #[serde(skip)]
    pub evidence: String,
}

/// A bot's faults of one cause and one sort of message, at one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FaultKind {
    /// The one in the lowest-numbered game.
    #[serde(flatten)]
    pub example: FaultNote,
    /// Where in the bot, such as `lobber.py:12`, `start-up` or `game_over`, if that is known.
    pub place: Option<String>,
    /// The games that had it.
    pub count: u64,
}

/// Whether a fault with the cause of this key depends on the clock, and so may not come again.
pub fn is_lateness(cause: &str) -> bool {
    [FaultCause::Timeout, FaultCause::Budget].iter().any(|late| late.key() == cause)
}

impl FaultNote {
    pub(crate) fn new(game: u64, fault: &Fault) -> Self {
        Self {
            game,
            step: fault.step,
            cause: fault.cause.key().into(),
            message: fault.message.chars().take(MESSAGE_CHARS).collect(),
            evidence: fault.evidence.clone(),
        }
    }
}

impl FaultKind {
    /// What tells it from other kinds. A message's details, such as a missing key, do not.
    fn key(&self) -> (&str, Option<&str>, &str) {
        let has_line = self.place.as_ref().is_some_and(|place| place.ends_with(char::is_numeric));
        let is_detail = |c: char| c == '`' || (has_line && (c == ':' || c.is_ascii_digit()));
        let heading = self.example.message.split(is_detail).next().unwrap_or_default();
        (&self.example.cause, self.place.as_deref(), heading)
    }

    /// Adds it to a list that is in the order of keys. Those with the lowest keys are kept, so
    /// neither they nor their counts depend on the order in which games end.
    pub(crate) fn add_to(self, kinds: &mut Vec<Self>) {
        match kinds.binary_search_by(|kind| kind.key().cmp(&self.key())) {
            Ok(index) => {
                let kind = &mut kinds[index];
                kind.count += self.count;
                if self.example.game < kind.example.game {
                    kind.example = self.example;
                }
            }
            Err(index) => {
                let cause = self.example.cause.clone();
                kinds.insert(index, self);
                let mut alike = (0..kinds.len()).filter(|&it| kinds[it].example.cause == cause);
                if let Some(one_too_many) = alike.nth(KINDS_KEPT_FOR_A_CAUSE) {
                    kinds.remove(one_too_many);
                }
            }
        }
    }
}

#[test]
fn kinds_are_told_apart_by_place_in_any_order_and_no_cause_crowds_out_another() {
    use wbw_engine::FaultCause::{Crash, Timeout};
    let kind = |game: u64| {
        let cause = if game == 77 { Timeout } else { Crash };
        let example = FaultNote::new(game, &Fault::new(cause, format!("KeyError: {game}")));
        FaultKind { example, place: Some(format!("a.py:{}", 10 + game % 20)), count: 1 }
    };
    let mut forward = Vec::new();
    let mut backward = Vec::new();
    (0..100).for_each(|game| kind(game).add_to(&mut forward));
    (0..100).rev().for_each(|game| kind(game).add_to(&mut backward));
    assert_eq!(forward, backward);
    let found: Vec<_> = forward.iter().map(|kind| (kind.example.game, kind.count)).collect();
    assert_eq!(found, (0..10).map(|game| (game, 5)).chain([(77, 1)]).collect::<Vec<_>>());
}
