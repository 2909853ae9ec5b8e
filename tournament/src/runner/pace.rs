//! How long a batch will take, going by its latest stretch of play. Waiting for a core is left out,
//! since smaller batches would only make a busy machine busier.

use std::time::Duration;

/// A stretch lasts until one process, or the worker itself, has taken this long. So each runtime of a
/// large field has time to warm up in the first, which is left out.
pub const STRETCH: Duration = Duration::from_millis(1500);

/// How far a batch has come at some moment.
#[derive(Default)]
pub struct Progress {
    /// The share of its steps that have been played.
    pub share: f64,
    /// The own time of each process, and of the worker.
    pub times: Vec<Duration>,
}

#[derive(Default)]
pub struct Pace {
    stretch_start: Progress,
    stretches: u32,
}

impl Pace {
    pub fn has_forecast(&self) -> bool {
        self.stretches > 1
    }

    /// The time for the whole batch, if a stretch has just ended.
    pub fn forecast(&mut self, now: Progress) -> Option<Duration> {
        let start = &self.stretch_start;
        let before = start.times.iter().chain(std::iter::repeat(&Duration::ZERO));
        let times = now.times.iter().zip(before).map(|(now, before)| now.saturating_sub(*before));
        if times.clone().all(|time| time < STRETCH) {
            return None;
        }
        let forecast = times.sum::<Duration>().div_f64((now.share - start.share).max(1e-6));
        self.stretch_start = now;
        self.stretches += 1;
        self.has_forecast().then_some(forecast)
    }
}
