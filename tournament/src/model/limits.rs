//! The limits that programs play under.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wbw_engine::FaultCause;

use super::faults::{AT_GAME_OVER, AT_START, is_lateness};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub turn_ms: u64,
    pub start_ms: u64,
    /// The cap on memory, when bots run in the sandbox.
    pub sandbox_mib: Option<u64>,
    /// The budget for a game, in a league.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_ms: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { turn_ms: 1000, start_ms: 20_000, sandbox_mib: None, game_ms: None }
    }
}

impl Limits {
    /// Names the setting that a late bot has run into. Only a league has a budget.
    pub fn advice_on(self, cause: &str, place: Option<&str>) -> Option<&'static str> {
        let is_in_turn = !matches!(place, Some(AT_START | AT_GAME_OVER));
        let advice = match (self.game_ms, is_in_turn) {
            _ if cause == FaultCause::Budget.key() => "The limit is game_budget in league.toml.",
            (Some(_), true) => "The limit is turn_timeout in league.toml.",
            (Some(_), false) => "The limit is start_timeout in league.toml.",
            (None, true) => "If it is only slow, raise --turn-timeout.",
            (None, false) => "If it is only slow, raise --start-timeout.",
        };
        is_lateness(cause).then_some(advice)
    }

    pub const USUAL_SANDBOX_MIB: u64 = 1024;
    pub const MILLISECONDS: RangeInclusive<u64> = 1..=86_400_000;
    pub const MEBIBYTES: RangeInclusive<u64> = 32..=1 << 20;

    pub fn are_legal(self) -> bool {
        [self.turn_ms, self.start_ms].iter().all(|time| Self::MILLISECONDS.contains(time))
            && self.sandbox_mib.is_none_or(|cap| Self::MEBIBYTES.contains(&cap))
    }

    /// The flags that ask for these limits, each after a space.
    pub fn flags(self) -> String {
        let usual = Self::default();
        let flags = [
            (self.turn_ms != usual.turn_ms).then(|| format!(" --turn-timeout {}ms", self.turn_ms)),
            (self.start_ms != usual.start_ms)
                .then(|| format!(" --start-timeout {}ms", self.start_ms)),
            self.sandbox_mib.map(|cap| format!(" --sandbox --memory {cap}")),
        ];
        flags.into_iter().flatten().collect()
    }
}

/// The limits that were asked for. Those left out come from a stored run, or are the usual ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct LimitChoices {
    pub turn: Option<Duration>,
    pub start: Option<Duration>,
    pub sandbox: Option<bool>,
    pub memory_mib: Option<u64>,
    pub game: Option<Duration>,
}

impl LimitChoices {
    pub fn over(self, base: Limits) -> Limits {
        let millis = |time: Duration| time.as_millis().try_into().unwrap_or(u64::MAX);
        let has_cap = self.memory_mib.or(base.sandbox_mib).is_some();
        let cap = self.memory_mib.or(base.sandbox_mib).unwrap_or(Limits::USUAL_SANDBOX_MIB);
        Limits {
            turn_ms: self.turn.map_or(base.turn_ms, millis),
            start_ms: self.start.map_or(base.start_ms, millis),
            game_ms: self.game.map(|time| millis(time).max(1)).or(base.game_ms),
            sandbox_mib: self.sandbox.unwrap_or(has_cap).then_some(cap),
        }
    }
}
