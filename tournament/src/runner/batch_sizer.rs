//! How many games a worker plays side by side. It changes how soon games end, and never how they end.

use std::sync::Mutex;
use std::time::Duration;

use crate::model::Settings;
use crate::threads::lock;

/// Beyond the fixed cost of its exchanges, a batch should take three times that cost, within these
/// bounds. A stop loses the batch.
const BATCH_TIME: [Duration; 2] = [Duration::from_secs(4), Duration::from_secs(8)];
/// The most that an exchange costs both sides, however few turns it carries. Python comes near it.
const MOST_EXCHANGE_COST: Duration = Duration::from_micros(50);
/// About what it costs to switch to a program and back.
const SWITCH_COST: Duration = Duration::from_micros(12);
/// A batch that is this many times smaller than the next says too little to shrink it.
const SMALL_BATCH_RATIO: usize = 16;
/// With more games than this for each program, cache misses cost more than exchanges do.
const GAMES_FOR_A_PROGRAM: usize = 192;
const LEAST_FOR_THE_CACHE: usize = 512;
/// What a cache miss adds to a turn. A program whose every exchange costs much, as one that works on
/// arrays does, gets more games until a turn's share of that cost is as small.
const CACHE_MISS_COST: Duration = Duration::from_nanos(80);
/// These bound the memory of the programs, and the scratch file of their actions.
const MOST_SEATS: usize = 24_000;
const MOST_ACTIONS: usize = 24_000_000;

pub struct BatchSizer {
    for_the_cache: usize,
    most: usize,
    /// A batch that takes longer has exchanges that come near the limit for a turn.
    longest_safe: Duration,
    state: Mutex<State>,
}

struct State {
    games: usize,
    quickest_batch: Option<Duration>,
    quickest_exchange: Duration,
}

/// What some games took together, without the time that anyone waited for a core.
#[derive(Clone, Copy)]
pub struct BatchCost {
    pub games: usize,
    pub time: Duration,
    pub exchanges: u64,
}

impl BatchSizer {
    pub fn new(programs: usize, settings: Settings) -> Self {
        let seats = settings.table.unwrap_or(programs).min(programs).max(1);
        let most = MOST_SEATS.min(MOST_ACTIONS / settings.steps as usize) / seats;
        // Until it is known how slow they are, each program has about one game.
        let games = (programs / seats).max(1);
        Self {
            for_the_cache: LEAST_FOR_THE_CACHE.max(GAMES_FOR_A_PROGRAM * programs),
            most: most.max(1),
            longest_safe: settings.limits.turn_limit() / 8 * settings.steps,
            state: State { games, quickest_batch: None, quickest_exchange: Duration::MAX }.into(),
        }
    }

    pub fn games(&self) -> usize {
        lock(&self.state).games
    }

    /// Learns from a batch that has ended.
    pub fn learn(&self, cost: BatchCost) {
        let mut state = lock(&self.state);
        if cost.exchanges > 0 {
            let exchange = cost.time.div_f64(cost.exchanges as f64);
            state.quickest_exchange = state.quickest_exchange.min(exchange);
            state.quickest_batch = Some(state.quickest_batch.unwrap_or(cost.time).min(cost.time));
            let games = self.affordable(&state, cost);
            let is_small = SMALL_BATCH_RATIO * cost.games < state.games;
            state.games = if is_small { games.max(state.games) } else { games };
        }
    }

    /// Takes what a batch looks set to cost. If that is far too much, it gives a better size.
    pub fn correct(&self, forecast: BatchCost) -> Option<usize> {
        let mut state = lock(&self.state);
        let games = Some(self.affordable(&state, forecast)).filter(|it| 3 * it < forecast.games)?;
        state.games = games;
        Some(games)
    }

    fn affordable(&self, state: &State, BatchCost { games, time, exchanges }: BatchCost) -> usize {
        // More games need few more exchanges, so only the rest of the time grows with them.
        let exchange = state.quickest_exchange.min(MOST_EXCHANGE_COST);
        let fixed = exchange.mul_f64(exchanges as f64).min(time);
        // Small exchanges hide what their turns cost. Measured with the kits, a turn is about a
        // twelfth of what an exchange takes beyond the switch, or a 64th of a very quick exchange.
        let beyond_switches = time.saturating_sub(SWITCH_COST.mul_f64(exchanges as f64));
        let growing = (time - fixed).max(beyond_switches / 12).max(time / 64);
        // A program that is slow for any number of games is given twice its least time.
        let twice_the_least = 2 * state.quickest_batch.unwrap_or_default();
        let usual = (3 * fixed).clamp(BATCH_TIME[0], BATCH_TIME[1]);
        let target = usual.max(fixed).max(twice_the_least).min(self.longest_safe);
        let for_the_time = games as f64 * target.div_duration_f64(growing);
        let for_the_exchange = state.quickest_exchange.div_duration_f64(CACHE_MISS_COST) as usize;
        let useful = self.for_the_cache.max(for_the_exchange);
        (for_the_time.round() as usize).min(useful).clamp(1, self.most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizer(steps: u32) -> BatchSizer {
        BatchSizer::new(1, Settings { seed: 0, steps, table: None, limits: Default::default() })
    }

    /// The sizes of the first batches of a program with these costs, in microseconds.
    fn sizes(steps: u32, exchange: u64, turn: u64) -> [usize; 3] {
        let sizer = sizer(steps);
        [(); 3].map(|()| {
            let games = sizer.games();
            let time = steps * Duration::from_micros(exchange + turn * games as u64);
            sizer.learn(BatchCost { games, time, exchanges: steps.into() });
            games
        })
    }

    #[test]
    fn a_batch_reaches_its_size_at_once_and_stays_within_seconds() {
        assert_eq!(sizes(1000, 8, 1), [1, 512, 512]);
        assert_eq!(sizes(1000, 47, 1), [1, 600, 600]);
        assert_eq!(sizes(1000, 8, 100), [1, 69, 40]);
        assert_eq!(sizes(1000, 5_000, 5), [1, 2, 4]);
        assert_eq!(sizes(5, 8, 200_000), [1, 1, 1]);
    }

    #[test]
    fn a_small_batch_that_was_slow_by_chance_does_not_shrink_the_next() {
        let sizer = sizer(1000);
        for milliseconds in [10, 40] {
            let time = Duration::from_millis(milliseconds);
            sizer.learn(BatchCost { games: 1, time, exchanges: 1000 });
        }
        assert_eq!(sizer.games(), 512);
    }

    #[test]
    fn a_batch_that_turns_out_slow_is_cut() {
        let forecast =
            |seconds| BatchCost { games: 200, time: Duration::from_secs(seconds), exchanges: 0 };
        assert_eq!([4, 60].map(|seconds| sizer(1000).correct(forecast(seconds))), [None, Some(13)]);
    }
}
