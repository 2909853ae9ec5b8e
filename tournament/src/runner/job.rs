//! What the workers of one job share, and what each has for itself.

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::batch_sizer::BatchSizer;
use super::plan::Plan;
use super::queue::Queue;
use super::watchdog::Heartbeat;
use crate::model::Stop;
use crate::programs::process::affinity::Core;
use crate::programs::session::Caller;
use crate::threads::lock;

const WAIT_AT_HORIZON: Duration = Duration::from_millis(1);

pub struct Job {
    pub plan: Plan,
    pub queue: Mutex<Queue>,
    pub sizer: Arc<BatchSizer>,
    /// Set when the caller has left, or a worker has failed.
    pub halt: Stop,
}

#[derive(Clone, Copy)]
pub struct Worker<'a> {
    pub job: &'a Job,
    pub index: usize,
    pub core: &'a Core,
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

    pub fn as_caller(self) -> Caller<'a> {
        Caller { worker: self.index, core: self.core, stop: &self.job.halt }
    }
}
