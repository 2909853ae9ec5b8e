//! Checks in a folder of entries: who plays, as which entrant, and who is set aside.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use wbw_engine::MAX_PLAYERS;

use super::blame::{is_the_entrys, lacks_runtime};
use super::check_in::{CheckIn, CheckInReport};
use super::copies::{EntriesFolder, LINK_REASON, is_edited, kept_files};
use super::identity::{Candidate, Identity, identify};
use super::names::TakenNames;
use super::options::League;
use crate::contests::setup::Setup;
use crate::disk::hash;
use crate::entrants::compiled_members;
use crate::model::{DEFAULT_STEPS, Error, HouseBot, LeagueEntry, Result, Round, SetAside, usage};
use crate::programs::discovery::{Found, Source};
use crate::programs::process::sandbox;
use crate::store::league::{
    ENTRIES, LeagueFolder, Rules, Snapshot, content_hash, file_names, sources_folder,
};
use crate::text::counted;
use crate::threads::{cores, thread_pool};

/// What a league's check-in found. It serializes as `wbw league --check --format json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CheckedIn {
    /// Those that can play, by path.
    pub entries: Vec<LeagueEntry>,
    /// Those that cannot, by path.
    pub set_aside: Vec<SetAside>,
    #[serde(skip)]
    pub(super) house: Vec<HouseBot>,
    #[serde(skip)]
    pub(super) hellos: BTreeMap<String, String>,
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

/// A version of an entry that has passed.
struct Passed {
    sha256: String,
    file_names: Vec<String>,
    report: CheckInReport,
}

