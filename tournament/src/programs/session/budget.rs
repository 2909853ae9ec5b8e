//! A program's own time over a round. Its budget for a game is a mean, so only the sum matters.

use std::sync::Mutex;
use std::time::Duration;

use crate::model::Limits;
use crate::threads::lock;

/// Work that is done again is free, since a rival or the size of a batch may have caused it. But a
/// round must end, so it may take only this many times the allowance, and the time for one start.
const MOST_REPEATED: u32 = 4;

#[derive(Default)]
pub struct Budget {
    limits: Limits,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    allowance: Option<Duration>,
    used: Usage,
}

#[derive(Clone, Copy, Default, derive_more::AddAssign)]
pub struct Usage {
    /// Its time for each start, turn and end of a game, once.
    pub playing: Duration,
    /// Its time for restarts, for messages that it is sent again, and for failures that are no fault.
    pub repeating: Duration,
    pub games: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, state: Mutex::default() }
    }

    /// Begins a round of this many games. One more is allowed for, as a runtime must warm up.
    pub fn allow(&self, games: u64) {
        let allowance =
            self.limits.game_ms.map(|ms| Duration::from_millis(ms.saturating_mul(games + 1)));
        *lock(&self.state) = State { allowance, used: Usage::default() };
    }

    pub fn charge(&self, more: Usage) {
        lock(&self.state).used += more;
    }

    /// Whether it has no time left, with this much more that is not charged yet.
    pub fn is_spent(&self, more: Usage) -> bool {
        let State { allowance: Some(allowance), used } = *lock(&self.state) else { return false };
        let for_repeating = MOST_REPEATED * allowance + Duration::from_millis(self.limits.start_ms);
        used.playing + more.playing > allowance || used.repeating + more.repeating > for_repeating
    }

    /// Its mean time for a game, once it has played one.
    pub fn time_per_game(&self) -> Option<Duration> {
        let used = lock(&self.state).used;
        (used.games > 0).then(|| used.playing.div_f64(used.games as f64))
    }
}
