//! Plays a [`Plan`] on a pool of threads, and hands back its outcomes. Every contest goes through
//! here, so each has the same rules for faults, hung bots, edited files and stopping.
//!
//! The workers are never joined, so a bot that does not return cannot keep the caller from saving
//! its work and leaving.

mod flight;
pub mod panics;
mod plan;
mod queue;
mod recording;
mod shift;
mod tables;
mod watch;
mod window;
mod worker;

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

pub use plan::Plan;
pub use recording::{Recording, logged};
pub use shift::Haul;
use shift::Shift;
pub use tables::Tables;
use window::Window;

use crate::entrants::HANG_LIMIT;
use crate::model::{Finished, GameSet, Result, Settings, Stop};
use crate::threads::cores;
use crate::threads::thread_pool;

/// At sampled tables, threads are given up to keep to this many processes of bots.
const MAX_PROCESSES: usize = 512;
/// How far play may run ahead of a caller that takes games in order, which keeps memory flat.
const LEAD: u64 = 16_384;

pub struct Runner {
    pool: rayon::ThreadPool,
    hang_limit: Duration,
    stop: Stop,
    window: Arc<Window>,
}

impl Runner {
    /// Each thread will have a process of each of the `programs`.
    pub fn new(
        threads: Option<usize>,
        programs: usize,
        settings: Settings,
        stop: &Stop,
    ) -> Result<Self> {
        let mut threads = threads.unwrap_or_else(cores);
        if programs > 0 {
            // A program that had to wait for a core could run out of time through no fault of its own.
            threads = threads.min(cores());
            threads = settings.table.map_or(threads, |_| threads.min(MAX_PROCESSES / programs));
        }
        let pool = thread_pool(threads)?;
        let hang_limit = HANG_LIMIT.max(settings.limits.turn_limit());
        let window = Arc::new(Window::new(programs, settings));
        Ok(Self { pool, hang_limit, stop: stop.clone(), window })
    }

    /// Starts on these numbers of a plan. Each worker adds its games to a haul of its own, in any
    /// order, so the calling thread has no work for each game.
    pub fn start<H: Haul>(
        &self,
        plan: Plan,
        numbers: &GameSet,
        empty_haul: impl Fn() -> H + Send + Sync + 'static,
    ) -> Shift<'_, H> {
        Shift::start(self, plan, numbers, u64::MAX, Box::new(empty_haul))
    }

    /// Hands each game to `take` in the order of their numbers, until it fails or breaks.
    pub fn in_order(
        &self,
        plan: Plan,
        numbers: Range<u64>,
        mut take: impl FnMut(Finished) -> Result<ControlFlow<()>>,
    ) -> Result {
        let mut games = InOrder::start(self, plan, numbers);
        loop {
            let more = games.wait();
            for game in &mut games {
                if take(game)?.is_break() {
                    return Ok(());
                }
            }
            if !more? {
                return Ok(());
            }
        }
    }

    /// Every game, in order. For a few games only.
    pub fn all(&self, plan: Plan, count: usize) -> Result<Vec<Finished>> {
        let mut games = Vec::new();
        self.in_order(plan, 0..count as u64, |game| {
            games.push(game);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(games)
    }
}

/// A shift whose games are taken in the order of their numbers, whatever the threads.
pub struct InOrder<'a> {
    shift: Shift<'a, Vec<Finished>>,
    early: BTreeMap<u64, Finished>,
    next: u64,
}

impl<'a> InOrder<'a> {
    pub fn start(runner: &'a Runner, plan: Plan, numbers: Range<u64>) -> Self {
        let next = numbers.start;
        let shift = Shift::start(runner, plan, &numbers.into(), next + LEAD, Box::new(Vec::new));
        Self { shift, early: BTreeMap::new(), next }
    }

    /// As [`Shift::wait`]. The games that have ended can be taken whatever it returns.
    pub fn wait(&mut self) -> Result<bool> {
        self.shift.allow_up_to(self.next + LEAD);
        let more = self.shift.wait();
        self.early.extend(self.shift.take().flatten().map(|game| (game.number, game)));
        more
    }
}

impl Iterator for InOrder<'_> {
    type Item = Finished;

    /// None until the next game has ended.
    fn next(&mut self) -> Option<Finished> {
        self.early.remove(&self.next).inspect(|_| self.next += 1)
    }
}
