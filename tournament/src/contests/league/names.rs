//! The names that entrants play under. Each keeps its first, unless the host gives it another, and
//! no newcomer can take a name that has been used.

use std::collections::BTreeMap;

use wbw_engine::fold_name;

use super::identity::Identity;
use crate::model::names::{likeness, safe_name, with_suffixes};
use crate::model::{HouseBot, Result, Round, usage};

/// Leaves room for a suffix within the limit on a name.
const STEM_CHARS: usize = 28;

pub struct TakenNames {
    /// The key of each folded name's entrant. A house bot has none.
    owners: BTreeMap<String, Option<String>>,
}

/// Names that a reader, or a disk, could take for each other fold to the same.
fn folded(name: &str) -> String {
    fold_name(&likeness(name))
}

impl TakenNames {
    pub fn new(earlier: &[Round], house: &[HouseBot]) -> Result<Self> {
        let past_house = earlier.iter().flat_map(|round| &round.house).map(|bot| &*bot.name);
        let mut owners: BTreeMap<_, _> = past_house.map(|name| (folded(name), None)).collect();
        let entries = earlier.iter().flat_map(|round| &round.entries);
        owners.extend(entries.map(|entry| (folded(&entry.name), Some(entry.key.clone()))));
        for HouseBot { name, .. } in house {
            if owners.entry(folded(name)).or_default().is_some() {
                return Err(usage!(
                    "the house bot {name} has an entrant's name: give it another, as in House={name}"
                ));
            }
        }
        Ok(Self { owners })
    }

    /// The one that `league.toml` has for an entrant, which it then owns.
    pub fn given_name(
        &mut self,
        entrant: &Identity<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Option<String>> {
        let Some(typed) = &entrant.details.name else { return Ok(None) };
        let name = safe_name(typed);
        let key = &entrant.key;
        if name != *typed && entrant.last.is_none_or(|last| last.name != name) {
            notes.push(format!(
                "league.toml names the entrant {key} {typed}, but it plays as {name}: a name has up \
                 to 32 letters, digits, _ and -."
            ));
        }
        match self.owners.entry(folded(&name)).or_insert(Some(key.clone())) {
            Some(owner) if owner == key => Ok(Some(name)),
            owner => Err(usage!(
                "league.toml names the entrant {key} {name}, but that name belongs to {}: choose another",
                owner.as_deref().unwrap_or("a house bot")
            )),
        }
    }

    /// The name itself, or with a suffix if it is another's.
    pub fn claim(&mut self, chosen: &str, key: &str) -> String {
        let stem: String = chosen.chars().take(STEM_CHARS).collect();
        let mut names = [chosen.to_owned()].into_iter().chain(with_suffixes(&stem).skip(1));
        let name = names.find(|name| {
            self.owners.get(&folded(name)).is_none_or(|it| it.as_deref() == Some(key))
        });
        let name = name.expect("they never run out");
        self.owners.insert(folded(&name), Some(key.into()));
        name
    }
}

/// The earlier rounds and then the latest, with each entrant under its name as of that, so that a new
/// name keeps its history.
pub fn with_latest_names(mut rounds: Vec<Round>, latest: &Round) -> Vec<Round> {
    rounds.push(latest.clone());
    let entries = rounds.iter().flat_map(|round| &round.entries);
    let names: BTreeMap<_, _> = entries.map(|it| (it.key.clone(), it.name.clone())).collect();
    for entry in rounds.iter_mut().flat_map(|round| &mut round.entries) {
        entry.played_as = Some(std::mem::replace(&mut entry.name, names[&entry.key].clone()));
    }
    rounds
}
