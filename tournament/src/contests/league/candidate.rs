//! One version of an entry: copying it, trying it, and noting what it is made of.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::check_in::check_in;
use super::copies::{EntriesFolder, is_edited, kept_files};
use super::identity::Identity;
use super::open_league::OpenLeague;
use crate::contests::setup::Setup;
use crate::disk::{extension, hash};
use crate::model::{EntryError, EntryResult, Error, LeagueEntry, Problem, Result, Round, problem};
use crate::programs::discovery::Source;
use crate::programs::languages::common::Origin;
use crate::programs::process::installed::Installed;
use crate::programs::process::sandbox;
use crate::store::league::{LeagueFolder, Snapshot, sources_folder};

/// What is the same for every entry that is checked in.
pub struct Admission<'a> {
    pub league: &'a OpenLeague,
    pub setup: Setup,
    pub earlier: &'a [Round],
    /// Where the copies are kept, if they are to play.
    keep_in: Option<&'a LeagueFolder>,
    /// Whether it is an error that an entrant who has played lacks its runtime.
    pub needs_everyone: bool,
    installed: Installed,
}

/// How an entrant's check-in went.
pub struct Tried {
    pub outcome: Result<LeagueEntry, Problem>,
    pub last_good: Option<LeagueEntry>,
}

impl<'a> Admission<'a> {
    pub fn new(
        league: &'a OpenLeague,
        earlier: &'a [Round],
        keep_in: Option<&'a LeagueFolder>,
    ) -> Result<Self> {
        let setup = league.whole_setup()?;
        let hint = "If you trust every entry, add --no-sandbox.";
        sandbox::check(setup.limits()).map_err(|error| error.with_hint(hint))?;
        let installed = Installed::with_python(setup.host.python.clone());
        Ok(Self { league, setup, earlier, keep_in, needs_everyone: true, installed })
    }

    /// Tries an entrant's present version, and if that fails, its last good one.
    pub fn try_one(
        &self,
        entries: &EntriesFolder<'_>,
        source: &Result<Source, Problem>,
        entrant: &Identity<'_>,
    ) -> Result<Tried> {
        let host = &self.setup.host;
        if host.stop.is_stopped() {
            return Err(Error::stopped());
        }
        let mut is_last_version = false;
        let outcome = source.clone().map_err(EntryError::from).and_then(|source| {
            let mut snapshot = entries.snapshot(&source, host)?;
            is_last_version = entrant.last.is_some_and(|last| self.recognise(&mut snapshot, last));
            self.of_copy(&snapshot, entrant.path)
        });
        let outcome = verdict(outcome)?;
        let (Err(problem), Some(last)) = (&outcome, entrant.last) else {
            return Ok(Tried { outcome, last_good: None });
        };
        let of_last =
            if is_last_version { Err(problem.clone()) } else { verdict(self.of_last_good(last))? };
        if let Err(problem) = &of_last {
            if self.needs_everyone {
                self.installed.refuse_loss(last, problem, entrant.path)?;
            }
            if !is_last_version {
                host.warn(format!("{}'s last good version {}", last.name, problem.text));
            }
        }
        Ok(Tried { outcome, last_good: of_last.ok() })
    }

    /// Gives a snapshot the hash of the entrant's last version if it has the same files. That hash may
    /// be from another system. Returns whether it is that version.
    fn recognise(&self, snapshot: &mut Snapshot, last: &LeagueEntry) -> bool {
        let base = self.league.folder.0.join(sources_folder(&last.sha256));
        let kept = || kept_files(&self.league.folder, last).ok()?.sha256(&base).ok();
        if snapshot.sha256 != last.sha256 && kept().as_ref() == Some(&snapshot.sha256) {
            snapshot.sha256.clone_from(&last.sha256);
        }
        snapshot.sha256 == last.sha256
    }

    fn of_copy(&self, snapshot: &Snapshot, path: &str) -> EntryResult<LeagueEntry> {
        let is_this = |entry: &&LeagueEntry| entry.sha256 == snapshot.sha256;
        let mut source = Source::one(path, snapshot.path())?;
        match self.earlier.iter().flat_map(|round| &round.entries).find(is_this) {
            Some(_) => source.origin = Origin::Stored,
            None => snapshot.refuse_large_file()?,
        }
        if let Some(league) = self.keep_in {
            self.keep(league, snapshot, path)?;
        }
        // Only `--check`, which keeps nothing, shows again what the trial games show.
        let alike = self.earlier.last().filter(|Round { settings, .. }| {
            self.keep_in.is_some()
                && *settings == self.setup.settings_with(settings.seed, settings.table)
        });
        let proven = alike.and_then(|round| round.entries.iter().find(is_this));
        let entry = check_in(&self.setup, &source, snapshot.path(), proven)?;
        let (code_sha256, needs) = self.read_code(&source, snapshot.path());
        Ok(LeagueEntry {
            path: path.into(),
            source: format!("{}/{path}", sources_folder(&snapshot.sha256)),
            sha256: snapshot.sha256.clone(),
            code_sha256: Some(code_sha256),
            needs,
            ..entry
        })
    }

    fn of_last_good(&self, last: &LeagueEntry) -> EntryResult<LeagueEntry> {
        let base = self.league.folder.0.join(sources_folder(&last.sha256));
        let files = kept_files(&self.league.folder, last);
        let files = files.map_err(|error| problem!(Unreadable, "cannot start: {error}"))?;
        let mut snapshot = Snapshot::take(&base, files)?;
        snapshot.sha256.clone_from(&last.sha256);
        Ok(LeagueEntry { plays_last_good: true, ..self.of_copy(&snapshot, &last.path)? })
    }

    fn keep(&self, league: &LeagueFolder, snapshot: &Snapshot, path: &str) -> Result {
        if is_edited(league, path, &snapshot.sha256) {
            let moved = league.move_edited_copy(&snapshot.sha256)?;
            self.setup.host.warn(format!(
                "the kept copy of {path} had been changed, so it is copied again. The changed one \
                 is now {}",
                moved.display()
            ));
        }
        league.keep(snapshot)
    }

    /// The hash of its code, and the installed programs and packages that the code names.
    fn read_code(&self, source: &Source, base: &Path) -> (String, Vec<String>) {
        let code = source.code(base);
        // Line ends change with an editor, and empty lines with a post.
        let lines = |text: &String| hash::sha256(text.lines().map(str::trim_end));
        let hashes: BTreeSet<String> = code.values().map(lines).collect();
        let has_python = code.keys().any(|file: &PathBuf| extension(file) == "py");
        let is_gap = |c: char| !c.is_alphanumeric() && !"_-+".contains(c);
        let words: BTreeSet<&str> = code.values().flat_map(|text| text.split(is_gap)).collect();
        let is_installed = |word: &&str| {
            self.installed.has_program(word) || has_python && self.installed.has_package(word)
        };
        (hash::sha256(hashes), words.into_iter().filter(is_installed).map(Into::into).collect())
    }
}

/// Fails if the error is the host's.
fn verdict(tried: EntryResult<LeagueEntry>) -> Result<Result<LeagueEntry, Problem>> {
    tried.map(Ok).or_else(|error| error.into_problem().map(Err))
}
