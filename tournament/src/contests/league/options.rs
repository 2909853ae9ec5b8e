//! What a league is asked to do, and how that goes together with `league.toml`.

use std::path::PathBuf;

use derive_setters::Setters;
use wbw_engine::Roster;

use crate::contests::contest::Contest;
use crate::model::{Result, Shard, usage};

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
}

impl LeagueOptions {
    pub(super) fn checked_label(&self) -> Result<Option<String>> {
        let Some(label) = self.label.as_deref().map(str::trim) else { return Ok(None) };
        let is_fit = (1..=MAX_LABEL_CHARS).contains(&label.chars().count());
        if !is_fit || label.contains(char::is_control) {
            return Err(usage!("--label must be one line of 1 to {MAX_LABEL_CHARS} characters"));
        }
        Ok(Some(label.into()))
    }
}
