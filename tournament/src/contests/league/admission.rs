//! Checks in a folder of entries: who plays, as which entrant, and who is set aside.

use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use wbw_engine::MAX_PLAYERS;

use super::candidate::{Admission, Tried};
use super::copies::{EntriesFolder, is_a_link};
use super::identity::{Identity, identify, rename_hints, with_renames};
use super::import::export_hint;
use super::names::TakenNames;
use super::open_league::OpenLeague;
use crate::contests::setup::Setup;
use crate::disk::hash;
use crate::entrants::compiled_members;
use crate::model::names::safe_name;
use crate::model::{HouseBot, LeagueEntry, Problem, Result, SetAside, problem, usage};
use crate::programs::discovery::{Found, Source};
use crate::store::league::{ENTRIES, Names, content_hash};
use crate::text::grouped;
use crate::threads::{cores, thread_pool};

const KEEPS_NAME: &str = "an entrant keeps its first name";

/// What a league's check-in found. It serializes as `wbw league --check --format json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CheckedIn {
    /// Those that can play, by path.
    pub entries: Vec<LeagueEntry>,
    /// Those that cannot, by path.
    pub set_aside: Vec<SetAside>,
    /// What else the host may like to know, such as who plays under another name.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) house: Vec<HouseBot>,
}

impl Admission<'_> {
    pub fn of_league(&self) -> Result<CheckedIn> {
        let folder = &self.league.folder;
        let found = Source::all_in(ENTRIES, &folder.0)?;
        let mut checked = self.of_found(EntriesFolder::new(&folder.0, ENTRIES), found)?;
        checked.notes.extend(export_hint(folder, &self.setup.host));
        Ok(checked)
    }

    pub fn of_found(&self, mut entries: EntriesFolder<'_>, mut found: Found) -> Result<CheckedIn> {
        let Setup { host, threads, .. } = &self.setup;
        let rules = &self.league.rules;
        let mut checked = CheckedIn { house: house_bots(self.league)?, ..CheckedIn::default() };
        let noun = if found.len() == 1 { "entry" } else { "entries" };
        host.note(format!("Checking in {} {noun}.", grouped(found.len() as u64)));
        for (path, source) in &mut found {
            let item = entries.item(Path::new(path));
            // The reason for a link would tell of what it leads to.
            if entries.base.join(&item).is_symlink() {
                *source = Err(is_a_link());
            } else if source.is_ok() && entries.base.join(&item).is_dir() {
                entries.entrant_folders.push(item);
            }
        }
        let paths: Vec<&str> = found.iter().map(|(path, _)| &**path).collect();
        let (earlier, renames) = with_renames(self.earlier, &paths, rules, host)?;
        let entrants = identify(&paths, &earlier, &renames, self.league);
        let mut all: Vec<_> = entrants.into_iter().zip(found.iter().map(|it| &it.1)).collect();
        // If the league is full, it is the newcomers who wait.
        all.sort_by_key(|(entrant, _)| entrant.last.is_none());
        let mut taken = TakenNames::new(&earlier, &checked.house)?;
        for (entrant, _) in &mut all {
            entrant.given_name = taken.given_name(entrant, &mut checked.notes)?;
        }
        for (Identity { key, given_name, .. }, _) in
            all.iter_mut().filter(|_| rules.names == Names::Key)
        {
            given_name.get_or_insert_with(|| taken.claim(&safe_name(key), key));
        }
        let tries = all.par_iter().with_max_len(1);
        let tries = tries.map(|(entrant, source)| self.try_one(&entries, source, entrant));
        let pool = thread_pool(threads.unwrap_or(usize::MAX).min(cores()))?;
        for ((entrant, _), tried) in all.iter().zip(pool.install(|| tries.collect::<Vec<_>>())) {
            checked.add(&entries, entrant, tried?, &mut taken);
        }
        checked.entries.sort_by(|a, b| a.path.cmp(&b.path));
        checked.set_aside.sort_by(|a, b| a.path.cmp(&b.path));
        let keys: Vec<&str> = all.iter().map(|(entrant, _)| &*entrant.key).collect();
        checked.notes.extend(rename_hints(&earlier, &keys, &checked.entries));
        Ok(checked)
    }
}

impl CheckedIn {
    fn add(
        &mut self,
        entries: &EntriesFolder<'_>,
        entrant: &Identity<'_>,
        mut tried: Tried,
        taken: &mut TakenNames,
    ) {
        let path = entrant.path;
        let name = entrant.given_name.clone().or(entrant.last.map(|last| last.name.clone()));
        if self.entries.len() + self.house.len() >= MAX_PLAYERS {
            let full =
                problem!(LeagueFull, "must wait: the league is full, with {MAX_PLAYERS} bots");
            tried = Tried { outcome: tried.outcome.and(Err(full)), last_good: None };
        }
        let Problem { cause, text, diagnosis } = match tried.outcome {
            Ok(passed) => {
                let name = name.unwrap_or_else(|| taken.claim(&passed.own_name, &entrant.key));
                let chosen = &passed.own_name;
                let is_new = entrant.last.is_none_or(|last| last.own_name != *chosen);
                if name != *chosen && is_new && entrant.given_name.is_none() {
                    let why = entrant.last.map_or("that name is taken", |_| KEEPS_NAME);
                    self.notes
                        .push(format!("{path} calls itself {chosen}, but plays as {name}: {why}."));
                }
                return self.add_entry(name, entrant, passed);
            }
            Err(problem) => problem,
        };
        if let (Some(passed), Some(name)) = (tried.last_good, &name) {
            self.add_entry(name.clone(), entrant, passed);
        }
        // A code from the file's name would let a classmate test guesses at that name.
        let contents = content_hash(&entries.base.join(entries.item(Path::new(path))));
        self.set_aside.push(SetAside {
            key: entrant.key.clone(),
            path: path.into(),
            reason: format!("it {text}"),
            error: diagnosis.map(|it| *it),
            name,
            code: SetAside::code_from(&contents.unwrap_or_else(|| hash::sha256([path]))),
            author: entrant.details.author.clone().or_else(|| entrant.last?.author.clone()),
            cause,
        });
    }

    fn add_entry(&mut self, name: String, entrant: &Identity<'_>, passed: LeagueEntry) {
        let next_version =
            |last: &LeagueEntry| last.version + u32::from(last.sha256 != passed.sha256);
        self.entries.push(LeagueEntry {
            name,
            key: entrant.key.clone(),
            version: entrant.last.map_or(1, next_version),
            author: entrant.details.author.clone().or(passed.own_author.clone()),
            url: entrant.details.url.clone(),
            was: entrant.was.clone(),
            ..passed
        });
    }
}

/// The bots of the house, under the names that they play under.
fn house_bots(OpenLeague { setup, rules, .. }: &OpenLeague) -> Result<Vec<HouseBot>> {
    let members =
        compiled_members(&setup.roster, rules.house.as_deref().unwrap_or(&["contest".into()]));
    let members = members.map_err(|error| usage!("`house` in league.toml: {error}"))?;
    let records = members.into_iter().map(|member| member.record);
    Ok(records.map(|it| HouseBot { name: it.name, bot: it.bot }).collect())
}
