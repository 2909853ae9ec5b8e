//! The entries that will hold a round up, and about how long that round will take.

use std::time::Duration;

use super::admission::CheckedIn;
use super::open_league::OpenLeague;
use crate::model::{DEFAULT_STEPS, LeagueEntry, Result};
use crate::threads::cores;

/// In a few trial games, any faster entry's time is mostly its language warming up.
const SLOW_MS: f64 = 100.0;
/// For a turn of a program that has many games at once, and of one that has only one.
const TURN_MS: [f64; 2] = [0.001, 0.016];

impl OpenLeague {
    pub(super) fn name_slow_entries(&self, checked: &mut CheckedIn) -> Result {
        let bots = (checked.entries.len() + checked.house.len()).max(2);
        let (table, games) = self.table_and_games(bots)?;
        let share_of_games = table.unwrap_or(bots) as f64 / bots as f64;
        let steps = f64::from(self.setup.steps.or(self.rules.steps).unwrap_or(DEFAULT_STEPS));
        let [batched_ms, alone_ms] = TURN_MS.map(|it| it * steps);
        let is_slow = |it: &LeagueEntry| it.plays_one_at_a_time || it.ms_per_game > SLOW_MS;
        // One such entry at a table is enough for all there to play that game by itself.
        let lone = checked.entries.iter().filter(|it| it.plays_one_at_a_time).count();
        let share_batched = (1.0 - share_of_games).powi(lone as i32);
        let usual_ms = share_batched * batched_ms + (1.0 - share_batched) * alone_ms;
        let ms =
            checked.entries.iter().map(|it| if is_slow(it) { it.ms_per_game } else { usual_ms });
        let workers = self.setup.threads.unwrap_or(usize::MAX).min(cores()) as f64;
        let seconds = ms.sum::<f64>() * share_of_games * games as f64 / workers / 1e3;
        let length = humantime::format_duration(Duration::from_secs(seconds as u64));
        for entry in checked.entries.iter_mut().filter(|it| seconds >= 10.0 && is_slow(it)) {
            let why = match entry.plays_one_at_a_time {
                true => "makes its table play one game at a time. With a kit it would not".into(),
                false => format!("takes {:.0} ms a game", entry.ms_per_game),
            };
            entry
                .concerns
                .push(format!("will hold the round up, to about {length} here, since it {why}"));
        }
        Ok(())
    }
}
