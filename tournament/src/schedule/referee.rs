//! Knows whose code a worker is running, so that a bot that never returns can be named.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use wbw_engine::{Deal, Fault, FaultCause, Game, Observer, Outcome, View};

use crate::failure::{Failure, Result};
use crate::field::Field;
use crate::files::lock;
use crate::panics;

const NOBODY: u64 = u64::MAX;
const NO_STEP: u32 = u32::MAX - 1;

/// One worker's referee. It has cache lines of its own, since it is written to at every turn.
#[repr(align(128))]
pub struct Referee {
    /// The step in the high half, and the entrant in the low.
    running: AtomicU64,
    games: AtomicU64,
    game: Mutex<Option<(Arc<Field>, Deal)>>,
    stopped: Arc<AtomicBool>,
}

impl Referee {
    pub(super) fn new(stopped: Arc<AtomicBool>) -> Self {
        Self { running: NOBODY.into(), games: 0.into(), game: Mutex::default(), stopped }
    }

    /// Whether the caller has left. A game that ends after that may have been cut short.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn play(
        &self,
        field: &Arc<Field>,
        deal: &Deal,
        steps: u32,
        observer: &mut impl Observer,
    ) -> Outcome {
        *lock(&self.game) = Some((Arc::clone(field), deal.clone()));
        self.games.fetch_add(1, Relaxed);
        let outcome = field.lineup.play(deal, steps, &mut (&mut Marker(&self.running), observer));
        self.running.store(NOBODY, Relaxed);
        *lock(&self.game) = None;
        outcome
    }
}

struct Marker<'a>(&'a AtomicU64);

impl Marker<'_> {
    #[inline]
    fn mark(&self, step: u32, entrant: usize) {
        self.0.store((u64::from(step) << 32) | entrant as u64, Relaxed);
    }
}

impl Observer for Marker<'_> {
    // Other observers may now wait on a disk or a pipe.
    #[inline]
    fn frame(&mut self, _: &Game) {
        self.0.store(NOBODY, Relaxed);
    }

    #[inline]
    fn turn(&mut self, entrant: usize, view: &View<'_>) {
        self.mark(view.step(), entrant);
    }

    fn seating(&mut self, entrant: usize) {
        self.mark(NO_STEP, entrant);
    }

    fn fault(&mut self, _: usize, fault: &mut Fault) {
        if fault.cause == FaultCause::Panic {
            fault.evidence = format!("at {}", panics::location());
        }
    }
}

/// The calling thread's eye on one referee.
pub(super) struct Watch {
    referee: Arc<Referee>,
    seen: (u64, u64),
    unchanged: Duration,
}

impl Watch {
    pub(super) fn new(referee: Arc<Referee>) -> Self {
        Self { referee, seen: (0, NOBODY), unchanged: Duration::ZERO }
    }

    pub(super) fn look(&mut self, passed: Duration, limit: Duration) -> Result {
        let now = (self.referee.games.load(Relaxed), self.referee.running.load(Relaxed));
        self.unchanged = if now == self.seen { self.unchanged + passed } else { Duration::ZERO };
        self.seen = now;
        if self.unchanged < limit {
            return Ok(());
        }
        let (step, entrant) = ((now.1 >> 32) as u32, now.1 as u32 as usize);
        let Some((field, deal)) = lock(&self.referee.game).clone() else { return Ok(()) };
        // An outside bot has time limits of its own.
        let Some(bot) = field.bots.get(entrant).filter(|bot| !bot.is_outside()) else {
            return Ok(());
        };
        let place =
            if step == NO_STEP { "`new` or its drop".into() } else { format!("step {step}") };
        let (name, game, seed, seconds) = (&bot.name, deal.game(), deal.seed(), limit.as_secs());
        Err(Failure::Other(format!(
            "{name} has not returned from {place} for {seconds} seconds, in --game {game} of --seed \
             {seed}. A compiled-in bot cannot be stopped: look for an endless loop, or raise \
             --turn-timeout if it is only slow"
        )))
    }
}
