//! `round.json`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::folder::{LeagueFolder, ROUNDS};
use super::keys::{claim_key, item_of, stem_of};
use crate::disk::document::{Kind, damaged};
use crate::disk::{self, hash};
use crate::model::names::safe_name;
use crate::model::{LeagueEntry, Result, Round, SetAside};

pub(super) const ROUND: Kind = Kind { file: "round.json", format: "wbw-round", version: 3 };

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
            let Some(mut round) = ROUND.read_in::<Round>(&folder)? else { continue };
            if round.number != number {
                let cause = format!("it is of round {}", round.number);
                return Err(damaged(&folder.join(ROUND.file), cause));
            }
            use_slashes(&mut round);
            rounds.push(round);
        }
        complete_version_1(&mut rounds);
        follow_renames(&mut rounds);
        Ok(rounds)
    }

    pub fn save(&self, round: &Round) -> Result {
        let folder = self.round_folder(round.number);
        disk::create_folder(&folder)?;
        ROUND.write_in(&folder, round)
    }
}

/// On Windows, versions 1 and 2 stored that system's separator.
fn use_slashes(round: &mut Round) {
    for entry in round.entries.iter_mut().filter(|it| it.path.starts_with("entries\\")) {
        let hello = round.hellos.remove(&entry.source);
        entry.path = entry.path.replace('\\', "/");
        entry.source = entry.source.replace('\\', "/");
        round.hellos.extend(hello.map(|hello| (entry.source.clone(), hello)));
    }
    for entry in round.set_aside.iter_mut().filter(|it| it.path.starts_with("entries\\")) {
        entry.path = entry.path.replace('\\', "/");
    }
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
