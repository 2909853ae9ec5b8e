//! `league.toml`.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Deserializer};

use crate::disk;
use crate::model::{Result, usage};

const FILE: &str = "league.toml";

/// What the host has chosen. Whatever is left out has a value that suits strangers' code.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    version: Option<u32>,
    pub title: Option<String>,
    pub house: Option<Vec<String>>,
    pub games: Option<u64>,
    pub steps: Option<u32>,
    pub table: Option<usize>,
    pub public_sources: bool,
    pub sandbox: Option<bool>,
    pub memory: Option<u64>,
    #[serde(deserialize_with = "seconds")]
    pub turn_timeout: Option<Duration>,
    #[serde(deserialize_with = "seconds")]
    pub start_timeout: Option<Duration>,
    #[serde(deserialize_with = "seconds")]
    pub game_budget: Option<Duration>,
}

impl Rules {
    pub fn read(league: &Path) -> Result<Self> {
        let path = league.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let rules: Self = toml::from_str(&disk::read_text(&path)?).map_err(|error| {
            usage!("{} needs mending: {}", path.display(), error.to_string().trim_end())
        })?;
        match rules.version {
            Some(version @ 2..) => {
                Err(usage!("{} has version {version}, which needs a newer wbw", path.display()))
            }
            _ => Ok(rules),
        }
    }
}

fn seconds<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    let time =
        f64::deserialize(value).ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let wrong = || serde::de::Error::custom("give a number of seconds above 0, such as 2 or 0.5");
    time.filter(|time| !time.is_zero()).map(Some).ok_or_else(wrong)
}
