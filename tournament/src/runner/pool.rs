//! The ways to have a plan played.

use std::collections::BTreeMap;
use std::iter::once;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use itertools::Itertools;

use super::batch_sizer::BatchSizer;
use super::job::Job;
use super::plan::Plan;
use super::play::play_games;
use super::play_batches::play_in_batches;
use super::queue::Queue;
use super::recheck::{Rechecked, recheck_bots};
use super::running_job::{RunningJob, Work};
use crate::model::{Finished, Result, Settings, Stop};
use crate::programs::process::affinity;
use crate::threads::{lock, thread_pool};

/// How far play may run ahead of a caller that takes games in order, which keeps memory flat.
const LEAD: u64 = 16_384;

pub struct Runner {
    pub settings: Settings,
    pool: rayon::ThreadPool,
    /// Where workers are pinned, the core of the first.
    first_core: Option<usize>,
    stop: Stop,
    pub(super) sizer: Arc<BatchSizer>,
    pub(super) clock: fn() -> Instant,
}

impl Runner {
    /// Each thread will have a process of each of the `programs`.
    pub fn new(count: usize, programs: usize, settings: Settings, stop: &Stop) -> Result<Self> {
        // Runners that a pool's threads make side by side, as at check-in, so get a core each.
        let first_core = || rayon::current_thread_index().unwrap_or_else(affinity::present_core);
        Ok(Self {
            settings,
            pool: thread_pool(count)?,
            first_core: (programs > 0).then(first_core),
            stop: stop.clone(),
            sizer: BatchSizer::new(programs, count, settings).into(),
            clock: Instant::now,
        })
    }

    /// Starts on these numbers of a plan. Each worker adds its games to a copy of `empty`, in
    /// any order, so the calling thread has no work for each game.
    pub fn start<A: Extend<Finished> + Clone + Send + Sync + 'static>(
        &self,
        plan: Plan,
        numbers: impl IntoIterator<Item = Range<u64>>,
        empty: A,
    ) -> RunningJob<A> {
        self.start_job(plan, self.queue(numbers), accumulate(empty))
    }

    fn queue(&self, numbers: impl IntoIterator<Item = Range<u64>>) -> Queue {
        Queue::new(numbers, self.pool.current_num_threads())
    }

    fn start_job<T: Send + 'static>(
        &self,
        plan: Plan,
        queue: Queue,
        work: Box<Work<T>>,
    ) -> RunningJob<T> {
        let job = Job {
            plan,
            queue: queue.into(),
            returned: Mutex::default(),
            sizer: Arc::clone(&self.sizer),
            clock: self.clock,
            halt: Stop::new(),
        };
        RunningJob::new(job, work, self.stop.clone()).start(&self.pool, self.first_core)
    }

    /// Every game, in order. For a few games only.
    pub fn all(&self, plan: Plan, count: usize) -> Result<Vec<Finished>> {
        let mut job = self.start(plan, once(0..count as u64), Vec::new());
        while job.wait()? {}
        Ok(job.take().flatten().sorted_by_key(|game| game.number).collect())
    }

    /// Shows each program its turns again, in the games that a plan [follows](Plan::following).
    pub fn recheck(&self, plan: Plan) -> Result<Vec<Rechecked>> {
        let bots = self.queue(once(0..plan.field().members.len() as u64));
        let work: Box<Work<Vec<_>>> = Box::new(|worker, output| {
            recheck_bots(worker, &mut |found| lock(output).get_or_insert_default().push(found))
        });
        let mut job = self.start_job(plan, bots, work);
        while job.wait()? {}
        Ok(job.take().flatten().collect())
    }
}

fn accumulate<A: Extend<Finished> + Clone + Send + Sync + 'static>(empty: A) -> Box<Work<A>> {
    Box::new(move |worker, output| {
        let play = if worker.job.plan.has_programs() { play_in_batches } else { play_games };
        play(worker, &mut |game| lock(output).get_or_insert_with(|| empty.clone()).extend([game]))
    })
}

/// A job whose games are taken in the order of their numbers, whatever the threads.
pub struct InOrder {
    job: RunningJob<Vec<Finished>>,
    early: BTreeMap<u64, Finished>,
    next: u64,
}

impl InOrder {
    pub fn start(runner: &Runner, plan: Plan, numbers: Range<u64>) -> Self {
        let next = numbers.start;
        let mut queue = runner.queue(once(numbers));
        queue.horizon = next + LEAD;
        let job = runner.start_job(plan, queue, accumulate(Vec::new()));
        Self { job, early: BTreeMap::new(), next }
    }

    /// As [`RunningJob::wait`]. The games that have ended can be taken whatever it returns.
    pub fn wait(&mut self) -> Result<bool> {
        self.job.allow_up_to(self.next + LEAD);
        let more = self.job.wait();
        self.early.extend(self.job.take().flatten().map(|game| (game.number, game)));
        more
    }

    /// How much has been played that cannot be taken yet, in whole games.
    pub fn games_in_play(&self) -> u64 {
        self.job.games_in_play() + self.early.len() as u64
    }
}

impl Iterator for InOrder {
    type Item = Finished;

    /// None until the next game has ended.
    fn next(&mut self) -> Option<Finished> {
        self.early.remove(&self.next).inspect(|_| self.next += 1)
    }
}
