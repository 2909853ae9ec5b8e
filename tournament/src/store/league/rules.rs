//! `league.toml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::disk;
use crate::model::{RankBy, Result, usage};

const FILE: &str = "league.toml";
const MAX_BYTES: u64 = 4 << 20;
const MAX_TEXT_CHARS: usize = 100;
const MAX_URL_CHARS: usize = 2000;

/// What the host has chosen. Whatever is left out has a value that suits strangers' code.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    version: Option<u32>,
    pub title: Option<String>,
    pub house: Option<Vec<String>>,
    pub rank_by: RankBy,
    pub names: Names,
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
    /// By key.
    pub entrants: BTreeMap<String, EntrantDetails>,
}

/// What an entrant is called, unless it is given a `name`.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Names {
    #[default]
    Bot,
    Key,
}

/// An `[entrants.KEY]` table.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntrantDetails {
    #[serde(deserialize_with = "one_line")]
    pub name: Option<String>,
    #[serde(deserialize_with = "one_line")]
    pub author: Option<String>,
    #[serde(deserialize_with = "web_address")]
    pub url: Option<String>,
    /// The key that it had before it was renamed.
    pub was: Option<String>,
}

impl Rules {
    pub fn read(league: &Path) -> Result<Self> {
        let path = league.join(FILE);
        if path.symlink_metadata().is_err() {
            return match disk::names_in(league).filter(|name| is_misnamed(name)).min() {
                Some(name) => Err(usage!(
                    "{} is not read under that name: rename it to {FILE}, or move it away",
                    league.join(name).display()
                )),
                None => Ok(Self::default()),
            };
        }
        let shown = path.display();
        if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > MAX_BYTES) {
            return Err(usage!("{shown} must be a text file of at most 4 MiB: check what it is"));
        }
        let rules: Self = toml::from_str(&disk::read_text(&path)?)
            .map_err(|error| usage!("{shown} needs mending: {}", error.to_string().trim_end()))?;
        match rules.version {
            Some(version @ 2..) => {
                Err(usage!("{shown} has version {version}, which needs a newer wbw"))
            }
            _ => Ok(rules),
        }
    }
}

/// Such as `League.toml`, `league.toml.txt`, `league (1).toml` and `leauge.toml`.
fn is_misnamed(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    let first_word = name.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    let is_alike = strsim::damerau_levenshtein(first_word.unwrap_or_default(), "league") <= 1;
    let endings = [".toml", ".tml", ".toml.txt", ".toml.rtf", "league.txt"];
    is_alike && endings.iter().any(|ending| name.ends_with(ending))
}

fn seconds<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    let time =
        f64::deserialize(value).ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let wrong = || D::Error::custom("give a number of seconds above 0, such as 2 or 0.5");
    time.filter(|time| !time.is_zero()).map(Some).ok_or_else(wrong)
}

fn one_line<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(value)?.trim().to_owned();
    if text.chars().count() > MAX_TEXT_CHARS || text.contains(char::is_control) {
        return Err(D::Error::custom(format!(
            "give one line of at most {MAX_TEXT_CHARS} characters"
        )));
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// It becomes a link, so any other scheme could run a script in the reader's browser.
fn web_address<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let url = String::deserialize(value)?.trim().to_owned();
    let is_odd = |c: char| c.is_whitespace() || c.is_control() || "<>\"\\|`".contains(c);
    let rest = url.strip_prefix("https://").or(url.strip_prefix("http://"));
    let is_fit = rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(is_odd));
    if !url.is_empty() && (!is_fit || url.len() > MAX_URL_CHARS) {
        return Err(D::Error::custom(
            "give an address that begins with https:// or http://, and has no spaces or <>\"\\|`",
        ));
    }
    Ok(Some(url).filter(|url| !url.is_empty()))
}
