//! The document in `results.json`, from which every form of the leaderboard is made.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_with::{As, DisplayFromStr};

use super::{BotRecord, Check, FaultKind, FaultNote, Limits, RankBy, Scored, Shard};
use crate::text::{counted, grouped};

/// A tournament's leaderboard. It serializes as `results.json`.
#[derive(Clone, Debug, Serialize)]
pub struct Results {
    pub(crate) format: &'static str,
    pub(crate) version: u64,
    /// The seed.
    #[serde(with = "As::<DisplayFromStr>")]
    pub seed: u64,
    /// The games that were played.
    pub games: u64,
    /// The steps in a game.
    pub steps: u32,
    /// The seats in a game, unless everyone played in each.
    pub table: Option<usize>,
    /// What decides the order of the standings.
    pub rank_by: RankBy,
    pub(crate) limits: Limits,
    /// Whether some of the tournament's games are missing.
    pub partial: bool,
    /// False if a game came out differently when it was played again, or if a bot ran out of time.
    pub reproducible: bool,
    pub(crate) command: String,
    pub(crate) watch_command: String,
    pub(crate) drops_per_game: f64,
    /// Each bot's figures, best first.
    pub standings: Vec<Standing>,
    /// Who helps or hurts whom at sampled tables, largest first.
    pub influence: Vec<Influence>,
    /// What a reader should know about how the games went.
    pub warnings: Vec<String>,
    /// What helps to read the standings, such as that the leader hardly ever hits.
    pub notes: Vec<String>,
    pub(crate) bots: Vec<BotRecord>,
    pub(crate) checks: Vec<Check>,
    /// Each bot's faults, with their evidence and the commands that replay them.
    #[serde(skip)]
    pub fault_reports: Vec<String>,
    /// If the work was stopped: how many games it was to play, which for a shard are its share.
    #[serde(skip)]
    pub unfinished: Option<u64>,
    /// The part of the tournament that these games are, if it is sharded.
    #[serde(skip)]
    pub shard: Option<Shard>,
    /// The page that was written for them.
    #[serde(skip)]
    pub report: Option<std::path::PathBuf>,
    #[serde(skip)]
    pub(crate) ms_per_game: BTreeMap<String, f64>,
}

/// One bot's figures. Counts are totals over the games that it played.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// Its name, which no other bot here has.
    pub name: String,
    /// Its place in these games, from 1. Bots whose figures are equal share one.
    pub place: usize,
    /// Why a league has placed it after the bots that work, whatever its figures: `faults` or `budget`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed_last: Option<&'static str>,
    /// The best and the worst rank that it may have, from 1.
    pub rank: [usize; 2],
    /// The games that it played.
    pub games: u64,
    /// Its mean score.
    pub mean: f64,
    /// The 95% interval of the mean, which takes two games.
    pub interval: Option<[f64; 2]>,
    pub(crate) deviation: Option<f64>,
    /// Its share of wins, where a best score shared by `k` bots counts `1/k`.
    pub win_share: f64,
    /// The 95% interval of that share, which takes one game.
    pub win_interval: Option<[f64; 2]>,
    pub(crate) wins: Wins,
    /// The drops at which it was the last hitter.
    pub credits: u64,
    /// The times it was splashed.
    pub splashes: u64,
    /// Its legal hits.
    pub hits: u64,
    pub(crate) discarded: BTreeMap<&'static str, u64>,
    /// The games in which it faulted.
    pub faults: u64,
    pub(crate) faults_by_cause: BTreeMap<&'static str, u64>,
    /// Its first five faults.
    pub first_faults: Vec<FaultNote>,
    /// Its commonest faults, up to ten of each cause, with a count and an example.
    pub fault_kinds: Vec<FaultKind>,
    /// False if it was seen to play the same game in two ways.
    pub repeats: bool,
    /// Its best game.
    pub best: Option<Scored>,
    /// Its worst game.
    pub worst: Option<Scored>,
    pub(crate) mean_by_turn: Vec<Option<f64>>,
    pub(crate) games_by_turn: Vec<u64>,
    pub(crate) beat: Vec<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) met: Vec<u64>,
    pub(crate) scores: Vec<(i64, u64)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Wins {
    pub outright: u64,
    pub shared: u64,
}

/// How one bot's mean differs with another at its table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Influence {
    /// The bot whose presence matters.
    pub of: String,
    /// The bot whose mean differs.
    pub on: String,
    /// That bot's mean in games with the other, less its mean in games without.
    pub points: f64,
    /// The interval, which holds at 95% for all pairs together.
    pub interval: [f64; 2],
}

impl Results {
    pub(crate) const FORMAT: (&str, u64) = ("wbw-results", 1);
}

impl Standing {
    /// Its cells under the headings of that ranking.
    pub(crate) fn figures(&self, rank_by: RankBy) -> [String; 3] {
        let mean = format!("{:.2}", self.mean);
        let wins = format!("{:.1}%", 100.0 * self.win_share);
        match rank_by {
            RankBy::Mean => [mean, self.reach_text(), wins],
            RankBy::Wins => [wins, self.win_interval_text(), mean],
        }
    }

    /// Each fault that it lists. Some may come twice.
    pub(crate) fn fault_notes(&self) -> impl Iterator<Item = &FaultNote> + Clone {
        self.first_faults.iter().chain(self.fault_kinds.iter().map(|kind| &kind.example))
    }

    /// Why it is [placed last](Self::placed_last), in words that follow its name.
    pub(crate) fn placed_last_text(&self) -> Option<String> {
        let (faults, games) = (grouped(self.faults), counted(self.games, "game"));
        let why = match self.placed_last? {
            "budget" => "was stopped for being over its time budget".into(),
            _ => format!("faulted in {faults} of {games}"),
        };
        Some(format!("is placed after the bots that work, since it {why}"))
    }

    /// How far the interval reaches on each side.
    pub(crate) fn reach_text(&self) -> String {
        self.interval.map_or("-".into(), |[low, high]| format!("{:.2}", (high - low) / 2.0))
    }

    /// The interval of its share of wins, as `11.2-14.1%`.
    pub(crate) fn win_interval_text(&self) -> String {
        let text = |[low, high]: [f64; 2]| format!("{:.1}-{:.1}%", 100.0 * low, 100.0 * high);
        self.win_interval.map_or("-".into(), text)
    }

    pub(crate) fn rank_text(&self) -> String {
        let [best, worst] = self.rank;
        if best == worst { best.to_string() } else { format!("{best}-{worst}") }
    }
}
