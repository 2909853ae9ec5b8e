//! A leaderboard of many games.

mod begin;
mod games;
pub(super) mod highlights;
mod merge;
mod publish;
mod resume;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use merge::Merge;
use wbw_engine::{MAX_PLAYERS, Roster};

use super::replays::Replays;
use super::setup::{shared_methods, within, words};
use super::{Setup, SingleGame};
use crate::entrants::{Field, Resolver};
use crate::model::{Error, ErrorKind, GameSet, Host, LogFormat, Result, Results, Run, Shard};
use crate::runner::Runner;
use crate::statistics::results_of;
use crate::store::{Destination, Folder, PerGameFile, run_file};
use crate::text::counted;
use crate::text::quoted_path;

/// Plays many games between some bots and ranks them, as `wbw run` does.
///
/// ```
/// let tournament = wbw::Tournament::new(wbw::roster(), ["Shepherd", "contest"]);
/// let results = tournament.games(100).seed(1).run()?;
/// assert_eq!(results.standings[0].name, "Shepherd");
/// # Ok::<(), wbw::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tournament {
    pub(crate) setup: Setup,
    pub(crate) bots: Vec<String>,
    pub(crate) table: Option<usize>,
    pub(crate) out: Option<Destination>,
    pub(crate) resume: bool,
    pub(crate) logs: Option<u64>,
    pub(crate) log_format: Option<LogFormat>,
    pub(crate) per_game: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    /// For a league's round: the way from its folder to the league's, where its bots' paths start.
    pub(crate) league: Option<PathBuf>,
    /// What programs said to hello at a league's check-in, by their paths.
    pub(crate) hellos: BTreeMap<String, String>,
    /// Whether that check-in found a bot that ignores its seed, which the run's own test may miss.
    pub(crate) is_erratic: bool,
}

/// A run that is ready for its next game.
pub(super) struct Ready<'a> {
    pub run: Run,
    pub field: Arc<Field>,
    runner: Runner,
    folder: Option<Folder>,
    rows: Option<PerGameFile>,
    /// The counted games whose logs may not have reached the disk.
    unsynced: GameSet,
    host: &'a Host,
    _resolver: Resolver<'a>,
}

impl Tournament {
    /// A tournament of these bots, which are named as on the command line: `Weakling`,
    /// `Shepherd:push=2`, `contest`, `lobber.rs`, `entries/`. None means all that are registered.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { setup: Setup::of(roster), bots: words(bots), ..Self::default() }
    }

    shared_methods!();

    /// Seats only this many of the bots in each game.
    #[must_use]
    pub fn table(mut self, seats: usize) -> Self {
        self.table = Some(seats);
        self
    }

    /// Saves the run in a folder as it goes, with its results, report and first logs. A run that
    /// is already there is an error, unless it is resumed.
    #[must_use]
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.out = Some(Destination { named: Some(folder.into()), force: false });
        self
    }

    /// Sets whether to go on with the run in the [`out`](Self::out) folder, or extend it.
    #[must_use]
    pub fn resume(mut self, resume: bool) -> Self {
        self.resume = resume;
        self
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Results> {
        self.run_then(|_| Ok(())).map(|(results, _)| results)
    }

    /// Also calls `then` if all the games were played, while the bots still run.
    pub(super) fn run_then<T>(
        &self,
        then: impl FnOnce(&Ready<'_>) -> Result<T>,
    ) -> Result<(Results, Option<T>)> {
        self.setup.check()?;
        let mut ready = if self.resume { resume::prepare(self)? } else { begin::prepare(self)? };
        let played = ready.play_the_rest();
        let (saved, host) = (ready.save(false), ready.host);
        let is_saved = saved.is_ok();
        match saved.and(played).and_then(|()| ready.conclude()) {
            Ok(results) => Ok((results, Some(then(&ready)?))),
            Err(error) if error.kind() == ErrorKind::Stopped && ready.run.totals.games > 0 => {
                let mut results =
                    results_of(&ready.run, ready.folder.as_ref().map(Folder::path), host);
                results.unfinished = Some(ready.run.share_size());
                Ok((results, None))
            }
            Err(error) if error.kind() == ErrorKind::BotAlwaysFaults => Err(error),
            Err(error) => Err(self.with_way_on(error, &ready.run, is_saved)),
        }
    }

    fn with_way_on(&self, error: Error, run: &Run, is_saved: bool) -> Error {
        let Some(resume) = self.resume_command() else { return error };
        error.with_hint(&if is_saved {
            let done = counted(run.totals.games, "finished game");
            format!("Saved {done}. With the same bots, this goes on: {resume}")
        } else {
            format!("The last save is intact. To go on: {resume}")
        })
    }

    /// None if nothing is saved, or a league has its own way to go on.
    pub(crate) fn resume_command(&self) -> Option<String> {
        let out = self.out.as_ref().map(Destination::path).filter(|_| self.league.is_none())?;
        let program = &self.setup.host.path;
        run_file::exists_in(out)
            .then(|| format!("{program} run --resume --out {}", quoted_path(out)))
    }

    /// Plays one of its games by itself, and returns the JSON log. It needs the [`seed`](Self::seed).
    pub fn game_log(&self, game: u64) -> Result<String> {
        let (setup, bots, table) = (self.setup.clone(), self.bots.clone(), self.table);
        let single = SingleGame { setup, bots, table, game, ..SingleGame::default() };
        let (_, log) = single.prepare()?.play_to_log(|recording| recording)?;
        std::io::read_to_string(log).map_err(|error| Error::reading(&std::env::temp_dir(), &error))
    }
}

impl Ready<'_> {
    pub fn replays(&self) -> Replays<'_> {
        Replays { runner: &self.runner, field: &self.field, settings: self.run.settings }
    }
}

/// The table size to store: none if it seats everyone anyway.
pub(super) fn seats_for(table: Option<usize>, bots: usize) -> Result<Option<usize>> {
    within("a table's seats", table, 2..=MAX_PLAYERS)?;
    Ok(table.filter(|&seats| seats < bots))
}
