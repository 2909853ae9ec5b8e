//! Checks in a folder of entries: who plays, as which entrant, and who is set aside.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use wbw_engine::MAX_PLAYERS;

use super::candidate::Trials;
use super::copies::{EntriesFolder, is_a_link};
use super::identity::{Identity, identify, rename_hints, with_renames};
use super::import::export_hint;
use super::names::TakenNames;
use super::options::League;
use crate::contests::setup::Setup;
use crate::disk::hash;
use crate::entrants::compiled_members;
use crate::model::{
    EntryError, Error, HouseBot, LeagueEntry, Problem, Result, Round, SetAside, problem, usage,
};
use crate::programs::discovery::{Found, Source};
use crate::programs::process::installed::Installed;
use crate::programs::process::sandbox;
use crate::store::league::{ENTRIES, LeagueFolder, Rules, content_hash};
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

pub struct Admission<'a> {
    setup: Setup,
    rules: &'a Rules,
    earlier: &'a [Round],
    house: Vec<HouseBot>,
    /// Where the copies are kept, if they are to play.
    pub keep_in: Option<&'a LeagueFolder>,
    /// Whether it is an error that an entrant who has played lacks its runtime.
    pub needs_everyone: bool,
}

/// Something among the entries.
struct Submission {
    path: String,
    /// The file or folder directly among the entries that it is in.
    item: PathBuf,
    source: Result<Source, Problem>,
}

/// How an entrant's check-in went.
struct Tried {
    outcome: Result<LeagueEntry, Problem>,
    last_good: Option<LeagueEntry>,
}

impl<'a> Admission<'a> {
    pub fn new(league: &League, rules: &'a Rules, earlier: &'a [Round]) -> Result<Self> {
        let setup = league.setup_under(rules)?;
        let house = house_bots(&setup, rules)?;
        sandbox::check(setup.limits())
            .map_err(|error| error.with_hint("If you trust every entry, add --no-sandbox."))?;
        Ok(Self { setup, rules, earlier, house, keep_in: None, needs_everyone: true })
    }

    pub fn of_league(&self, league: &LeagueFolder) -> Result<CheckedIn> {
        let found = Source::all_in(ENTRIES, &league.0)?;
        let mut checked = self.of_found(league, &EntriesFolder::in_league(&league.0), found)?;
        checked.notes.extend(export_hint(league, &self.setup.host));
        Ok(checked)
    }