/// Something among the entries, and how its check-in went.
struct Tried {
    path: String,
    /// The file or folder directly among the entries that it is in.
    item: PathBuf,
    /// None if it could not be copied.
    sha256: Option<String>,
    outcome: Result<Passed>,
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
        self.of_found(league, &EntriesFolder::in_league(&league.0), found)
    }

    pub fn of_found(
        &self,
        league: &LeagueFolder,
        entries: &EntriesFolder<'_>,
        found: Found,
    ) -> Result<CheckedIn> {
        self.admit(league, self.try_all(entries, found)?)
    }

    fn try_all(&self, entries: &EntriesFolder<'_>, found: Found) -> Result<Vec<Tried>> {
        self.setup
            .host
            .note(format!("Checking in {}.", counted(found.sources.len() as u64, "bot")));
        let items = found.sources.iter().map(|source| entries.item(Path::new(&source.spec())));
        let folders: Vec<PathBuf> = items.filter(|item| entries.base.join(item).is_dir()).collect();
        let mut tried = self.in_parallel(&found.sources, |source| {
            let path = source.spec();
            let item = entries.base.join(entries.item(Path::new(&path)));
            let snapshot = entries.snapshot(source, &folders, &self.setup.host);
            let sha256 = snapshot.as_ref().ok().map(|it| it.sha256.clone());
            Tried { outcome: snapshot.and_then(|it| self.try_copy(&it, &path)), sha256, item, path }
        })?;
        for entry in found.left_out {
            let item = entries.base.join(entries.item(Path::new(&entry.path)));
            // The reason for a link would tell of what it leads to.
            let reason = if item.is_symlink() { LINK_REASON } else { &entry.reason };
            tried.push(Tried {
                outcome: Err(usage!("{reason}")),
                sha256: None,
                item,
                path: entry.path,
            });
        }
        let mut errors = tried.iter().filter_map(|it| it.outcome.as_ref().err());
        if let Some(error) = errors.find(|error| !is_the_entrys(error)) {
            return Err(error.clone());
        }
        Ok(tried)
    }

    fn in_parallel<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> R + Send + Sync,
    ) -> Result<Vec<R>> {
        let pool = thread_pool(self.setup.threads.unwrap_or(usize::MAX).min(cores()))?;
        Ok(pool.install(|| items.par_iter().map(work).collect()))
    }

    fn try_copy(&self, snapshot: &Snapshot, path: &str) -> Result<Passed> {
        let mut played = self.earlier.iter().flat_map(|round| &round.entries);
        if !played.any(|entry| entry.sha256 == snapshot.sha256) {
            snapshot.refuse_large_file()?;
        }
        if let Some(league) = self.keep_in {
            if is_edited(league, path, &snapshot.sha256) {
                let moved = league.move_edited_copy(&snapshot.sha256)?;
                self.setup.host.warn(format!(
                    "the kept copy of {path} had been changed, so it is copied again. The changed \
                     one is now {}",
                    moved.display()
                ));
            }
            league.keep(snapshot)?;
        }
        let steps = self.setup.steps.unwrap_or(DEFAULT_STEPS);
        let mut played = self.earlier.iter().flat_map(|round| &round.entries);
        let has_played = played.any(|entry| entry.sha256 == snapshot.sha256);
        let check_in = CheckIn { setup: &self.setup, base: snapshot.path(), steps, has_played };
        // Its author knows it by its place among the entries.
        let copy = snapshot.path().join("").to_string_lossy().into_owned();
        let report = check_in.run(path).map_err(|error| error.replacing(&copy, ""))?;
        let item = EntriesFolder::in_league(snapshot.path()).item(Path::new(path));
        let file_names = file_names(&snapshot.path().join(item));
        Ok(Passed { sha256: snapshot.sha256.clone(), file_names, report })
    }

    /// An entrant's last good version, if it has one other than the version that failed.
    fn try_last_good(
        &self,
        league: &LeagueFolder,
        tried: &Tried,
        entrant: &Identity<'_>,
    ) -> Result<Option<Passed>> {
        let (Err(error), Some(last)) = (&tried.outcome, entrant.last) else { return Ok(None) };
        let base = league.0.join(sources_folder(&last.sha256));
        let outcome = match &tried.sha256 {
            Some(sha256) if *sha256 == last.sha256 => Err(error.clone()),
            _ => kept_files(league, last)
                .and_then(|files| Snapshot::take(&base, files))
                .and_then(|snapshot| self.try_copy(&snapshot, &last.path))
                .inspect_err(|error| {
                    let name = &last.name;
                    self.setup
                        .host
                        .warn(format!("{name}'s last good version cannot play: {error}"));
                }),
        };
        match outcome {
            // A new version cannot stop the round, whatever runtime it asks for.
            Err(error) if lacks_runtime(&error) && self.needs_everyone => {
                Err(error.with_hint(&format!(
                    "{} has played before, so no round is played without it. To go on without it, \
                     remove {}.",
                    last.name, tried.path
                )))
            }
            Err(error) if !is_the_entrys(&error) => Err(error),
            outcome => Ok(outcome.ok()),
        }
    }

    fn admit(&self, league: &LeagueFolder, tried: Vec<Tried>) -> Result<CheckedIn> {
        let candidates: Vec<_> = tried.iter().map(Tried::candidate).collect();
        let entrants = identify(&candidates, league, self.earlier, self.rules, &self.setup.host);
        let mut all: Vec<(Tried, Identity<'_>)> = tried.into_iter().zip(entrants).collect();
        // If the league is full, it is the newcomers who wait.
        all.sort_by_key(|(_, entrant)| entrant.last.is_none());
        let mut taken = TakenNames::new(&self.setup.roster, self.earlier, &self.house)?;
        let names = all.iter().map(|(_, entrant)| taken.settled_name(entrant));
        let names = names.collect::<Result<Vec<_>>>()?;
        let last_good =
            self.in_parallel(&all, |(it, entrant)| self.try_last_good(league, it, entrant))?;

        let mut checked = CheckedIn { house: self.house.clone(), ..CheckedIn::default() };
        for (((tried, entrant), name), last_good) in all.into_iter().zip(names).zip(last_good) {
            let is_full = checked.entries.len() + checked.house.len() >= MAX_PLAYERS;
            let outcome = tried.outcome.and_then(|passed| match is_full {
                true => Err(usage!("the league is full, with {MAX_PLAYERS} bots")),
                false => Ok(passed),
            });
            match outcome {
                Ok(passed) => {
                    let name =
                        name.unwrap_or_else(|| taken.claim(&passed.report.name, &entrant.key));
                    self.note_other_name(&tried.path, &name, &entrant, &passed);
                    checked.add(entry(tried.path, name, &entrant, &passed), passed);
                }
                Err(error) => {
                    if let Some((passed, last)) = last_good?.zip(entrant.last).filter(|_| !is_full)
                    {
                        let name = name.clone().unwrap_or(last.name.clone());
                        let entry = entry(last.path.clone(), name, &entrant, &passed);
                        checked.add(LeagueEntry { plays_last_good: true, ..entry }, passed);
                    }
                    checked.set_aside.push(set_aside(
                        &tried.item,
                        tried.path,
                        name,
                        entrant,
                        &error,
                    ));
                }
            }
        }
        checked.entries.sort_by(|a, b| a.path.cmp(&b.path));
        checked.set_aside.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(checked)
    }

    fn note_other_name(&self, path: &str, name: &str, entrant: &Identity<'_>, passed: &Passed) {
        let chosen = &passed.report.name;
        let why = match entrant.last {
            _ if name == chosen || entrant.details.name.is_some() => return,
            Some(last) if last.sha256 == passed.sha256 => return,
            Some(_) => "an entrant keeps its first name",
            None => "that name is taken",
        };
        self.setup.host.note(format!("{path} calls itself {chosen}, but plays as {name}: {why}."));
    }
}

