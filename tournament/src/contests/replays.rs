//! Playing games again, to find a bot that has changed.

use std::sync::Arc;

use crate::entrants::Field;
use crate::model::{Check, Result, Settings};
use crate::runner::{Plan, Runner};

/// How often a game that differs is played again, to tell a change from chance.
const REPEATS: usize = 4;

pub enum Replayed {
    Same,
    /// This game gives other scores than were stored, and the same ones every time.
    Changed(u64),
    /// The same game gives different scores each time, so replays say nothing.
    Varies,
}

#[derive(Clone, Copy)]
pub struct Replays<'a> {
    pub runner: &'a Runner,
    pub field: &'a Arc<Field>,
    pub settings: Settings,
}

impl Replays<'_> {
    pub fn check(self, checks: &[Check]) -> Result<Replayed> {
        let first = self.scores(checks.iter().map(|check| check.game).collect())?;
        let Some(changed) = checks.iter().find(|stored| !first.contains(stored)) else {
            return Ok(Replayed::Same);
        };
        self.field.renew();
        let again = self.scores(checks.iter().flat_map(|check| [check.game; REPEATS]).collect())?;
        let is_steady = again.iter().all(|check| first.contains(check));
        Ok(if is_steady { Replayed::Changed(changed.game) } else { Replayed::Varies })
    }

    /// Files have hashes, but compiled-in bots can be told apart only by how they play. This is
    /// their scores in game 0 with no programs, or none if that game does not repeat.
    pub fn fingerprint(self) -> Result<Option<Vec<i64>>> {
        let Some(field) = &self.field.without_programs() else { return Ok(None) };
        let settings = Settings { table: None, ..self.settings };
        let mut games = Replays { field, settings, ..self }.scores(vec![0; REPEATS])?;
        games.dedup();
        Ok(games.pop().filter(|_| games.is_empty()).map(|game| game.scores))
    }

    fn scores(self, games: Vec<u64>) -> Result<Vec<Check>> {
        let count = games.len();
        let played = self.runner.all(Plan::of_games(self.field, self.settings, games), count)?;
        Ok(played.iter().map(|it| Check { game: it.game, scores: it.scores() }).collect())
    }
}
