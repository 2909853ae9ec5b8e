//! The games and the time that a tuning may spend, and how the search and the test share them.
//!
//! Only a tuning that was given a time lets the clock decide anything.

use std::time::{Duration, Instant};

use super::super::paired_fields::Stage;
use crate::model::{FAULTS_KEPT, MAX_GAMES, Result, usage};

const DEFAULT_GAMES: u64 = 200_000;
const MIN_GAMES: u64 = 100;
/// Enough to find a bot that always faults.
pub const FIRST_LOOK_GAMES: u64 = FAULTS_KEPT as u64;
/// The test is cut off at this multiple of the time. Ending it on the dot could lose all its games.
const OVERRUN: f64 = 1.2;

pub struct Budget {
    /// In all fields together, as `spent` is.
    most_games: u64,
    time: Option<Duration>,
    fields: u64,
    pub spent: u64,
    began: Instant,
}

impl Budget {
    pub fn new(games: Option<u64>, time: Option<Duration>, fields: u64) -> Result<Self> {
        let most_games = games.unwrap_or(if time.is_some() { MAX_GAMES } else { DEFAULT_GAMES });
        let fewest = MIN_GAMES * fields;
        if most_games < fewest {
            return Err(usage!("tuning takes at least {fewest} games: raise --games"));
        }
        Ok(Self { most_games, time, fields, spent: 0, began: Instant::now() })
    }

    pub fn start_clock(&mut self) {
        self.began = Instant::now();
    }

    /// Counts this many games in each field.
    pub fn spend(&mut self, games: u64) {
        self.spent += games * self.fields;
    }

    /// All the games that it will have played, at the speed so far.
    fn expected_games(&self) -> u64 {
        let Some(time) = self.time else { return self.most_games };
        let fitting = self.spent as f64 * time.div_duration_f64(self.began.elapsed());
        (fitting as u64).clamp(MIN_GAMES * self.fields, self.most_games)
    }

    /// How long all the games will take at the speed so far, unless a time was given.
    pub fn expected_time(&self) -> Option<Duration> {
        let factor = self.most_games as f64 / self.spent as f64;
        let seconds = self.began.elapsed().as_secs_f64() * factor;
        Duration::try_from_secs_f64(seconds).ok().filter(|_| self.time.is_none())
    }

    /// For each of the two bots in each field. A small budget must give up a larger share, or its
    /// test would show nothing.
    pub fn test_games(&self) -> u64 {
        let games = self.expected_games() / self.fields;
        (games / 40).max((games / 10).min(100)).min(20_000)
    }

    /// For the whole search, in each field.
    pub fn search_games(&self) -> u64 {
        self.expected_games() / self.fields - 2 * (FIRST_LOOK_GAMES + self.test_games())
    }

    /// Whether the search may play this many more games in each field.
    pub fn allows(&self, games: u64) -> bool {
        self.spent + (games + 2 * self.test_games()) * self.fields <= self.most_games
    }

    pub fn is_search_time_over(&self) -> bool {
        self.search_deadline().is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn search_stage<'a>(&self, name: &'a str) -> Stage<'a> {
        let deadline = self.search_deadline();
        Stage { before: self.spent, most: self.expected_games(), name, deadline }
    }

    pub fn test_stage(&self) -> Stage<'static> {
        Stage {
            before: self.spent,
            most: self.spent + 2 * self.test_games() * self.fields,
            name: "testing the winner",
            deadline: self.after(OVERRUN),
        }
    }

    fn search_deadline(&self) -> Option<Instant> {
        let test = 2 * self.test_games() * self.fields;
        self.after(1.0 - test as f64 / self.expected_games() as f64)
    }

    /// When this share of the time is over.
    fn after(&self, share: f64) -> Option<Instant> {
        let time = Duration::try_from_secs_f64(self.time?.as_secs_f64() * share).ok()?;
        self.began.checked_add(time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A budget of a minute that has played `spent` games in its first six seconds.
    fn a_tenth_spent(games: Option<u64>, spent: u64) -> Budget {
        let budget = Budget::new(games, Some(Duration::from_secs(60)), 1).unwrap();
        Budget { spent, began: Instant::now() - Duration::from_secs(6), ..budget }
    }

    #[test]
    fn a_time_buys_the_games_that_fit_up_to_those_asked_for() {
        // A pause of this test makes the games look slower, and never faster.
        assert!((101..=600).contains(&a_tenth_spent(None, 60).expected_games()));
        assert!(a_tenth_spent(None, 6_000_000).expected_games() > DEFAULT_GAMES);
        assert_eq!(a_tenth_spent(Some(500), 6_000_000).expected_games(), 500);
    }

    #[test]
    fn the_shares_never_add_up_to_more_than_the_games() {
        for (games, fields) in [(100, 1), (301, 3), (1000, 1), (200_000, 2), (MAX_GAMES, 1)] {
            let mut budget = Budget::new(Some(games), None, fields).unwrap();
            budget.spend(2 * FIRST_LOOK_GAMES);
            assert!(budget.allows(budget.search_games()), "{games}");
            assert!(!budget.allows(budget.search_games() + 1), "{games}");
            assert!(budget.test_games() >= 10 && !budget.is_search_time_over());
        }
    }
}
