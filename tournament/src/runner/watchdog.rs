//! Knows whose code a worker is running, so that a bot that never returns can be named.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use wbw_engine::{Fault, FaultCause, Game, Observer};

use super::panics;
use super::plan::Plan;
use crate::entrants::HANG_LIMIT;
use crate::model::{Error, ErrorKind, Result};
use crate::programs::diagnosis::file_and_line;

const LONGEST_GAP: Duration = Duration::from_millis(100);
const NOBODY: u32 = 0;
/// Added to an entrant whose code runs in a turn.
const ACTING: u32 = 1 << 15;
/// Added to an entrant whose code runs outside a turn.
const SEATING: u32 = 1 << 16;

/// What one worker is doing. It has cache lines of its own, since it is written to at every turn.
#[derive(Default)]
#[repr(align(128))]
pub struct Heartbeat {
    /// The plan's number of the game.
    number: AtomicU64,
    step: AtomicU32,
    /// The entrant whose code is running.
    running: AtomicU32,
    /// How much of its batch has been played, in whole games.
    pub games_in_play: AtomicU64,
}

impl Heartbeat {
    /// The observer that keeps it up to date during a game.
    #[inline]
    pub fn writer(&self, number: u64) -> HeartbeatWriter<'_> {
        self.number.store(number, Relaxed);
        HeartbeatWriter(self)
    }
}

pub struct HeartbeatWriter<'a>(&'a Heartbeat);

impl Drop for HeartbeatWriter<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.running.store(NOBODY, Relaxed);
    }
}

impl Observer for HeartbeatWriter<'_> {
    // Other observers may now wait on a disk or a pipe.
    #[inline]
    fn frame(&mut self, _: &Game) {
        self.0.running.store(NOBODY, Relaxed);
    }

    #[inline]
    fn stepping(&mut self, step: u32) {
        self.0.step.store(step, Relaxed);
    }

    #[inline]
    fn acting(&mut self, entrant: usize) {
        self.0.running.store(entrant as u32 + ACTING, Relaxed);
    }

    fn seating(&mut self, entrant: usize) {
        self.0.running.store(entrant as u32 + SEATING, Relaxed);
    }

    fn fault(&mut self, _: usize, fault: &mut Fault) {
        if fault.cause == FaultCause::Panic
            && let Some(location) = panics::location()
        {
            // Without the folder, which differs from one machine to another.
            fault.place = file_and_line(&location).map(|(file, line)| format!("{file}:{line}"));
            fault.evidence = format!("at {location}");
        }
    }
}

/// The calling thread's record of one heartbeat.
#[derive(Clone, Default)]
pub struct Watchdog {
    seen: (u64, u32, u32),
    last_look: Option<Instant>,
    unchanged: Duration,
}

impl Watchdog {
    pub fn look(&mut self, heartbeat: &Heartbeat, plan: &Plan) -> Result {
        let limit = HANG_LIMIT.max(Duration::from_millis(plan.settings.limits.turn_ms));
        // Time that the whole process spent suspended is no bot's doing.
        let passed =
            self.last_look.replace(Instant::now()).map(|then| then.elapsed().min(LONGEST_GAP));
        let now @ (number, step, running) = (
            heartbeat.number.load(Relaxed),
            heartbeat.step.load(Relaxed),
            heartbeat.running.load(Relaxed),
        );
        self.unchanged = if now == self.seen {
            self.unchanged + passed.unwrap_or_default()
        } else {
            Duration::ZERO
        };
        self.seen = now;
        if self.unchanged < limit || running == NOBODY {
            return Ok(());
        }
        let entrant = (running % ACTING) as usize;
        let scheduled = plan.game(number);
        // A program has time limits of its own.
        let bot = scheduled.members().nth(entrant).filter(|it| it.program.is_none());
        let Some(name) = bot.map(|bot| &bot.record.name) else { return Ok(()) };
        let place = if running >= SEATING {
            "`new`, `game_over` or its drop".into()
        } else {
            format!("step {step}")
        };
        let game = scheduled.deal.game();
        let seed = scheduled.deal.seed();
        let seconds = limit.as_secs();
        let message = format!(
            "{name} has not returned from {place} for {seconds} seconds, in --game {game} of --seed \
             {seed}. A compiled-in bot cannot be stopped: look for an endless loop, or raise \
             --turn-timeout if it is only slow"
        );
        Err(Error::new(ErrorKind::BotHangs, message))
    }
}
