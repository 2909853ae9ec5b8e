//! The calling thread's side of a job.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::job::{Job, Worker};
use super::panics;
use super::watchdog::{Heartbeat, Watchdog};
use crate::model::{Error, Result, Stop};
use crate::programs::process::affinity;
use crate::threads::lock;

/// The caller looks up this often. Waking it for each game would slow the workers.
const TICK: Duration = Duration::from_millis(10);
/// How long a caller that leaves early waits for workers to give back their processes and drafts.
const TIME_TO_LEAVE: Duration = Duration::from_millis(250);

/// What each worker does. It leaves its output in the mutex, for the caller to take at any time.
pub type Work<T> = dyn Fn(Worker<'_>, &Mutex<Option<T>>) -> Result + Send + Sync;

struct Shared<T> {
    job: Job,
    work: Box<Work<T>>,
    slots: Vec<WorkerSlot<T>>,
    working: AtomicUsize,
    failure: Mutex<Option<Error>>,
}

struct WorkerSlot<T> {
    heartbeat: Heartbeat,
    output: Mutex<Option<T>>,
}

/// Its workers stop when it is dropped.
pub struct RunningJob<T> {
    shared: Arc<Shared<T>>,
    stop: Stop,
    watchdogs: Vec<Watchdog>,
}

impl<T: Send + 'static> RunningJob<T> {
    pub(super) fn new(job: Job, work: Box<Work<T>>, stop: Stop) -> Self {
        if stop.is_stopped() {
            job.halt.stop();
        }
        let workers = lock(&job.queue).workers();
        let slot = |_| WorkerSlot { heartbeat: Heartbeat::default(), output: Mutex::new(None) };
        let slots = (0..workers).map(slot).collect();
        let shared =
            Shared { job, work, slots, working: workers.into(), failure: Mutex::default() };
        Self { shared: shared.into(), stop, watchdogs: vec![Watchdog::default(); workers] }
    }

    /// Workers that are pinned take the cores from `first_core` on.
    pub(super) fn start(self, pool: &rayon::ThreadPool, first_core: Option<usize>) -> Self {
        for index in 0..self.watchdogs.len() {
            let shared = Arc::clone(&self.shared);
            let caller = thread::current();
            pool.spawn(move || {
                first_core.into_iter().for_each(|first| affinity::pin(first + index));
                shared.run_worker(index);
                caller.unpark();
            });
        }
        self
    }
}

impl<T> Shared<T> {
    fn run_worker(&self, index: usize) {
        let Self { job, work, .. } = self;
        let WorkerSlot { heartbeat, output } = &self.slots[index];
        let worker = Worker { job, index, heartbeat };
        if let Err(error) = panics::contain(|| work(worker, output)) {
            lock(&self.failure).get_or_insert(error);
            job.halt.stop();
        }
        self.working.fetch_sub(1, SeqCst);
    }
}

impl<T> RunningJob<T> {
    /// Waits a moment, and says whether the work goes on. It fails if a worker has, if a bot hangs,
    /// and on a stop. What is finished can be taken whatever it returns.
    pub fn wait(&mut self) -> Result<bool> {
        if self.is_working() {
            thread::park_timeout(TICK);
        }
        let is_working = self.is_working();
        if let Some(error) = lock(&self.shared.failure).clone() {
            return Err(error);
        } else if self.stop.is_stopped() {
            return Err(Error::stopped());
        }
        for (slot, watchdog) in self.shared.slots.iter().zip(&mut self.watchdogs) {
            watchdog.look(&slot.heartbeat, &self.shared.job.plan)?;
        }
        Ok(is_working)
    }

    /// What the workers have made since the last call.
    pub fn take(&self) -> impl Iterator<Item = T> {
        self.shared.slots.iter().filter_map(|slot| lock(&slot.output).take())
    }

    /// How much of the unfinished games has been played, in whole games.
    pub fn games_in_play(&self) -> u64 {
        self.shared.slots.iter().map(|slot| slot.heartbeat.games_in_play.load(SeqCst)).sum()
    }

    pub(super) fn allow_up_to(&self, horizon: u64) {
        lock(&self.shared.job.queue).horizon = horizon;
    }

    fn is_working(&self) -> bool {
        self.shared.working.load(SeqCst) > 0
    }
}

impl<T> Drop for RunningJob<T> {
    fn drop(&mut self) {
        self.shared.job.halt.stop();
        let start = Instant::now();
        while self.is_working() && start.elapsed() < TIME_TO_LEAVE {
            thread::park_timeout(TICK);
        }
    }
}