    pub fn of_found(
        &self,
        league: &LeagueFolder,
        entries: &EntriesFolder<'_>,
        found: Found,
    ) -> Result<CheckedIn> {
        let Setup { host, threads, .. } = &self.setup;
        let submissions = submissions(entries, found);
        let count = submissions.len() as u64;
        let noun = if count == 1 { "entry" } else { "entries" };
        host.note(format!("Checking in {} {noun}.", grouped(count)));
        let paths: Vec<&str> = submissions.iter().map(|it| &*it.path).collect();
        let (earlier, renames) = with_renames(self.earlier, &paths, self.rules, host)?;
        let entrants = identify(&paths, &earlier, &renames, self.rules, host);
        let mut all: Vec<(&Submission, Identity<'_>)> = submissions.iter().zip(entrants).collect();
        // If the league is full, it is the newcomers who wait.
        all.sort_by_key(|(_, entrant)| entrant.last.is_none());

        let mut checked = CheckedIn { house: self.house.clone(), ..CheckedIn::default() };
        let mut taken = TakenNames::new(&earlier, &self.house)?;
        let names = taken.settle(all.iter().map(|it| &it.1), self.rules, &mut checked.notes)?;
        let installed = Installed::with_python(host.python.clone());
        let Self { setup, keep_in, .. } = self;
        let trials = Trials { setup, league, earlier: &earlier, keep_in: *keep_in, installed };
        let folders = submissions.iter().filter(|it| it.source.is_ok()).map(|it| it.item.clone());
        let folders: Vec<PathBuf> = folders.filter(|it| entries.base.join(it).is_dir()).collect();
        let tried: Vec<Result<Tried>> = thread_pool(threads.unwrap_or(usize::MAX).min(cores()))?
            .install(|| {
                let all = all.par_iter().with_max_len(1);
                all.map(|(it, entrant)| self.try_one(&trials, entries, &folders, it, entrant))
                    .collect()
            });
        for (((submission, entrant), name), tried) in all.iter().zip(names).zip(tried) {
            checked.add(entries, submission, entrant, name, tried?, &mut taken);
        }
        checked.entries.sort_by(|a, b| a.path.cmp(&b.path));
        checked.set_aside.sort_by(|a, b| a.path.cmp(&b.path));
        let keys: Vec<&str> = all.iter().map(|(_, entrant)| &*entrant.key).collect();
        checked.notes.extend(rename_hints(&earlier, &keys, &checked.entries));
        Ok(checked)
    }

    /// Tries an entrant's present version, and if that fails, its last good one.
    fn try_one(
        &self,
        trials: &Trials<'_>,
        entries: &EntriesFolder<'_>,
        entrant_folders: &[PathBuf],
        Submission { path, source, .. }: &Submission,
        entrant: &Identity<'_>,
    ) -> Result<Tried> {
        let host = &self.setup.host;
        if host.stop.is_stopped() {
            return Err(Error::stopped());
        }
        let mut is_last_version = false;
        let outcome = source.clone().map_err(EntryError::from).and_then(|source| {
            let mut snapshot = entries.snapshot(&source, entrant_folders, host)?;
            if let Some(last) = entrant.last {
                trials.recognise(&mut snapshot, last);
                is_last_version = snapshot.sha256 == last.sha256;
            }
            trials.of_copy(&snapshot, path)
        });
        let (problem, last) = match (outcome, entrant.last) {
            (Ok(passed), _) => return Ok(Tried { outcome: Ok(passed), last_good: None }),
            (Err(error), None) => {
                return Ok(Tried { outcome: Err(error.into_problem()?), last_good: None });
            }
            (Err(error), Some(last)) => (error.into_problem()?, last),
        };
        let of_last = match is_last_version {
            true => problem.clone(),
            false => match trials.of_last_good(last) {
                Ok(passed) => return Ok(Tried { outcome: Err(problem), last_good: Some(passed) }),
                Err(error) => error.into_problem()?,
            },
        };
        if self.needs_everyone {
            trials.installed.refuse_loss(last, &of_last, path)?;
        }
        if !is_last_version {
            host.warn(format!("{}'s last good version {}", last.name, of_last.text));
        }
        Ok(Tried { outcome: Err(problem), last_good: None })
    }
}

impl CheckedIn {
    /// `name` is the one that the entrant has before its bot is asked.
    fn add(
        &mut self,
        entries: &EntriesFolder<'_>,
        Submission { path, item, .. }: &Submission,
        entrant: &Identity<'_>,
        name: Option<String>,
        mut tried: Tried,
        taken: &mut TakenNames,
    ) {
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
                if name != *chosen && is_new && !taken.is_given(&entrant.key) {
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
        let contents = content_hash(&entries.base.join(item));
        self.set_aside.push(SetAside {
            key: entrant.key.clone(),
            path: path.clone(),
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

fn submissions(entries: &EntriesFolder<'_>, found: Found) -> Vec<Submission> {
    let submission = |(path, source): (String, _)| {
        let item = entries.item(Path::new(&path));
        // The reason for a link would tell of what it leads to.
        let source = if entries.base.join(&item).is_symlink() { Err(is_a_link()) } else { source };
        Submission { path, item, source }
    };
    found.into_iter().map(submission).collect()
}

fn house_bots(setup: &Setup, rules: &Rules) -> Result<Vec<HouseBot>> {
    let members =
        compiled_members(&setup.roster, rules.house.as_deref().unwrap_or(&["contest".into()]));
    let members = members.map_err(|error| usage!("`house` in league.toml: {error}"))?;
    let records = members.into_iter().map(|member| member.record);
    Ok(records.map(|it| HouseBot { name: it.name, bot: it.bot }).collect())
}
