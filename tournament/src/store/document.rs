//! Reading versioned JSON documents.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wbw_engine::MAX_STEPS;

use crate::failure::{Failure, Result, usage};
use crate::field::BotRecord;
use crate::files;
use crate::tally::{Check, Scored};

pub struct Kind {
    pub file: &'static str,
    pub format: &'static str,
    pub version: u64,
}

pub const RESULTS: Kind = Kind { file: "results.json", format: "wbw-results", version: 1 };
pub const RUN: Kind = Kind { file: "run.json", format: "wbw-run", version: 1 };

impl Kind {
    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<T> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u64,
        }
        let text = files::read_text(path)?;
        let label: Label = serde_json::from_str(&text).map_err(|error| damaged(path, error))?;
        if label.format != self.format {
            return Err(usage!("{} is not a run's {}: check the path", path.display(), self.file));
        } else if label.version > self.version {
            let (path, version) = (path.display(), label.version);
            return Err(usage!("{path} has format version {version}, which needs a newer wbw"));
        }
        serde_json::from_str(&text).map_err(|error| damaged(path, error))
    }
}

pub fn damaged(path: &Path, cause: impl std::fmt::Display) -> Failure {
    usage!("{} is damaged ({cause}): restore it from a copy, or run again", path.display())
}

/// A seed is stored as a string, because JavaScript's numbers cannot hold 64 bits.
pub mod seed_text {
    use super::{Deserialize, Serialize};

    pub fn serialize<S: serde::Serializer>(seed: &u64, out: S) -> Result<S::Ok, S::Error> {
        seed.to_string().serialize(out)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
        let not_whole = |_| serde::de::Error::custom("the seed is not a whole number");
        String::deserialize(input)?.parse().map_err(not_whole)
    }
}

/// The part of `results.json` that playing one of its games again needs.
#[derive(Deserialize)]
pub struct StoredResults {
    #[serde(with = "seed_text")]
    pub seed: u64,
    pub games: u64,
    pub steps: u32,
    pub partial: bool,
    pub bots: Vec<BotRecord>,
    pub checks: Vec<Check>,
    pub standings: Vec<Extremes>,
}

#[derive(Deserialize)]
pub struct Extremes {
    pub name: String,
    pub best: Option<Scored>,
    pub worst: Option<Scored>,
}

impl StoredResults {
    pub fn read(path: &Path) -> Result<Self> {
        let results: Self = RESULTS.read(path)?;
        if results.bots.is_empty() || !(1..=MAX_STEPS).contains(&results.steps) {
            return Err(damaged(path, "it needs bots, and from 1 to 100,000 steps"));
        }
        Ok(results)
    }

    /// The scores that are stored for a game, each with its bot's name.
    pub fn scores_of(&self, game: u64) -> Vec<(&str, i64)> {
        if let Some(check) = self.checks.iter().find(|check| check.game == game) {
            return self.bots.iter().map(|bot| &*bot.name).zip(check.scores.clone()).collect();
        }
        let extremes = self.standings.iter().filter_map(|bot| {
            let scored =
                bot.best.into_iter().chain(bot.worst).find(|scored| scored.game == game)?;
            Some((&*bot.name, scored.score))
        });
        extremes.collect()
    }
}
