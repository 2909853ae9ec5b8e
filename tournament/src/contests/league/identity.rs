//! Who is who from round to round. An entrant is its path among the entries, and keeps the name that
//! it first played under.

use std::collections::{BTreeMap, BTreeSet};

use wbw_engine::{Roster, fold_name};

use super::check_in::Passed;
use crate::model::names::{likeness, with_suffixes};
use crate::model::{Host, HouseBot, LeagueEntry, Result, Round, usage};
use crate::store::league::Kept;

/// Leaves room for a suffix within the limit on a name.
const STEM_CHARS: usize = 28;

pub struct Register<'a> {
    /// Each entrant's latest version, by its path.
    latest: BTreeMap<&'a str, &'a LeagueEntry>,
    taken: BTreeSet<String>,
    host: &'a Host,
}

/// Names that a reader, or a disk, could take for each other have the same key.
fn key(name: &str) -> String {
    fold_name(&likeness(name))
}

impl<'a> Register<'a> {
    pub fn new(
        roster: &Roster,
        earlier: &'a [Round],
        house: &[HouseBot],
        host: &'a Host,
    ) -> Result<Self> {
        let entries = earlier.iter().flat_map(|round| &round.entries);
        let latest: BTreeMap<_, _> = entries.map(|entry| (&*entry.path, entry)).collect();
        if let Some(bot) =
            house.iter().find(|bot| latest.values().any(|it| key(&it.name) == key(&bot.name)))
        {
            return Err(usage!(
                "the house bot {0} has an entrant's name: give it another, as in House={0}",
                bot.name
            ));
        }
        let built_in = roster.bots().iter().map(|bot| bot.name());
        let names = built_in
            .chain(earlier.iter().flat_map(Round::names))
            .chain(house.iter().map(|bot| &*bot.name));
        Ok(Self { latest, taken: names.map(key).collect(), host })
    }

    pub fn name_of(&self, path: &str) -> Option<String> {
        self.latest.get(path).map(|entry| entry.name.clone())
    }

    pub fn enter(
        &mut self,
        path: String,
        Kept { folder, sha256 }: Kept,
        passed: &Passed,
    ) -> LeagueEntry {
        let &Passed { name: ref chosen, ignores_seed, ms_per_game, .. } = passed;
        let (name, version, is_news) = match self.latest.get(&*path) {
            Some(last) => (
                last.name.clone(),
                last.version + u32::from(last.sha256 != sha256),
                last.sha256 != sha256,
            ),
            None => (self.claim(chosen), 1, true),
        };
        if is_news && name != *chosen {
            let why =
                if version > 1 { "an entry keeps its first name" } else { "that name is taken" };
            self.host.note(format!("{path} calls itself {chosen}, but plays as {name}: {why}."));
        }
        let (source, author) = (format!("{folder}/{path}"), passed.author.clone());
        LeagueEntry {
            name,
            path,
            version,
            source,
            sha256,
            author,
            ignores_seed,
            ms_per_game,
            ..LeagueEntry::default()
        }
    }

    fn claim(&mut self, chosen: &str) -> String {
        let stem: String = chosen.chars().take(STEM_CHARS).collect();
        let mut names = [chosen.to_owned()].into_iter().chain(with_suffixes(&stem).skip(1));
        names.find(|name| self.taken.insert(key(name))).expect("they never run out")
    }
}
