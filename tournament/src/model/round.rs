//! One round of a league: who is in it, who is not, and under which settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::diagnosis::Diagnosis;
use super::problem::Cause;
use super::rank_by::RankBy;
use super::settings::Settings;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    /// From 1.
    #[serde(rename = "round")]
    pub number: u32,
    /// What the host calls it, such as `Final`.
    pub label: Option<String>,
    pub date: String,
    #[serde(flatten)]
    pub settings: Settings,
    pub games: u64,
    #[serde(default)]
    pub rank_by: RankBy,
    /// False in the rounds before version 3, which keep their places.
    #[serde(default)]
    pub places_broken_last: bool,
    /// How many shards it is played in, once that is known.
    pub shards: Option<u64>,
    pub house: Vec<HouseBot>,
    pub entries: Vec<LeagueEntry>,
    /// What each entry said to hello at check-in, by its source. It plays as that, whatever it does later.
    pub hellos: BTreeMap<String, String>,
    pub set_aside: Vec<SetAside>,
    /// Until it is, the league's next command goes on with it.
    #[serde(rename = "published")]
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
    /// What its trial games showed, for [`League::check`](crate::League::check). Each text follows
    /// its name.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub concerns: Vec<String>,
    /// What it said to hello at check-in.
    #[serde(skip)]
    pub(crate) hello: String,
    #[serde(skip)]
    pub(crate) plays_one_at_a_time: bool,
    /// Its name in the round's results, where `name` has been brought up to date.
    #[serde(skip)]
    pub(crate) played_as: Option<String>,
    /// The name that the bot gives itself.
    #[serde(default)]
    pub(crate) own_name: String,
    /// The author that the entry itself names.
    pub(crate) own_author: Option<String>,
    /// As its results record it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) helpers_sha256: Option<String>,
    /// The key that its entrant had before it was last renamed.
    pub(crate) was: Option<String>,
    /// What a traceback calls the bot's own file.
    pub(crate) main_file: Option<String>,
    /// The hash of its code alone, whatever its files are called.
    pub(crate) code_sha256: Option<String>,
    #[serde(default)]
    pub(crate) has_built_in_bots: bool,
    /// The programs and Python packages that its code names, of those that were installed.
    #[serde(default)]
    pub(crate) needs: Vec<String>,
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
    #[serde(default)]
    pub(crate) cause: Cause,
}

impl Round {
    /// Everyone who plays, as a command names them.
    pub fn bots(&self) -> Vec<String> {
        let entries = self.entries.iter().map(|entry| format!("{}={}", entry.name, entry.source));
        entries.chain(self.house.iter().map(|house| house.bot.clone())).collect()
    }

    pub fn entry(&self, key: &str) -> Option<&LeagueEntry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    /// Gives an entrant the key that it has later.
    pub fn rename(&mut self, old: &str, new: &str) {
        let keys = self.entries.iter_mut().map(|it| &mut it.key);
        let keys = keys.chain(self.set_aside.iter_mut().map(|it| &mut it.key));
        keys.filter(|key| *key == old).for_each(|key| *key = new.into());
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

    /// The reason in one line.
    pub fn summary(&self) -> String {
        match self.error.as_ref().filter(|it| !it.message.is_empty() || it.line.is_some()) {
            Some(error) => error.to_string(),
            None => self.reason.lines().next().unwrap_or_default().trim_end_matches(':').into(),
        }
    }
}
