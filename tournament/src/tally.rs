//! All that a leaderboard needs from the games, in integers, so that the order in which games and
//! shards are added changes nothing. A run's `run.json` stores these types as they are.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wbw_engine::{Discard, FaultCause, Outcome, Record};

/// A bot that faults in this many first games ends the run, so this many faults are kept.
pub const FAULTS_KEPT: usize = 10;
const CHECKS_KEPT: usize = 5;

/// The running totals of a tournament, in memory that does not grow with its games.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally(pub(crate) Totals);

impl Tally {
    /// An empty tally for a line-up of this size.
    pub fn new(players: usize) -> Self {
        Self(Totals::new(players))
    }

    /// Counts the game with this number.
    pub fn add(&mut self, game: u64, outcome: &Outcome) {
        self.0.add(game, outcome);
    }

    /// Each entrant's mean score, in line-up order.
    pub fn means(&self) -> Vec<f64> {
        (0..self.0.bots.len()).map(|bot| self.0.mean(bot)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub games: u64,
    pub bots: Vec<BotTotals>,
    /// The lowest-numbered games without a fault. Replaying them shows whether a bot has changed.
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub game: u64,
    pub scores: Vec<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BotTotals {
    pub sum: i64,
    pub credits: u64,
    pub splashes: u64,
    pub hits: u64,
    pub waits: u64,
    /// In the order of `Discard::ALL`.
    pub discarded: Vec<u64>,
    /// In the order of `FaultCause::ALL`.
    pub faults: Vec<u64>,
    pub first_faults: Vec<FaultNote>,
    /// Entry `k` counts the games whose best score it shared with `k` others.
    pub wins: Vec<u64>,
    pub best: Option<Scored>,
    pub worst: Option<Scored>,
    pub sum_by_turn: Vec<i64>,
    pub games_by_turn: Vec<u64>,
    pub histogram: BTreeMap<i64, u64>,
    /// The sum of its score times each bot's, up to and including itself.
    pub products: Vec<i128>,
    /// The games in which it outscored each bot.
    pub beat: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub game: u64,
    pub score: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaultNote {
    pub game: u64,
    pub step: u32,
    pub cause: String,
    pub message: String,
    /// Never stored, because it may differ between equal runs.
    #[serde(skip)]
    pub evidence: String,
}

pub fn scores(outcome: &Outcome) -> Vec<i64> {
    outcome.records.iter().map(Record::score).collect()
}

impl Totals {
    pub fn new(players: usize) -> Self {
        let bot = |index: usize| BotTotals {
            discarded: vec![0; Discard::ALL.len()],
            faults: vec![0; FaultCause::ALL.len()],
            wins: vec![0; players],
            sum_by_turn: vec![0; players],
            games_by_turn: vec![0; players],
            products: vec![0; index + 1],
            beat: vec![0; players],
            ..BotTotals::default()
        };
        Self { games: 0, bots: (0..players).map(bot).collect(), checks: Vec::new() }
    }

    pub fn add(&mut self, game: u64, outcome: &Outcome) {
        let scores = scores(outcome);
        let top = scores.iter().max().copied();
        let winners = scores.iter().filter(|&&score| Some(score) == top).count();
        for (bot, record) in self.bots.iter_mut().zip(&outcome.records) {
            bot.add(game, record, &scores);
            bot.wins[winners - 1] += u64::from(Some(record.score()) == top);
        }
        self.games += 1;
        if outcome.records.iter().all(|record| record.fault.is_none()) {
            keep_lowest(&mut self.checks, Check { game, scores }, CHECKS_KEPT, |check| check.game);
        }
    }

    /// Adds the totals of other games between the same bots.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.bots.iter_mut().zip(&other.bots).for_each(|(mine, theirs)| mine.merge(theirs));
        for check in &other.checks {
            keep_lowest(&mut self.checks, check.clone(), CHECKS_KEPT, |check| check.game);
        }
    }

    pub fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.games as f64
    }

    pub fn mean(&self, bot: usize) -> f64 {
        self.bots[bot].sum as f64 / self.games as f64
    }

    pub fn drops_per_game(&self) -> f64 {
        self.per_game(self.bots.iter().map(|bot| bot.splashes).sum())
    }
}

impl BotTotals {
    pub fn fault_count(&self) -> u64 {
        self.faults.iter().sum()
    }

    fn add(&mut self, game: u64, record: &Record, scores: &[i64]) {
        let score = record.score();
        self.sum += score;
        self.credits += u64::from(record.credits);
        self.splashes += u64::from(record.splashes);
        self.hits += u64::from(record.hits);
        self.waits += u64::from(record.waits);
        add_each(&mut self.discarded, Discard::ALL.iter().map(|&it| record.discarded(it).into()));
        if let Some(fault) = &record.fault {
            add_each(
                &mut self.faults,
                FaultCause::ALL.iter().map(|&it| (it == fault.cause).into()),
            );
            self.note_fault(FaultNote {
                game,
                step: fault.step,
                cause: fault.cause.key().into(),
                message: fault.message.chars().take(500).collect(),
                evidence: fault.evidence.clone(),
            });
        }
        self.note_extreme(Scored { game, score });
        self.sum_by_turn[record.turn] += score;
        self.games_by_turn[record.turn] += 1;
        *self.histogram.entry(score).or_default() += 1;
        add_each(&mut self.products, scores.iter().map(|&other| (score * other).into()));
        add_each(&mut self.beat, scores.iter().map(|&other| (score > other).into()));
    }

    fn merge(&mut self, other: &Self) {
        self.sum += other.sum;
        self.credits += other.credits;
        self.splashes += other.splashes;
        self.hits += other.hits;
        self.waits += other.waits;
        add_each(&mut self.discarded, other.discarded.iter().copied());
        add_each(&mut self.faults, other.faults.iter().copied());
        other.first_faults.iter().for_each(|note| self.note_fault(note.clone()));
        add_each(&mut self.wins, other.wins.iter().copied());
        other.best.into_iter().chain(other.worst).for_each(|scored| self.note_extreme(scored));
        add_each(&mut self.sum_by_turn, other.sum_by_turn.iter().copied());
        add_each(&mut self.games_by_turn, other.games_by_turn.iter().copied());
        for (&score, count) in &other.histogram {
            *self.histogram.entry(score).or_default() += count;
        }
        add_each(&mut self.products, other.products.iter().copied());
        add_each(&mut self.beat, other.beat.iter().copied());
    }

    fn note_fault(&mut self, note: FaultNote) {
        keep_lowest(&mut self.first_faults, note, FAULTS_KEPT, |note| note.game);
    }

    /// Ties go to the lowest-numbered game.
    fn note_extreme(&mut self, new: Scored) {
        if self.best.is_none_or(|old| (-new.score, new.game) < (-old.score, old.game)) {
            self.best = Some(new);
        }
        if self.worst.is_none_or(|old| (new.score, new.game) < (old.score, old.game)) {
            self.worst = Some(new);
        }
    }
}

fn add_each<T: std::ops::AddAssign>(totals: &mut [T], amounts: impl Iterator<Item = T>) {
    totals.iter_mut().zip(amounts).for_each(|(total, amount)| *total += amount);
}

fn keep_lowest<T>(kept: &mut Vec<T>, new: T, most: usize, game: impl Fn(&T) -> u64) {
    let place = kept.partition_point(|old| game(old) < game(&new));
    if place < most {
        kept.insert(place, new);
        kept.truncate(most);
    }
}
