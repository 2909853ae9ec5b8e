//! A league's folder. Its rounds are all of its memory, and each file appears whole, so a league
//! that is killed at any point goes on from there.

mod rules;
mod site;
mod sources;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use rules::Rules;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
pub use site::{Page, page_name};
pub use sources::{Kept, digest};

use super::document::{Kind, damaged};
use super::ownership::{is_ours, names_in};
use super::results_file::RESULTS;
use crate::disk;
use crate::model::{HouseBot, LeagueEntry, Limits, Result, Round, SetAside, Settings, usage};

pub const ENTRIES: &str = "entries";
pub const POST: &str = "post.md";
const ROUNDS: &str = "rounds";
const ROUND: Kind = Kind { file: "round.json", format: "wbw-round", version: 2 };

pub struct LeagueFolder(pub PathBuf);

#[derive(Serialize, Deserialize)]
struct Stored {
    round: u32,
    label: Option<String>,
    date: String,
    published: bool,
    #[serde(with = "As::<DisplayFromStr>")]
    seed: u64,
    games: u64,
    steps: u32,
    table: Option<usize>,
    limits: Limits,
    shards: Option<u64>,
    house: Vec<HouseBot>,
    entries: Vec<LeagueEntry>,
    hellos: BTreeMap<String, String>,
    set_aside: Vec<SetAside>,
}

/// How a bot did in a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Placing {
    pub name: String,
    /// From 1.
    #[serde(default)]
    pub place: usize,
    pub rank: [usize; 2],
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
}

/// A round's folder, from the league's.
pub fn round_path(number: u32) -> String {
    format!("{ROUNDS}/{number:03}")
}

impl LeagueFolder {
    pub fn round_folder(&self, number: u32) -> PathBuf {
        self.0.join(round_path(number))
    }

    /// Oldest first. A folder without `round.json` is one that was never opened.
    pub fn rounds(&self) -> Result<Vec<Round>> {
        let names = names_in(&self.0.join(ROUNDS));
        let number = |name: String| name.parse().ok().filter(|it| name == format!("{it:03}"));
        let mut numbers: Vec<u32> = names.filter_map(number).collect();
        numbers.sort_unstable();
        numbers.into_iter().filter_map(|number| self.round(number).transpose()).collect()
    }

    fn round(&self, number: u32) -> Result<Option<Round>> {
        let folder = self.round_folder(number);
        let Some(stored) = ROUND.read_in::<Stored>(&folder)? else { return Ok(None) };
        if stored.round != number {
            return Err(damaged(
                &folder.join(ROUND.file),
                format!("it is of round {}", stored.round),
            ));
        }
        let Stored { seed, steps, table, limits, .. } = stored;
        Ok(Some(Round {
            number,
            label: stored.label,
            date: stored.date,
            settings: Settings { seed, steps, table, limits },
            games: stored.games,
            shards: stored.shards,
            house: stored.house,
            entries: stored.entries,
            hellos: stored.hellos,
            set_aside: stored.set_aside,
            is_published: stored.published,
        }))
    }

    pub fn save(&self, round: &Round) -> Result {
        let (Settings { seed, steps, table, limits }, round) = (round.settings, round.clone());
        let stored = Stored {
            round: round.number,
            label: round.label,
            date: round.date,
            published: round.is_published,
            seed,
            games: round.games,
            steps,
            table,
            limits,
            shards: round.shards,
            house: round.house,
            entries: round.entries,
            hellos: round.hellos,
            set_aside: round.set_aside,
        };
        let folder = self.round_folder(stored.round);
        disk::create_folder(&folder)?;
        ROUND.write_in(&folder, &stored)
    }

    /// The standings of a round that has been played, best first.
    pub fn placings(&self, round: &Round) -> Result<Vec<Placing>> {
        #[derive(Deserialize)]
        struct Standings {
            standings: Vec<Placing>,
        }
        let folder = self.round_folder(round.number);
        let read = RESULTS.read::<Standings>(&folder.join(RESULTS.file));
        let hint = format!("`run --resume --out {}` writes it again.", folder.display());
        let mut placings = read.map_err(|error| error.with_hint(&hint))?.standings;
        placings.iter_mut().zip(1..).for_each(|(placing, place)| placing.place = place);
        Ok(placings)
    }

    /// Fails if publishing would replace a file of the host's own.
    pub fn check_room(&self, has_rounds: bool) -> Result {
        let post = Some(self.0.join(POST)).filter(|post| !has_rounds && post.exists());
        let site = self.0.join(site::SITE);
        let mut pages =
            names_in(&site).filter(|name| site::is_page_name(name)).map(|name| site.join(name));
        match post.or_else(|| pages.find(|page| !is_ours(page))).as_deref().map(Path::display) {
            Some(path) => {
                Err(usage!("{path} exists, and the league did not write it: move it away"))
            }
            None => Ok(()),
        }
    }

    /// Removes what a killed command left half-written. Call it under the league's lock.
    pub fn tidy(&self) {
        for folder in [sources::SOURCES, site::SITE].map(|name| self.0.join(name)) {
            for draft in names_in(&folder).filter(|name| name.starts_with(disk::DRAFT_PREFIX)) {
                let draft = folder.join(draft);
                let _ = std::fs::remove_file(&draft).or_else(|_| std::fs::remove_dir_all(&draft));
            }
        }
    }
}
