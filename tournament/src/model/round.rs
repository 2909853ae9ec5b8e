//! One round of a league: who is in it, who is not, and under which settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::diagnosis::Diagnosis;
use super::rank_by::RankBy;
use super::settings::Settings;

#[derive(Clone, Debug)]
pub struct Round {
    /// From 1.
    pub number: u32,
    /// What the host calls it, such as `Final`.
    pub label: Option<String>,
    pub date: String,
    pub settings: Settings,
    pub games: u64,
    pub rank_by: RankBy,
    /// How many shards it is played in, once that is known.
    pub shards: Option<u64>,
    pub house: Vec<HouseBot>,
    pub entries: Vec<LeagueEntry>,
    /// What each entry said to hello at check-in, by its source. It plays as that, whatever it does later.
    pub hellos: BTreeMap<String, String>,
    pub set_aside: Vec<SetAside>,
    /// Until it is, the league's next command goes on with it.
    pub is_published: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HouseBot {
    pub name: String,
    /// How to name it on the command line.
    pub bot: String,
}

/// An entry that passed a league's check-in. Paths start from the league's folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeagueEntry {
    /// The name that it plays under.
    pub name: String,
    /// What `league.toml` and `entrants.csv` call its entrant.
    #[serde(default)]
    pub key: String,
    /// Where it lay among the entries.
    pub path: String,
    /// Its number among its entrant's versions, from 1.
    pub version: u32,
    /// The copy that plays.
    pub source: String,
    /// The hash of all its files.
    pub sha256: String,
    /// Its author, from `league.toml` or else `bot.toml`.
    pub author: Option<String>,
    /// An `http` or `https` address, from `league.toml`.
    pub url: Option<String>,
    /// Whether it plays because its entrant's newer version is set aside.
    #[serde(default)]
    pub plays_last_good: bool,
    /// Whether the same game went two ways.
    pub ignores_seed: bool,
    /// Its time for a game.
    pub ms_per_game: f64,
    /// Its name in the round's results, where `name` has been brought up to date.
    #[serde(skip)]
    pub(crate) played_as: Option<String>,
    /// The name that the bot gives itself.
    #[serde(default)]
    pub(crate) own_name: String,
    /// The author that the entry itself names.
    pub(crate) own_author: Option<String>,
    /// What its files are called, to keep that out of what is published.
    #[serde(default)]
    pub(crate) file_names: Vec<String>,
}

/// Something among a league's entries that does not play.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SetAside {
    /// What `league.toml` and `entrants.csv` call its entrant.
    #[serde(default)]
    pub key: String,
    /// Where it lay among the entries.
    pub path: String,
    /// Why, with all the evidence.
    pub reason: String,
    /// The error that a compiler or the bot reported, if one did.
    pub error: Option<Diagnosis>,
    /// Its entrant's name, if it has played before or the host has given one.
    pub name: Option<String>,
    /// What the post and the site call it while it has no name.
    #[serde(default)]
    pub code: String,
    /// Its author, from `league.toml` or its last version.
    pub author: Option<String>,
    /// What its files are called, to keep that out of what is published.
    #[serde(default)]
    pub(crate) file_names: Vec<String>,
}

impl Round {
    /// Everyone who plays, as a command names them.
    pub fn bots(&self) -> Vec<String> {
        let entries = self.entries.iter().map(|entry| format!("{}={}", entry.name, entry.source));
        entries.chain(self.house.iter().map(|house| house.bot.clone())).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let entries = self.entries.iter().map(|entry| &*entry.name);
        entries.chain(self.house.iter().map(|house| &*house.name))
    }
}

impl SetAside {
    pub(crate) fn code_from(sha256: &str) -> String {
        // The letter keeps a spreadsheet from reading it as a number.
        format!("x{}", &sha256[..5])
    }

    /// The reason in one line, which quotes no source and does not begin with the path.
    pub fn summary(&self) -> String {
        if let Some(error) = &self.error {
            return error.to_string();
        }
        let line = self.reason.lines().next().unwrap_or_default().trim_end_matches(':');
        Self::without_path(line, &self.path)
    }

    /// A reason as it reads after its entry's path.
    pub(crate) fn without_path(reason: &str, path: &str) -> String {
        match reason.strip_prefix(path) {
            Some(rest) if rest.starts_with(' ') => format!("it{rest}"),
            Some(rest) if rest.starts_with([':', '/']) => {
                rest.trim_start_matches([':', ' ', '/']).into()
            }
            _ => reason.into(),
        }
    }
}
