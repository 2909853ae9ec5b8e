//! Playing games again, to find a bot that has changed or that ignores its seed.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use wbw_engine::{Game, Observer};

use crate::entrants::Field;
use crate::model::{Check, Result, Settings};
use crate::runner::{Plan, Recording, Runner};
use crate::threads::lock;

/// How often a game that differs is played again, to tell a change from chance.
const REPEATS: usize = 4;

pub enum Replayed {
    Same,
    /// This game gives other scores than were stored, and the same ones every time.
    Changed(u64),
    /// The same game gives different scores each time, so replays say nothing.
    Erratic,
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
        Ok(if is_steady { Replayed::Changed(changed.game) } else { Replayed::Erratic })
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

    /// Whether any of these games goes another way when it is played twice. `afresh` has new
    /// processes play them the second time.
    pub fn is_erratic(self, games: impl Iterator<Item = u64>, afresh: bool) -> Result<bool> {
        let games: Vec<u64> = games.collect();
        let first = self.digests(games.clone())?;
        if afresh {
            self.field.renew();
        }
        Ok(first != self.digests(games)?)
    }

    fn digests(self, games: Vec<u64>) -> Result<BTreeMap<u64, u64>> {
        let (count, digests) = (games.len(), Digests::default());
        let shared = Arc::clone(&digests);
        let plan = Plan::of_games(self.field, self.settings, games).recording(
            u64::MAX,
            move |number, _| {
                Ok(Some(Box::new(Digest {
                    number,
                    state: DefaultHasher::new(),
                    all: Arc::clone(&shared),
                })))
            },
        );
        self.runner.all(plan, count)?;
        Ok(std::mem::take(&mut lock(&digests)))
    }
}

type Digests = Arc<Mutex<BTreeMap<u64, u64>>>;

/// Scores alone would miss a difference in a short game.
struct Digest {
    number: u64,
    state: DefaultHasher,
    all: Digests,
}

impl Observer for Digest {
    fn frame(&mut self, game: &Game) {
        let places = game.players().iter().map(|it| it.position()).chain([game.balloon().position]);
        let sum =
            places.fold(0, |sum: u64, it| (sum ^ it.x.to_bits()).rotate_left(7) ^ it.y.to_bits());
        (sum, game.balloon().height.to_bits()).hash(&mut self.state);
    }
}

impl Recording for Digest {
    fn finish(self: Box<Self>) -> Result {
        lock(&self.all).insert(self.number, self.state.finish());
        Ok(())
    }
}
