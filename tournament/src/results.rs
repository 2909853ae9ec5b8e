//! The document in `results.json`, from which every form of the leaderboard is made.

use std::collections::BTreeMap;

use serde::Serialize;
use wbw_engine::{Discard, FaultCause};

use crate::field::{BotRecord, command_words};
use crate::statistics::{Sample, rank_ranges};
use crate::store::{self, Run};
use crate::tally::{Check, FaultNote, Scored, Totals};
use crate::{terminal, warnings};

const FAULTS_LISTED: usize = 5;

#[derive(Serialize)]
pub struct Results<'a> {
    format: &'static str,
    version: u64,
    pub seed: String,
    pub games: u64,
    pub steps: u32,
    /// Whether some of the games that `command` plays are missing.
    pub partial: bool,
    command: String,
    /// The command with this program's name and the limits on bots, which the stored one leaves out.
    #[serde(skip)]
    pub full_command: String,
    pub drops_per_game: f64,
    pub standings: Vec<Standing<'a>>,
    pub warnings: Vec<String>,
    bots: &'a [BotRecord],
    checks: &'a [Check],
}

#[derive(Serialize)]
pub struct Standing<'a> {
    pub name: &'a str,
    pub rank: [usize; 2],
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
    deviation: Option<f64>,
    pub win_share: f64,
    wins: Wins,
    pub credits: u64,
    pub splashes: u64,
    pub hits: u64,
    pub discarded: BTreeMap<&'static str, u64>,
    pub faults: u64,
    pub faults_by_cause: BTreeMap<&'static str, u64>,
    first_faults: &'a [FaultNote],
    best: Option<Scored>,
    worst: Option<Scored>,
    mean_by_turn: Vec<Option<f64>>,
    games_by_turn: &'a [u64],
    beat: Vec<u64>,
    scores: Vec<(i64, u64)>,
}

#[derive(Serialize)]
struct Wins {
    outright: u64,
    shared: u64,
}

impl<'a> Results<'a> {
    /// The results of a run that has at least one game.
    pub fn of(run: &'a Run) -> Self {
        let Run { seed, games, steps, bots, totals, .. } = run;
        let mut order: Vec<usize> = (0..bots.len()).collect();
        order.sort_by_key(|&bot| -totals.bots[bot].sum);
        let ranks = rank_ranges(totals);
        let standing =
            |&bot: &usize| Standing::of(&bots[bot].name, bot, ranks[bot], totals, &order);
        let words =
            format!("run {} --seed {seed} --games {games} --steps {steps}", command_words(bots));
        Self {
            format: store::RESULTS.format,
            version: store::RESULTS.version,
            seed: seed.to_string(),
            games: totals.games,
            steps: *steps,
            partial: totals.games < *games,
            command: format!("wbw {words}"),
            full_command: format!("{} {words}{}", terminal::program_name(), run.conditions.flags()),
            drops_per_game: totals.drops_per_game(),
            standings: order.iter().map(standing).collect(),
            warnings: warnings::about_play(bots, totals, *steps),
            bots,
            checks: &totals.checks,
        }
    }

    pub fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.games as f64
    }
}

impl<'a> Standing<'a> {
    fn of(
        name: &'a str,
        bot: usize,
        rank: [usize; 2],
        totals: &'a Totals,
        order: &[usize],
    ) -> Self {
        let (own, sample) = (&totals.bots[bot], Sample::of_scores(totals, bot));
        let win_shares =
            own.wins.iter().zip(1..).map(|(&games, ways)| games as f64 / f64::from(ways));
        let by_turn = own.sum_by_turn.iter().zip(&own.games_by_turn);
        Self {
            name,
            rank,
            mean: sample.mean(),
            interval: sample.interval(),
            deviation: sample.deviation(),
            win_share: win_shares.sum::<f64>() / totals.games as f64,
            wins: Wins { outright: own.wins[0], shared: own.wins[1..].iter().sum() },
            credits: own.credits,
            splashes: own.splashes,
            hits: own.hits,
            discarded: Discard::ALL.iter().map(|it| it.key()).zip(own.discarded.clone()).collect(),
            faults: own.fault_count(),
            faults_by_cause: FaultCause::ALL
                .iter()
                .map(|it| it.key())
                .zip(own.faults.clone())
                .collect(),
            first_faults: &own.first_faults[..own.first_faults.len().min(FAULTS_LISTED)],
            best: own.best,
            worst: own.worst,
            mean_by_turn: by_turn
                .map(|(&sum, &n)| (n > 0).then(|| sum as f64 / n as f64))
                .collect(),
            games_by_turn: &own.games_by_turn,
            beat: order.iter().map(|&other| own.beat[other]).collect(),
            scores: own.histogram.iter().map(|(&score, &games)| (score, games)).collect(),
        }
    }
}
