//! What a league is asked to do, and how that goes together with `league.toml`.

use std::path::PathBuf;
use std::time::Duration;

use derive_setters::Setters;
use wbw_engine::Roster;

use crate::contests::contest::Contest;
use crate::contests::setup::{Setup, seats_for};
use crate::model::{DEFAULT_STEPS, LimitChoices, Result, Shard, usage};
use crate::store::league::{ENTRIES, LeagueFolder, Rules};

/// The usual budget for a game is a millisecond for each step, and at least this.
const LEAST_BUDGET: Duration = Duration::from_secs(1);

const MAX_LABEL_CHARS: usize = 60;

/// Plays the rounds of a contest between the bots in a folder's `entries/`, as `wbw league` does.
///
/// What is set here goes before the folder's `league.toml`. Entries run in the sandbox unless one of
/// the two turns it off.
///
/// ```no_run
/// let round = wbw::League::new(wbw::roster(), "spring").label("Final").run()?;
/// println!("{} wins round {}", round.results.standings[0].name, round.round);
/// # Ok::<(), wbw::Error>(())
/// ```
pub type League = Contest<LeagueOptions>;

/// The settings that only a [`League`] has.
#[derive(Clone, Debug, Default, Setters)]
#[setters(strip_option, generate_delegates(ty = "League", field = "options"))]
pub struct LeagueOptions {
    #[setters(skip)]
    pub(super) folder: PathBuf,
    /// Seats this many bots in each game, which are 8 unless set.
    pub(super) table: Option<usize>,
    /// Plays only one part of the round that was [opened](League::open), and publishes nothing.
    pub(super) shard: Option<Shard>,
    /// Names the round in the post and on the site, as in `Final`.
    #[setters(into)]
    label: Option<String>,
}

impl League {
    /// The league in this folder. For [`check`](Self::check), it may also be one entry.
    pub fn new(roster: Roster, folder: impl Into<PathBuf>) -> Self {
        Self::with_options(roster, LeagueOptions { folder: folder.into(), ..Default::default() })
    }

    pub(super) fn checked_label(&self) -> Result<Option<String>> {
        let Some(label) = self.options.label.as_deref().map(str::trim) else { return Ok(None) };
        let is_fit = (1..=MAX_LABEL_CHARS).contains(&label.chars().count());
        if !is_fit || label.contains(char::is_control) {
            return Err(usage!("--label must be one line of 1 to {MAX_LABEL_CHARS} characters"));
        }
        Ok(Some(label.into()))
    }

    pub(super) fn folder(&self) -> Result<LeagueFolder> {
        let entries = self.options.folder.join(ENTRIES);
        if !entries.is_dir() {
            let entries = entries.display();
            return Err(usage!("there is no folder {entries}: make it, and put the bots in it"));
        }
        Ok(LeagueFolder(self.options.folder.clone()))
    }

    /// The flags over `league.toml`, over the defaults.
    pub(super) fn setup_under(&self, rules: &Rules) -> Result<Setup> {
        self.setup.check()?;
        let given = self.setup.limits;
        let steps = self.setup.steps.or(rules.steps);
        let usual_budget =
            Duration::from_millis(steps.unwrap_or(DEFAULT_STEPS).into()).max(LEAST_BUDGET);
        let limits = LimitChoices {
            turn: given.turn.or(rules.turn_timeout),
            start: given.start.or(rules.start_timeout),
            sandbox: given.sandbox.or(rules.sandbox).or(Some(true)),
            memory_mib: given.memory_mib.or(rules.memory),
            game: rules.game_budget.or(Some(usual_budget)),
        };
        let setup =
            Setup { games: self.setup.games.or(rules.games), steps, limits, ..self.setup.clone() };
        let checked = setup.check().and_then(|()| seats_for(rules.table, 0));
        let file = self.options.folder.join("league.toml");
        checked.map(|_| setup).map_err(|error| usage!("{}: {error}", file.display()))
    }

    /// The rules for a folder that may be someone else's, and so cannot turn the sandbox off.
    pub(super) fn untrusted_rules(&self, folder: &LeagueFolder) -> Result<Rules> {
        let mut rules = Rules::read(&folder.0)?;
        if rules.sandbox.take() == Some(false) && self.setup.limits.sandbox.is_none() {
            self.setup.host.note(
                "league.toml turns the sandbox off only for rounds, since an entry could bring such \
                 a file. Add --no-sandbox to do without it here.",
            );
        }
        Ok(rules)
    }
}
