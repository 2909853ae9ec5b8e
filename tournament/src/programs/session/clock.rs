//! The time that a program has left to reply.

use std::time::{Duration, Instant};

use crate::model::Stop;

/// Waits are made in slices, to notice a stop, and so that a suspended run times nobody out.
const SLICE: Duration = Duration::from_millis(50);

pub struct Clock<'a> {
    pub limit: Duration,
    /// The flag that sets the limit.
    pub flag: &'static str,
    pub stop: &'a Stop,
    left: Duration,
    last: Instant,
}

impl<'a> Clock<'a> {
    pub fn new(limit_ms: u64, flag: &'static str, stop: &'a Stop) -> Self {
        let limit = Duration::from_millis(limit_ms);
        Self { limit, flag, stop, left: limit, last: Instant::now() }
    }

    /// How long the next wait may be. None when time is up, or the contest has stopped.
    pub fn slice(&mut self) -> Option<Duration> {
        if self.left.is_zero() || self.stop.is_stopped() {
            return None;
        }
        let now = Instant::now();
        let passed = now - std::mem::replace(&mut self.last, now);
        // With no time left there is one last look, in case it was this thread that was late.
        self.left = self.left.saturating_sub(passed.min(2 * SLICE));
        Some(self.left.min(SLICE))
    }

    pub fn used(&self) -> Duration {
        self.limit - self.left + self.last.elapsed()
    }
}
