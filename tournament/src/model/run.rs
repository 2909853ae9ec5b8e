//! A tournament's settings and progress.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::ops::Range;
use std::path::{Path, PathBuf};

use derive_more::{Display, FromStr};
use serde::{Deserialize, Serialize};

use super::{BotRecord, Commands, Host, RankBy, Settings, Totals};

/// The numbers of some games.
pub type GameSet = rangemap::RangeSet<u64>;

/// One part of a tournament's games.
#[derive(Clone, Copy, Debug, Display, PartialEq, Serialize, Deserialize)]
#[display("{part}/{of}")]
pub struct Shard {
    /// Which part it is, from 1.
    pub part: u64,
    /// How many parts there are.
    pub of: u64,
}

/// The formats in which games' logs are kept.
#[derive(Clone, Copy, Debug, Default, Display, FromStr, PartialEq, Serialize, Deserialize)]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    /// Both of the others.
    #[default]
    Both,
    /// The original controller's log.out.
    Text,
    /// The JSON log, which also has actions, marks and faults.
    Json,
}

impl LogFormat {
    /// The format that holds all that both do.
    pub(crate) fn with(self, other: Self) -> Self {
        if self == other { self } else { Self::Both }
    }
}

/// The file of each game's figures, and how much of it is safely written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PerGame {
    /// From the run's folder.
    pub path: PathBuf,
    pub games: u64,
    pub bytes: u64,
    /// Whether the run went on after this save, so that what follows in the file is its own.
    #[serde(default)]
    pub may_have_more: bool,
}

/// What is known of whether the bots play the same game in the same way each time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Repeats {
    /// Whether they have been tested since the last game was counted.
    pub is_checked: bool,
    /// Those that do not, by their places in the field.
    pub differing_bots: BTreeSet<usize>,
    /// Whether a game came out differently when it was played again, whoever caused that.
    pub has_differing_game: bool,
}

impl Repeats {
    pub fn all_repeat(&self) -> bool {
        self.differing_bots.is_empty() && !self.has_differing_game
    }

    pub fn merge(&mut self, other: &Self) {
        self.is_checked &= other.is_checked;
        self.differing_bots.extend(&other.differing_bots);
        self.has_differing_game |= other.has_differing_game;
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    #[serde(flatten)]
    pub settings: Settings,
    /// The games of the whole run, over all its shards.
    pub games: u64,
    /// How many of the first games keep their logs.
    pub logs: u64,
    #[serde(default)]
    pub log_format: LogFormat,
    pub per_game: Option<PerGame>,
    pub shard: Option<Shard>,
    #[serde(default)]
    pub rank_by: RankBy,
    /// Whether an entry that does not work comes after the others, as in a league.
    #[serde(default)]
    pub places_broken_last: bool,
    /// The scores of the compiled-in bots in a game of their own, which tell a build with other code.
    pub fingerprint: Option<Vec<i64>>,
    #[serde(default)]
    pub repeats: Repeats,
    /// Where the paths of its programs start, from the run's folder.
    pub began_in: Option<String>,
    pub bots: Vec<BotRecord>,
    #[serde(with = "RangePairs")]
    pub done: GameSet,
    pub totals: Totals,
}

impl Run {
    pub fn new(settings: Settings, games: u64, bots: Vec<BotRecord>) -> Self {
        let totals = Totals::new(bots.len(), settings.table);
        Self { settings, games, bots, totals, ..Self::default() }
    }

    /// The games that this run or shard plays.
    pub fn share(&self) -> Range<u64> {
        let Shard { part, of } = self.shard.unwrap_or(Shard { part: 1, of: 1 });
        self.games * (part - 1) / of..self.games * part / of
    }

    /// One more than the highest game that is done.
    pub fn reached(&self) -> u64 {
        self.done.last().map_or(0, |games| games.end)
    }

    pub fn share_size(&self) -> u64 {
        self.share().end - self.share().start
    }

    /// Whether replacing one with the other would lose no game and no log.
    pub fn has_same_games_and_logs(&self, other: &Self) -> bool {
        let sums = |run: &Self| run.totals.bots.iter().map(|bot| bot.sum).collect::<Vec<_>>();
        self.settings == other.settings
            && self.bots == other.bots
            && self.games == other.games
            && self.done == other.done
            && self.logs == other.logs
            && self.log_format == other.log_format
            && sums(self) == sums(other)
    }

    pub fn has_programs(&self) -> bool {
        self.bots.iter().any(BotRecord::is_program)
    }

    pub fn has_programs_in(&self, game: u64) -> bool {
        let seated = self.settings.seated(self.bots.len(), game);
        seated.into_iter().any(|bot| self.bots[bot].is_program())
    }

    /// Shards have no saved games in common to check, and programs may not replay theirs.
    pub fn needs_fingerprint(&self) -> bool {
        self.shard.is_some() || self.has_programs()
    }

    /// The games of its share that leave logs.
    pub fn logged(&self) -> Range<u64> {
        self.share().start..self.share().end.min(self.logs.max(1))
    }

    pub fn seats(&self) -> usize {
        self.settings.table.unwrap_or(self.bots.len())
    }

    /// Only a league's round finds its bots by a way from its own folder.
    pub fn is_round(&self) -> bool {
        self.began_in.as_ref().is_some_and(|way| way.starts_with(".."))
    }

    pub fn commands<'a>(&'a self, program: &'a str) -> Commands<'a> {
        Commands { program, bots: &self.bots, settings: self.settings, stored_in: None }
    }

    /// Commands that work in this very terminal, for a run that is in `folder`.
    pub fn commands_here<'a>(&'a self, host: &'a Host, folder: Option<&'a Path>) -> Commands<'a> {
        Commands { stored_in: folder.filter(|_| self.is_round()), ..self.commands(&host.path) }
    }
}

serde_with::serde_conv!(
    RangePairs,
    GameSet,
    |games: &GameSet| Vec::from_iter(games.iter().map(|it| [it.start, it.end])),
    |pairs: Vec<[u64; 2]>| Ok::<_, Infallible>(pairs.into_iter().map(|[a, b]| a..b).collect())
);

#[test]
fn finished_games_are_stored_as_pairs_and_an_empty_pair_is_no_games() {
    let mut stored =
        serde_json::to_value(Run { done: [0..2, 5..6].into(), ..Run::default() }).unwrap();
    assert_eq!(stored["done"], serde_json::json!([[0, 2], [5, 6]]));
    stored["done"] = serde_json::json!([[0, 2], [3, 3], [9, 4]]);
    let run: Run = serde_json::from_value(stored).unwrap();
    assert_eq!(run.reached(), 2);
}
