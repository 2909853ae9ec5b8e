//! The calling thread's side of games in play.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::queue::Queue;
use super::watch::{Beacon, Watch};
use super::window::Window;
use super::worker::Worker;
use super::{Plan, Runner, panics};
use crate::model::{Error, Finished, GameSet, Result, Stop};
use crate::threads::lock;

/// The caller looks up this often. Waking it for each game would slow the workers.
const TICK: Duration = Duration::from_millis(10);
/// How long a caller that leaves early waits for workers to give back their processes and drafts.
const TIME_TO_LEAVE: Duration = Duration::from_millis(250);

/// What a worker makes of its games.
pub trait Haul: Send + 'static {
    fn add(&mut self, game: Finished);
}

impl Haul for Vec<Finished> {
    fn add(&mut self, game: Finished) {
        self.push(game);
    }
}

/// What the workers of a shift have in common.
pub(super) struct Job {
    pub plan: Plan,
    pub queue: Mutex<Queue>,
    pub window: Arc<Window>,
    pub threads: usize,
    /// Set when the caller has left, or a worker has failed.
    pub halt: Stop,
    working: AtomicUsize,
    failure: Mutex<Option<Error>>,
}

/// One worker's place.
struct Station<H> {
    beacon: Beacon,
    haul: Mutex<Option<H>>,
}

/// Workers stop when it is dropped.
pub struct Shift<'a, H> {
    runner: &'a Runner,
    job: Arc<Job>,
    stations: Vec<(Arc<Station<H>>, Watch)>,
    last_look: Instant,
}

impl<'a, H: Haul> Shift<'a, H> {
    pub(super) fn start(
        runner: &'a Runner,
        plan: Plan,
        numbers: &GameSet,
        horizon: u64,
        empty_haul: Box<dyn Fn() -> H + Send + Sync>,
    ) -> Self {
        let queue = Queue::new(numbers, horizon);
        let threads = queue.left().min(runner.pool.current_num_threads() as u64) as usize;
        let job = Arc::new(Job {
            plan,
            queue: Mutex::new(queue),
            window: Arc::clone(&runner.window),
            threads,
            halt: Stop::new(),
            working: threads.into(),
            failure: Mutex::default(),
        });
        let empty_haul: Arc<dyn Fn() -> H + Send + Sync> = empty_haul.into();
        let hire = |_| {
            let (beacon, haul) = Default::default();
            let station = Arc::new(Station { beacon, haul });
            let shared = (Arc::clone(&job), Arc::clone(&station), Arc::clone(&empty_haul));
            let caller = thread::current();
            runner.pool.spawn(move || {
                let (job, station, empty_haul) = shared;
                let mut deliver =
                    |game| lock(&station.haul).get_or_insert_with(&*empty_haul).add(game);
                let mut worker =
                    Worker { job: &job, beacon: &station.beacon, deliver: &mut deliver };
                if let Err(error) = panics::contain(|| worker.work()) {
                    lock(&job.failure).get_or_insert(error);
                    job.halt.stop();
                }
                job.working.fetch_sub(1, SeqCst);
                caller.unpark();
            });
            (station, Watch::default())
        };
        let stations = (0..threads).map(hire).collect();
        Self { runner, job, stations, last_look: Instant::now() }
    }

    /// Waits a moment, and says whether games are still in play. It fails if a worker has, if a bot
    /// hangs, and on a stop. The games that have ended can be taken whatever it returns.
    pub fn wait(&mut self) -> Result<bool> {
        if self.is_working() {
            thread::park_timeout(TICK);
        }
        let is_working = self.is_working();
        if let Some(error) = lock(&self.job.failure).clone() {
            return Err(error);
        } else if self.runner.stop.is_stopped() {
            return Err(Error::stopped());
        }
        // Time that the whole process spent suspended is no bot's doing.
        let passed =
            std::mem::replace(&mut self.last_look, Instant::now()).elapsed().min(10 * TICK);
        for (station, watch) in &mut self.stations {
            watch.look(&station.beacon, &self.job.plan, passed, self.runner.hang_limit)?;
        }
        Ok(is_working)
    }

    /// What the workers have made since the last call.
    pub fn take(&self) -> impl Iterator<Item = H> {
        self.stations.iter().filter_map(|(station, _)| lock(&station.haul).take())
    }

    pub(super) fn allow_up_to(&self, horizon: u64) {
        lock(&self.job.queue).horizon = horizon;
    }
}

impl<H> Shift<'_, H> {
    fn is_working(&self) -> bool {
        self.job.working.load(SeqCst) > 0
    }
}

impl<H> Drop for Shift<'_, H> {
    fn drop(&mut self) {
        self.job.halt.stop();
        let start = Instant::now();
        while self.is_working() && start.elapsed() < TIME_TO_LEAVE {
            thread::park_timeout(TICK);
        }
    }
}
