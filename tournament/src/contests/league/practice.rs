//! Playing one file against a league's field, outside the league.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use tempfile::TempDir;

use super::admission::CheckedIn;
use super::candidate::Admission;
use super::names::TakenNames;
use super::open_league::OpenLeague;
use super::options::League;
use crate::disk::cache;
use crate::model::warnings::describe_fault;
use crate::model::{Error, ErrorKind, Event, InFile, LeagueEntry, Result, Results, SetAside};
use crate::store::league::LeagueFolder;
use crate::text::{counted, quoted_path};

/// How one entry did against a [`League`]'s field. It serializes as `wbw league --try` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TriedEntry {
    /// The standings.
    #[serde(flatten)]
    pub results: Results,
    /// The entry, with the name that it has in them.
    pub entry: LeagueEntry,
    /// The rivals that could not play.
    pub set_aside: Vec<SetAside>,
}

impl League {
    /// Plays a file or folder against the present entries under the league's rules, and writes
    /// nothing in the league. Only [`sandbox`](Self::sandbox) turns the sandbox off for this.
    pub fn try_entry(&self, path: impl AsRef<Path>) -> Result<TriedEntry> {
        let path = path.as_ref();
        let league = OpenLeague::of(self)?.distrusted();
        let earlier = league.folder.rounds()?;
        let parent = cache::folder("check-in")?;
        let temporary = TempDir::new_in(&parent).writing(&parent)?;
        let mut scratch =
            OpenLeague { folder: LeagueFolder(temporary.path().into()), ..league.clone() };
        // The entry is nobody in the league, whatever its file is called.
        scratch.rules.entrants.clear();
        let own = Admission::new(&scratch, &[], Some(&scratch.folder))?.of_one_entry(path)?;
        let mut entry = only_entry(&own, path)?;
        let mut rivals = Admission::new(&league, &earlier, Some(&scratch.folder))?;
        rivals.needs_everyone = false;
        let mut field = rivals.of_league()?;
        let real = Path::new(&entry.path).canonicalize().ok();
        let is_same =
            |it: &&LeagueEntry| league.folder.0.join(&it.path).canonicalize().ok() == real;
        match field.entries.iter().find(is_same) {
            Some(entered) => entry = entered.clone(),
            None => {
                let mut taken = TakenNames::new(&[], &field.house)?;
                field.entries.iter().for_each(|it| drop(taken.claim(&it.name, &it.key)));
                entry.name = taken.claim(&entry.own_name, "");
                field.entries.push(entry.clone());
            }
        }
        let round = league.round_of(field, 1)?;
        // A warning during play has a command that replays a game of the scratch league.
        let listener = Arc::clone(&self.setup.host.listener);
        scratch.setup.host.listener = Arc::new(move |event| {
            if !matches!(event, Event::Warning(_)) {
                listener(event);
            }
        });
        let mut results = scratch.play_games(&round, None)?;
        self.forget_scratch(&mut results, &entry, path);
        Ok(TriedEntry { results, entry, set_aside: round.set_aside })
    }

    /// The copies that played are about to go, so no command may name them.
    fn forget_scratch(&self, results: &mut Results, entry: &LeagueEntry, path: &Path) {
        let Results { seed, games, steps, .. } = *results;
        let table = self.options.table.map_or(String::new(), |seats| format!(" --table {seats}"));
        let sandbox = if results.limits.sandbox_mib.is_none() { " --no-sandbox" } else { "" };
        results.command = format!(
            "{} league {} --try {} --seed {seed} --games {games} --steps {steps}{table}{sandbox}",
            self.setup.host.name,
            quoted_path(&self.options.folder),
            quoted_path(path)
        );
        results.watch_command.clear();
        results.report = None;
        let own = results.standings.iter().find(|bot| bot.name == entry.name);
        let report = own.and_then(|own| {
            let first = own.first_faults.first()?;
            Some(format!(
                "{} faulted in {} of {}. The first was at step {}:\n  {}",
                own.name,
                own.faults,
                counted(own.games, "game"),
                first.step,
                describe_fault(&first.cause, &first.message, &first.evidence)
            ))
        });
        results.fault_reports = report.into_iter().collect();
    }
}

fn only_entry(checked: &CheckedIn, path: &Path) -> Result<LeagueEntry> {
    checked.entries.first().cloned().ok_or_else(|| {
        let reason: String = checked.set_aside.iter().map(|it| &*it.reason).collect();
        let message = format!("{} would be set aside: {reason}", path.display());
        Error::new(ErrorKind::BotCannotStart, message)
    })
}
