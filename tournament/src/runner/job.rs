//! What the workers of one job share, and what each has for itself.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::batch_sizer::BatchSizer;
use super::journal::Journal;
use super::plan::Plan;
use super::queue::Queue;
use super::watchdog::Heartbeat;
use crate::model::Stop;
use crate::programs::session::Caller;
use crate::threads::lock;

const WAIT_AT_HORIZON: Duration = Duration::from_millis(1);

pub struct Job {
    pub plan: Plan,
    pub queue: Mutex<Queue>,
    /// Games that were claimed and given back, by their numbers.
    pub returned: Mutex<BTreeMap<u64, Journal>>,
    pub sizer: Arc<BatchSizer>,
    /// What batches are timed by.
    pub clock: fn() -> Instant,
    /// Set when the caller has left, or a worker has failed.
    pub halt: Stop,
}

#[derive(Clone, Copy)]
pub struct Worker<'a> {
    pub job: &'a Job,
    pub index: usize,
    pub heartbeat: &'a Heartbeat,
}

impl<'a> Worker<'a> {
    /// About this many numbers to work on. None when all are gone, or the job is halted.
    pub fn claim(self, wanted: usize) -> Option<Range<u64>> {
        while !self.job.halt.is_stopped() {
            let numbers = lock(&self.job.queue).claim(wanted as u64)?;
            if !numbers.is_empty() {
                return Some(numbers);
            }
            std::thread::sleep(WAIT_AT_HORIZON);
        }
        None
    }

    /// The same for games with programs, each with what has been played of it.
    pub fn claim_games(self, wanted: usize) -> Option<Vec<(u64, Journal)>> {
        let mut returned = lock(&self.job.returned);
        if !returned.is_empty() && !self.job.halt.is_stopped() {
            return Some(std::iter::from_fn(|| returned.pop_first()).take(wanted).collect());
        }
        drop(returned);
        Some(self.claim(wanted)?.map(|number| (number, Journal::default())).collect())
    }

    pub fn as_caller(self) -> Caller {
        Caller { worker: self.index, stop: self.job.halt.clone() }
    }
}
