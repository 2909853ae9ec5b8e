//! How long a batch will take, going by its latest stretch of play.

use std::time::{Duration, Instant};

/// A stretch lasts until one process, or the worker itself, has taken this long. So each runtime of a
/// large field has time to warm up in the first, which is left out.
const STRETCH: Duration = Duration::from_millis(1500);

/// How far a batch has come at some moment.
pub struct Progress {
    /// The share of its steps that have been played.
    pub share: f64,
    pub at: Instant,
    /// How long each process has been waited for.
    pub waits: Vec<Duration>,
}

pub struct Pace {
    stretch_start: Progress,
    stretches: u32,
}

impl Pace {
    pub fn new(start: Progress) -> Self {
        Self { stretch_start: start, stretches: 0 }
    }

    pub fn has_forecast(&self) -> bool {
        self.stretches > 1
    }

    /// The time for the whole batch, if a stretch has just ended.
    pub fn forecast(&mut self, now: Progress) -> Option<Duration> {
        let start = &self.stretch_start;
        let time = now.at - start.at;
        let waits = now.waits.iter().zip(&start.waits).map(|(now, then)| now.saturating_sub(*then));
        let own = time.saturating_sub(waits.clone().sum());
        if waits.fold(own, Duration::max) < STRETCH {
            return None;
        }
        let forecast = time.div_f64((now.share - start.share).max(1e-6));
        self.stretch_start = now;
        self.stretches += 1;
        self.has_forecast().then_some(forecast)
    }
}
