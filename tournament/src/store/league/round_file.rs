//! `round.json`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::{As, DisplayFromStr};

use super::folder::{LeagueFolder, ROUNDS};
use super::keys::{claim_key, item_of, stem_of};
use crate::disk::{self, hash};
use crate::model::names::safe_name;
use crate::model::{HouseBot, LeagueEntry, Limits, RankBy, Result, Round, SetAside, Settings};
use crate::store::document::{Kind, damaged};

const ROUND: Kind = Kind { file: "round.json", format: "wbw-round", version: 3 };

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
    #[serde(default)]
    rank_by: RankBy,
    #[serde(default)]
    places_broken_last: bool,
    limits: Limits,
    shards: Option<u64>,
    house: Vec<HouseBot>,
    entries: Vec<LeagueEntry>,
    hellos: BTreeMap<String, String>,
    set_aside: Vec<SetAside>,
}

impl LeagueFolder {
    /// Oldest first. A folder without `round.json` is one that was never opened.
    pub fn rounds(&self) -> Result<Vec<Round>> {
        self.read_rounds(&self.round_numbers())
    }

    /// Those of the rounds that were opened, oldest first.
    pub fn round_numbers(&self) -> Vec<u32> {
        let names = disk::names_in(&self.0.join(ROUNDS));
        let number = |name: String| name.parse().ok().filter(|it| name == format!("{it:03}"));
        let mut numbers: Vec<u32> = names.filter_map(number).collect();
        numbers.retain(|&number| self.round_folder(number).join(ROUND.file).exists());
        numbers.sort_unstable();
        numbers
    }

    pub fn read_rounds(&self, numbers: &[u32]) -> Result<Vec<Round>> {
        let mut rounds = Vec::new();
        for &number in numbers {
            let folder = self.round_folder(number);
            let Some(round) = read_round(&folder)? else { continue };
            if round.number != number {
                let cause = format!("it is of round {}", round.number);
                return Err(damaged(&folder.join(ROUND.file), cause));
            }
            rounds.push(round);
        }
        complete_version_1(&mut rounds);
        follow_renames(&mut rounds);
        Ok(rounds)
    }

    pub fn save(&self, round: &Round) -> Result {
        let round = round.clone();
        let Settings { seed, steps, table, limits } = round.settings;
        let stored = Stored {
            round: round.number,
            label: round.label,
            date: round.date,
            published: round.is_published,
            seed,
            games: round.games,
            steps,
            table,
            rank_by: round.rank_by,
            places_broken_last: round.places_broken_last,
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
}

pub(super) fn read_round(folder: &Path) -> Result<Option<Round>> {
    let Some(stored) = ROUND.read_in::<Stored>(folder)? else { return Ok(None) };
    let Stored { seed, steps, table, limits, .. } = stored;
    Ok(Some(Round {
        number: stored.round,
        label: stored.label,
        date: stored.date,
        settings: Settings { seed, steps, table, limits },
        games: stored.games,
        rank_by: stored.rank_by,
        places_broken_last: stored.places_broken_last,
        shards: stored.shards,
        house: stored.house,
        entries: stored.entries,
        hellos: stored.hellos,
        set_aside: stored.set_aside,
        is_published: stored.published,
    }))
}

/// Gives each entrant its latest key in every round.
fn follow_renames(rounds: &mut [Round]) {
    for index in 0..rounds.len() {
        let (earlier, later) = rounds.split_at_mut(index);
        for LeagueEntry { key, was, .. } in &later[0].entries {
            let last = earlier.iter().rev().find_map(|round| round.entry(key));
            if let Some(old) = was.as_ref().filter(|_| last.is_none_or(|it| it.was != *was)) {
                earlier.iter_mut().for_each(|round| round.rename(old, key));
            }
        }
    }
}

/// Version 1 knew an entrant by its path, and stored no keys, codes or bots' own names.
fn complete_version_1(rounds: &mut [Round]) {
    let mut taken = BTreeSet::new();
    let mut keys: BTreeMap<String, String> = BTreeMap::new();
    for round in rounds {
        for entry in round.entries.iter_mut().filter(|entry| entry.key.is_empty()) {
            let key = keys.entry(entry.path.clone());
            entry.key = key.or_insert_with(|| claim_key(item_of(&entry.path), &mut taken)).clone();
            let hello = round.hellos.get(&entry.source).and_then(|it| it.parse::<Value>().ok());
            let own_name = hello.as_ref().and_then(|hello| hello["name"].as_str());
            entry.own_name = safe_name(own_name.unwrap_or(&entry.name));
            entry.own_author.clone_from(&entry.author);
        }
        for entry in round.set_aside.iter_mut().filter(|entry| entry.key.is_empty()) {
            let key = keys.get(&entry.path).map_or(stem_of(item_of(&entry.path)), String::as_str);
            entry.key = key.into();
            entry.code = SetAside::code_from(&hash::sha256([&entry.path, &entry.reason]));
        }
    }
}