impl Tried {
    fn candidate(&self) -> Candidate<'_> {
        let own_name = self.outcome.as_ref().ok().map(|passed| &*passed.report.name);
        Candidate { path: &self.path, own_name }
    }
}

impl CheckedIn {
    fn add(&mut self, entry: LeagueEntry, passed: Passed) {
        self.hellos.insert(entry.source.clone(), passed.report.hello);
        self.entries.push(entry);
    }
}

fn entry(path: String, name: String, entrant: &Identity<'_>, passed: &Passed) -> LeagueEntry {
    let Passed { sha256, file_names, report } = passed;
    let next_version = |last: &LeagueEntry| last.version + u32::from(last.sha256 != *sha256);
    LeagueEntry {
        name,
        key: entrant.key.clone(),
        version: entrant.last.map_or(1, next_version),
        source: format!("{}/{path}", sources_folder(sha256)),
        path,
        sha256: sha256.clone(),
        author: entrant.details.author.clone().or(report.author.clone()),
        url: entrant.details.url.clone(),
        ignores_seed: report.ignores_seed,
        ms_per_game: report.ms_per_game,
        file_names: file_names.clone(),
        own_name: report.name.clone(),
        own_author: report.author.clone(),
        ..LeagueEntry::default()
    }
}

fn set_aside(
    item: &Path,
    path: String,
    name: Option<String>,
    entrant: Identity<'_>,
    error: &Error,
) -> SetAside {
    // A code from the file's name would let a classmate test guesses at that name.
    let contents = content_hash(item);
    SetAside {
        key: entrant.key,
        code: SetAside::code_from(&contents.unwrap_or_else(|| hash::sha256([&path]))),
        reason: SetAside::without_path(&error.to_string(), &path),
        path,
        error: error.diagnosis().cloned(),
        file_names: file_names(item),
        name,
        author: entrant.details.author.or(entrant.last.and_then(|last| last.author.clone())),
    }
}

fn house_bots(setup: &Setup, rules: &Rules) -> Result<Vec<HouseBot>> {
    let members =
        compiled_members(&setup.roster, rules.house.as_deref().unwrap_or(&["contest".into()]));
    let members = members.map_err(|error| usage!("`house` in league.toml: {error}"))?;
    let records = members.into_iter().map(|member| member.record);
    Ok(records.map(|it| HouseBot { name: it.name, bot: it.bot }).collect())
}
