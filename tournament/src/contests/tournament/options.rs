//! What a tournament is asked to do.

use std::path::{Path, PathBuf};

use derive_setters::Setters;
use wbw_engine::Roster;

use super::super::Contest;
use crate::contests::setup::Setup;
use crate::entrants::Resolver;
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
#[derive(Clone, Debug, Default, Setters)]
#[setters(strip_option, generate_delegates(ty = "Tournament", field = "options"))]
pub struct TournamentOptions {
    /// Seats only this many of the bots in each game.
    pub(super) table: Option<usize>,
    /// Sets what the bots are ranked by, which is the mean score unless set. A saved run keeps it.
    pub(super) rank_by: Option<RankBy>,
    /// Saves the run in a folder as it goes, with its results, report and first logs. A run that
    /// is already there is an error, unless it is resumed, kept or replaced.
    #[setters(into)]
    out: Option<PathBuf>,
    /// Sets whether a run that is in the [`out`](Self::out) folder moves to `previous/` in it.
    keep_previous: bool,
    /// Sets whether to replace a run that is in the [`out`](Self::out) folder, and files in the way.
    force: bool,
    /// Sets whether to go on with the run in the [`out`](Self::out) folder, or extend it.
    pub(super) resume: bool,
    /// Keeps the logs of this many of the first games, in `games/` in the [`out`](Self::out) folder.
    pub(super) logs: Option<u64>,
    /// Sets the format of those logs, which is both unless set.
    pub(super) log_format: Option<LogFormat>,
    /// Writes a CSV file with a row for each bot in each game. It needs an [`out`](Self::out) folder.
    #[setters(into)]
    pub(super) per_game: Option<PathBuf>,
    /// Plays only one part of the games, for a [`Merge`](crate::Merge) to join. It needs the
    /// [`seed`](Contest::seed).
    pub(super) shard: Option<Shard>,
    #[setters(skip)]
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
        Self::of_bots(roster, bots)
    }
}

impl TournamentOptions {
    pub(super) fn destination(&self) -> Option<Destination> {
        let path = self.out.clone()?;
        Some(Destination { path, keep_previous: self.keep_previous, force: self.force })
    }
}

impl RoundInputs {
    /// For the run in `folder`.
    pub(super) fn resolver<'a>(&'a self, setup: &'a Setup, folder: &Path) -> Resolver<'a> {
        let limits = self.round.settings.limits;
        let mut resolver = Resolver::new(&setup.roster, setup.limits, limits, &setup.host);
        resolver.round = Some(&self.round);
        resolver.base = folder.join(self.league_folder);
        resolver
    }
}
