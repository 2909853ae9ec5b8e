//! A program's time over a whole contest, and how much more it may have.

use std::sync::Mutex;
use std::time::Duration;

use crate::model::Limits;
use crate::threads::lock;

/// Games that are played side by side may take this many times what they usually do, before they
/// are played apart to see which is slow.
const USUAL_TIME_FACTOR: u32 = 3;

pub struct Budget {
    /// The most time for one game, if there is a limit.
    per_game: Option<Duration>,
    /// What it has for restarts before it has saved any time in games.
    reserve: Duration,
    used: Mutex<Usage>,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub time: Duration,
    pub games: u32,
    pub turns: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self {
            per_game: limits.game_ms.map(Duration::from_millis),
            reserve: Duration::from_millis(limits.start_ms),
            used: Mutex::default(),
        }
    }

    pub fn per_game(&self) -> Option<Duration> {
        self.per_game
    }

    pub fn charge(&self, more: Usage) {
        let mut used = lock(&self.used);
        used.time += more.time;
        used.games = used.games.saturating_add(more.games);
        used.turns += more.turns;
    }

    /// Its mean time for a game, once it has played one.
    pub fn time_per_game(&self) -> Option<Duration> {
        let used = *lock(&self.used);
        used.time.checked_div(used.games)
    }

    pub fn time_per_turn(&self) -> Duration {
        let used = *lock(&self.used);
        used.time.div_f64(used.turns.max(1) as f64)
    }

    /// The time for this many games together. It is as near to that of one game as the bot's usual
    /// speed allows, so that a slow game seldom hides among quick ones.
    pub fn allowance(&self, games: usize) -> Option<Duration> {
        let per_game = self.per_game?;
        let usual = self.time_per_game().map_or(per_game, |time| USUAL_TIME_FACTOR * time);
        Some(usual.min(per_game).saturating_mul(games as u32).max(per_game))
    }

    /// Whether restarts and slow games have used all that its games so far allow. It then gets no
    /// new process, which puts a bound on the length of a round.
    pub fn is_spent(&self) -> bool {
        let used = *lock(&self.used);
        let allowed = |per_game: Duration| per_game.saturating_mul(used.games) + self.reserve;
        self.per_game.is_some_and(|per_game| used.time > allowed(per_game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(milliseconds: u64, games: u32) -> Budget {
        let budget = Budget::new(Limits { game_ms: Some(1000), ..Limits::default() });
        budget.charge(Usage { time: Duration::from_millis(milliseconds), games, turns: 0 });
        budget
    }

    #[test]
    fn quick_games_together_have_the_time_of_one() {
        let seconds = |budget: Budget, games| budget.allowance(games).unwrap().as_secs();
        assert_eq!(seconds(after(10, 100), 1000), 1);
        assert_eq!(seconds(after(1000, 100), 1000), 30);
        assert_eq!(seconds(after(900, 1), 4), 4);
        assert_eq!(seconds(after(900, 1), 1), 1);
    }

    #[test]
    fn restarts_use_the_reserve_and_then_what_games_have_saved() {
        let are_spent =
            [(20_000, 0), (21_000, 0), (21_000, 1)].map(|(ms, n)| after(ms, n).is_spent());
        assert_eq!(are_spent, [false, true, false]);
    }
}
