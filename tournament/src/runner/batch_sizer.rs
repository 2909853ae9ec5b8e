//! How many games a worker plays side by side. It changes how soon games end, and never how they end.
//!
//! Batches start as large as is useful. If the pace of one, once its programs have warmed up, is far
//! from five seconds for the whole, the next has as many games as fit in that time. If a smaller batch
//! was hardly any shorter, its time goes on exchanges and not on games, so twice that time is allowed.

use std::sync::Mutex;
use std::time::Duration;

use super::tape::{ACTION_BYTES, MEMORY_BYTES};
use crate::model::Settings;
use crate::programs::process::host_limits;
use crate::threads::lock;

/// A stop loses the batches that are in play.
const BATCH_TIME: Duration = Duration::from_secs(5);
/// With more games than this for each program, cache misses cost more than exchanges do.
const GAMES_FOR_A_PROGRAM: usize = 192;
const LEAST_USEFUL: usize = 512;
/// This bounds the memory of the programs.
const MOST_SEATS: usize = 24_000;
/// What the tapes of one worker, and of all together, may take in scratch files.
const MOST_TAPE_BYTES: [u64; 2] = [768 << 20, 2 << 30];

pub struct BatchSizer {
    largest: usize,
    state: Mutex<State>,
}

struct State {
    games: usize,
    target: Duration,
    /// The size and the time of the batch that last made them shrink.
    too_long: Option<(usize, Duration)>,
}

impl BatchSizer {
    pub fn new(programs: usize, workers: usize, settings: Settings) -> Self {
        let seats = settings.table.unwrap_or(programs).min(programs).max(1);
        let [for_one, for_all] = MOST_TAPE_BYTES;
        let room =
            host_limits::room(&std::env::temp_dir()).map_or(for_all, |free| for_all.min(free / 2));
        // So few never leave memory.
        let least = MEMORY_BYTES / 2;
        let bytes = (for_one.min(room / workers.max(1) as u64) as usize).max(least);
        let most = MOST_SEATS.min(bytes / ACTION_BYTES / settings.steps as usize) / seats;
        Self::up_to(LEAST_USEFUL.max(GAMES_FOR_A_PROGRAM * programs).min(most).max(1))
    }

    pub fn up_to(largest: usize) -> Self {
        Self { largest, state: State { games: largest, target: BATCH_TIME, too_long: None }.into() }
    }

    pub fn games(&self) -> usize {
        lock(&self.state).games
    }

    /// Takes the time that a batch needs at its latest pace. Returns whether that is so long that
    /// the batch had better be cut.
    pub fn learn(&self, games: usize, time: Duration) -> bool {
        let mut state = lock(&self.state);
        if let Some((_, longer)) = state.too_long.take_if(|(more, _)| 2 * games <= *more)
            && 4 * time > 3 * longer
        {
            state.target = state.target.max(2 * time);
        }
        let fitting = (games as f64 * state.target.div_duration_f64(time)) as usize;
        let fitting = fitting.clamp(1, self.largest);
        if time > 2 * state.target {
            state.games = fitting;
            state.too_long = Some((games, time));
        } else if time <= state.target / 2 {
            state.games = state.games.max(fitting);
        }
        time > 4 * state.target && games > 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes of the first batches of a program with these costs, in microseconds.
    fn sizes(exchange: u64, turn: u64) -> [usize; 5] {
        let sizer = BatchSizer::up_to(512);
        [(); 5].map(|()| {
            let games = sizer.games();
            sizer.learn(games, 1000 * Duration::from_micros(exchange + turn * games as u64));
            games
        })
    }

    #[test]
    fn batches_start_large_and_shrink_to_a_few_seconds() {
        assert_eq!(sizes(8, 1), [512; 5]);
        assert_eq!(sizes(8, 100), [512, 49, 49, 49, 49]);
        assert_eq!(sizes(8, 200_000), [512, 1, 1, 1, 1]);
    }

    #[test]
    fn the_tapes_of_any_number_of_workers_have_one_bound() {
        let settings =
            Settings { seed: 0, steps: 1000, table: Some(8), limits: Default::default() };
        for workers in [1, 2, 16, 256] {
            let actions = workers * BatchSizer::new(100, workers, settings).games() * 8 * 1000;
            assert!(actions * ACTION_BYTES <= 2 << 30, "{workers}");
        }
    }

    #[test]
    fn a_program_that_is_as_slow_for_few_games_gets_many_again() {
        assert_eq!(sizes(25_000, 0), [512, 102, 204, 408, 512]);
    }
}
