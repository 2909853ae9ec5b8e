//! A bot's faults: the first few, and each distinct one with a count.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use wbw_engine::{Fault, FaultCause};

/// The place of a fault while a program starts, or begins its games.
pub const AT_START: &str = "start-up";
/// The place of a fault after a game's last turn.
pub const AT_GAME_OVER: &str = "game_over";
/// The place of a fault for too much memory, or too many processes.
pub const AT_SANDBOX_LIMIT: &str = "a limit of the sandbox";
/// A bot can make up any number of messages.
const KINDS_COUNTED_FOR_A_CAUSE: usize = 256;
const KINDS_SHOWN_FOR_A_CAUSE: usize = 10;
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

/// A bot's faults of one cause and one message, at one place.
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
    /// What tells it from other kinds. Messages with numbers, of which there is no end, sort last.
    fn key(&self) -> (&str, bool, &str, Option<&str>) {
        let FaultNote { cause, message, .. } = &self.example;
        (cause, message.contains(char::is_numeric), message, self.place.as_deref())
    }

    /// Adds it to a list in the order of keys. Those with the lowest keys are kept, so neither
    /// they nor their counts depend on the order in which games end.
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
                if let Some(one_too_many) = alike.nth(KINDS_COUNTED_FOR_A_CAUSE) {
                    kinds.remove(one_too_many);
                }
            }
        }
    }
}

/// The commonest kinds of each cause, commonest first.
pub fn commonest_kinds(kinds: &[FaultKind]) -> Vec<FaultKind> {
    first_of_each_cause(kinds, |kind| Reverse(kind.count)).into_iter().cloned().collect()
}

/// The kinds whose examples a run keeps, commonest first. A batch or a shard must be able to tell
/// which may be among them, so they are the earliest, and none of a cause that has too many.
pub(super) fn kinds_to_watch(kinds: &[FaultKind]) -> Vec<&FaultKind> {
    let alike =
        |kind: &FaultKind| kinds.iter().filter(|it| it.example.cause == kind.example.cause).count();
    let mut earliest = first_of_each_cause(kinds, |kind| kind.example.game);
    earliest.retain(|kind| alike(kind) < KINDS_COUNTED_FOR_A_CAUSE);
    earliest
}

/// A few of each cause that come first in this order, commonest first.
fn first_of_each_cause<K: Ord>(kinds: &[FaultKind], order: fn(&FaultKind) -> K) -> Vec<&FaultKind> {
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|&kind| (&kind.example.cause, order(kind), kind.example.game));
    let causes = kinds.chunk_by(|a, b| a.example.cause == b.example.cause);
    let mut first =
        Vec::from_iter(causes.flat_map(|it| it.iter().take(KINDS_SHOWN_FOR_A_CAUSE).copied()));
    first.sort_by_key(|kind| (Reverse(kind.count), kind.example.game));
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every other game has a message of its own, and all crashes are on one line.
    fn kind(game: u64) -> FaultKind {
        let fault = match game {
            77 => Fault::new(FaultCause::Timeout, "late 1"),
            _ if game.is_multiple_of(2) => {
                Fault::new(FaultCause::Crash, format!("KeyError: {game}"))
            }
            ..50 => Fault::new(FaultCause::Crash, "KeyError: 'early'"),
            _ => Fault::new(FaultCause::Crash, "KeyError: 'usual'"),
        };
        FaultKind { example: FaultNote::new(game, &fault), place: Some("a.py:9".into()), count: 1 }
    }

    fn counted(games: impl Iterator<Item = u64>) -> Vec<FaultKind> {
        let mut kinds = Vec::new();
        games.for_each(|game| kind(game).add_to(&mut kinds));
        kinds
    }

    #[test]
    fn each_message_has_its_own_count_in_any_order_and_the_commonest_come_first() {
        let kinds = counted(0..1000);
        assert_eq!(kinds, counted((0..1000).rev()));
        assert_eq!(kinds.len(), KINDS_COUNTED_FOR_A_CAUSE + 1);
        let shown = commonest_kinds(&kinds);
        let shown = Vec::from_iter(shown.iter().map(|it| (&*it.example.message, it.count)));
        assert_eq!(shown[..2], [("KeyError: 'usual'", 474), ("KeyError: 'early'", 25)]);
        assert!(shown.len() == 11 && shown.contains(&("late 1", 1)), "{shown:?}");
    }

    #[test]
    fn a_game_to_watch_is_one_in_its_own_part_of_the_run_too() {
        let games =
            |kinds: &[_]| Vec::from_iter(kinds_to_watch(kinds).iter().map(|it| it.example.game));
        for (end, count) in [(100, 11), (1000, 1)] {
            let parts = [0..end / 2, end / 2..end].map(|part| games(&counted(part))).concat();
            let whole = games(&counted(0..end));
            assert!(whole.len() == count && whole.iter().all(|it| parts.contains(it)), "{whole:?}");
        }
    }
}
