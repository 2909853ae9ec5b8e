//! What a tournament is asked to do.

use std::path::PathBuf;

use wbw_engine::Roster;

use super::super::Contest;
use super::super::setup::words;
use crate::model::{LogFormat, RankBy, Round, Shard};
use crate::store::Destination;

/// Plays many games between some bots and ranks them, as `wbw run` does.
///
/// ```
/// let tournament = wbw::Tournament::new(wbw::roster(), ["Shepherd", "contest"]);
/// let results = tournament.games(100).seed(1).run()?;
/// assert_eq!(results.standings[0].name, "Shepherd");
/// # Ok::<(), wbw::Error>(())
/// ```
pub type Tournament = Contest<TournamentOptions>;

/// The settings that only a [`Tournament`] has.
#[derive(Clone, Debug, Default)]
pub struct TournamentOptions {
    pub(super) bots: Vec<String>,
    pub(super) table: Option<usize>,
    pub(super) rank_by: Option<RankBy>,
    out: Option<PathBuf>,
    keep_previous: bool,
    force: bool,
    pub(super) resume: bool,
    pub(super) logs: Option<u64>,
    pub(super) log_format: Option<LogFormat>,
    pub(super) per_game: Option<PathBuf>,
    pub(super) shard: Option<Shard>,
    pub(in crate::contests) round: Option<RoundInputs>,
}

/// The round of a league that a tournament plays.
#[derive(Clone, Debug)]
pub struct RoundInputs {
    pub round: Round,
    /// The path from the run's folder to the league's, where the bots' paths start.
    pub league_folder: &'static str,
}

impl Tournament {
    /// A tournament of these bots, which are named as on the command line: `Weakling`,
    /// `Shepherd:push=2`, `contest`, `lobber.rs`, `entries/`. None means all that are registered.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::with_options(roster, TournamentOptions { bots: words(bots), ..Default::default() })
    }

    /// Seats only this many of the bots in each game.
    pub fn table(mut self, seats: usize) -> Self {
        self.options.table = Some(seats);
        self
    }

    /// Sets what the bots are ranked by, which is the mean score unless set. A saved run keeps it.
    pub fn rank_by(mut self, figure: RankBy) -> Self {
        self.options.rank_by = Some(figure);
        self
    }

    /// Saves the run in a folder as it goes, with its results, report and first logs. A run that
    /// is already there is an error, unless it is resumed, kept or replaced.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.out = Some(folder.into());
        self
    }

    /// Sets whether a run that is in the [`out`](Self::out) folder moves to `previous/` in it.
    pub fn keep_previous(mut self, keep: bool) -> Self {
        self.options.keep_previous = keep;
        self
    }

    /// Sets whether to replace a run that is in the [`out`](Self::out) folder, and files in the way.
    pub fn force(mut self, force: bool) -> Self {
        self.options.force = force;
        self
    }

    /// Sets whether to go on with the run in the [`out`](Self::out) folder, or extend it.
    pub fn resume(mut self, resume: bool) -> Self {
        self.options.resume = resume;
        self
    }

    /// Keeps the logs of this many of the first games, in `games/` in the [`out`](Self::out) folder.
    pub fn logs(mut self, games: u64) -> Self {
        self.options.logs = Some(games);
        self
    }

    /// Sets the format of those logs, which is both unless set.
    pub fn log_format(mut self, format: LogFormat) -> Self {
        self.options.log_format = Some(format);
        self
    }

    /// Writes a CSV file with a row for each bot in each game. It needs an [`out`](Self::out) folder.
    pub fn per_game(mut self, file: impl Into<PathBuf>) -> Self {
        self.options.per_game = Some(file.into());
        self
    }

    /// Plays only one part of the games, for a [`Merge`](crate::Merge) to join. It needs the
    /// [`seed`](Self::seed).
    pub fn shard(mut self, shard: Shard) -> Self {
        self.options.shard = Some(shard);
        self
    }
}

impl TournamentOptions {
    pub(super) fn destination(&self) -> Option<Destination> {
        let path = self.out.clone()?;
        Some(Destination { path, keep_previous: self.keep_previous, force: self.force })
    }
}
