//! How many games a worker plays side by side. It changes how soon games end, and never how they end.
//!
//! Batches start as large as is useful. Each may take five seconds, or a second for each program, and
//! the next has as many games as would have fitted in that. A batch is cut short if it has used that
//! time, and a second for each program to warm up, before it is half played.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::action_buffer::{ACTION_BYTES, MEMORY_BYTES};
use crate::model::Settings;
use crate::programs::process::host_limits;

/// A stop loses the batches that are in play.
const BATCH_TIME: Duration = Duration::from_secs(5);
/// However few its games, a batch needs about four exchanges with each program in each step.
const STEP_TIME_FOR_A_PROGRAM: Duration = Duration::from_millis(1);
const WARM_UP_FOR_A_PROGRAM: Duration = Duration::from_secs(1);
/// With more games than this for each program, cache misses cost more than exchanges do.
const GAMES_FOR_A_PROGRAM: usize = 192;
const LEAST_USEFUL: usize = 512;
/// This bounds the memory of the programs.
const MOST_SEATS: usize = 24_000;
/// What the action buffers of one worker, and of all together, may take in scratch files.
const MOST_BUFFERED_BYTES: [u64; 2] = [768 << 20, 2 << 30];

pub struct BatchSizer {
    games: AtomicUsize,
    largest: usize,
    time: Duration,
    warm_up: Duration,
}

impl BatchSizer {
    pub fn new(programs: usize, workers: usize, settings: Settings) -> Self {
        let seats = settings.table.unwrap_or(programs).min(programs).max(1);
        let [for_one, for_all] = MOST_BUFFERED_BYTES;
        let room =
            host_limits::room(&std::env::temp_dir()).map_or(for_all, |free| for_all.min(free / 2));
        // So few never leave memory.
        let least = MEMORY_BYTES / 2;
        let bytes = (for_one.min(room / workers.max(1) as u64) as usize).max(least);
        let most = MOST_SEATS.min(bytes / ACTION_BYTES / settings.steps as usize) / seats;
        let useful = LEAST_USEFUL.max(GAMES_FOR_A_PROGRAM * programs);
        Self::up_to(useful.min(most).max(1), programs, settings.steps)
    }

    pub fn up_to(largest: usize, programs: usize, steps: u32) -> Self {
        let time = BATCH_TIME.max(STEP_TIME_FOR_A_PROGRAM * steps * programs as u32);
        let warm_up = WARM_UP_FOR_A_PROGRAM * programs as u32;
        Self { games: largest.into(), largest, time, warm_up }
    }

    pub fn games(&self) -> usize {
        self.games.load(Relaxed)
    }

    /// Whether a batch had better be cut, which has taken this long for this share of its steps.
    pub fn is_overdue(&self, share: f64, time: Duration) -> bool {
        share < 0.5 && time > self.time + self.warm_up
    }

    /// Takes the time of so many games. A small batch is slow for its size, so that shrinks none.
    pub fn learn(&self, games: f64, time: Duration) {
        let fitting = (games * self.time.div_duration_f64(time)) as usize;
        let least = if time > self.time { 1 } else { self.games() };
        self.games.store(fitting.clamp(least, self.largest), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes of the first batches of programs with these costs, in microseconds.
    fn sizes(programs: u64, exchanges: u64, turn: u64) -> [usize; 5] {
        let sizer = BatchSizer::up_to(512, programs as usize, 1000);
        [(); 5].map(|()| {
            let games = sizer.games();
            let step = programs * exchanges + turn * games as u64;
            sizer.learn(games as f64, 1000 * Duration::from_micros(step));
            games
        })
    }

    #[test]
    fn batches_start_large_and_shrink_to_a_few_seconds() {
        assert_eq!(sizes(1, 8, 1), [512; 5]);
        assert_eq!(sizes(1, 8, 100), [512, 49, 49, 49, 49]);
        assert_eq!(sizes(1, 8, 200_000), [512, 1, 1, 1, 1]);
    }

    #[test]
    fn the_action_buffers_of_any_number_of_workers_have_one_bound() {
        let settings =
            Settings { seed: 0, steps: 1000, table: Some(8), limits: Default::default() };
        for workers in [1, 2, 16, 256] {
            let actions = workers * BatchSizer::new(100, workers, settings).games() * 8 * 1000;
            assert!(actions * ACTION_BYTES <= 2 << 30, "{workers}");
        }
    }

    #[test]
    fn the_exchanges_of_a_large_field_do_not_shrink_its_batches() {
        assert_eq!(sizes(100, 400, 40), [512; 5]);
    }
}
