//! One version of an entry: copying it, trying it, and noting what it is made of.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::check_in::check_in;
use super::copies::{is_edited, kept_files};
use crate::contests::setup::Setup;
use crate::disk::{extension, hash};
use crate::model::{EntryResult, LeagueEntry, Result, Round, problem};
use crate::programs::discovery::Source;
use crate::programs::languages::common::Origin;
use crate::programs::process::installed::Installed;
use crate::store::league::{LeagueFolder, Snapshot, sources_folder};

/// What is the same for every version that is tried.
pub struct Trials<'a> {
    pub setup: &'a Setup,
    pub league: &'a LeagueFolder,
    pub earlier: &'a [Round],
    /// Where the copies are kept, if they are to play.
    pub keep_in: Option<&'a LeagueFolder>,
    pub installed: Installed,
}

impl Trials<'_> {
    /// Gives a snapshot the hash of the entrant's last version if it has the same files. That hash may
    /// be from another system.
    pub fn recognise(&self, snapshot: &mut Snapshot, last: &LeagueEntry) {
        let base = self.league.0.join(sources_folder(&last.sha256));
        let kept = || kept_files(self.league, last).ok()?.sha256(&base).ok();
        if snapshot.sha256 != last.sha256 && kept().as_ref() == Some(&snapshot.sha256) {
            snapshot.sha256.clone_from(&last.sha256);
        }
    }

    pub fn of_copy(&self, snapshot: &Snapshot, path: &str) -> EntryResult<LeagueEntry> {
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
        let entry = check_in(self.setup, &source, snapshot.path(), proven)?;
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

    pub fn of_last_good(&self, last: &LeagueEntry) -> EntryResult<LeagueEntry> {
        let base = self.league.0.join(sources_folder(&last.sha256));
        let files = kept_files(self.league, last);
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
