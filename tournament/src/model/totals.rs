//! All that a leaderboard needs from the games, in integers, so that the order in which games and
//! shards are added changes nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wbw_engine::{Discard, FaultCause, Outcome, Record};

use super::action_log::ActionLog;
use super::faults::{FaultKind, FaultNote, is_lateness};

/// A bot that faults in this many first games ends the run, so this many faults are kept.
pub const FAULTS_KEPT: usize = 10;
/// A win in whole numbers, which any number of winners up to 16 share exactly.
pub const WHOLE_WIN: i64 = 720_720;
/// How many of those the results list.
pub const FAULTS_SHOWN: usize = 5;
const CHECKS_KEPT: usize = 5;

/// A game that has ended.
#[derive(Clone)]
pub struct Finished {
    /// Its number in the plan.
    pub number: u64,
    /// Its number in the run, which its deal has.
    pub game: u64,
    /// The bot of each record, in rising order, unless the whole field sat.
    pub seated: Option<Vec<usize>>,
    pub outcome: Outcome,
    /// What its programs did, if the plan keeps that.
    pub log: Option<Arc<ActionLog>>,
    /// Whether it followed a log, and a compiled-in bot made it end otherwise than it had.
    pub strayed_from_log: bool,
}

impl Finished {
    /// Each bot that sat, by its place in the field, with what it did.
    pub fn records(&self) -> impl Iterator<Item = (usize, &Record)> + Clone {
        self.outcome.records.iter().enumerate().map(|(seat, record)| (self.bot_in(seat), record))
    }

    fn bot_in(&self, seat: usize) -> usize {
        self.seated.as_ref().map_or(seat, |seated| seated[seat])
    }

    pub fn scores(&self) -> Vec<i64> {
        self.outcome.records.iter().map(Record::score).collect()
    }

    pub fn has_faults(&self) -> bool {
        self.outcome.records.iter().any(|record| record.fault.is_some())
    }

    /// The best score, and how many bots share it.
    pub fn top(&self) -> (i64, usize) {
        let scores = self.outcome.records.iter().map(Record::score);
        let top = scores.clone().max().unwrap_or(0);
        (top, scores.filter(|&score| score == top).count())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Whether it was stopped for being over its time budget. In an older run, a fault of that cause
    /// was only one slow game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_over_budget: bool,
    pub first_faults: Vec<FaultNote>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fault_kinds: Vec<FaultKind>,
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
    /// The count, sum and sum of squares of its scores in the games that it shared with each bot.
    /// Empty when everyone plays every game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beside: Vec<(u64, i64, i128)>,
    /// The sum of its share of a win times that of each bot before it. An older run lacks some games
    /// here and in the next, which can only widen a range of ranks.
    #[serde(default)]
    pub win_products: Vec<i128>,
    /// The sum of its shares of wins in the games without each bot. Empty when everyone plays.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wins_without: Vec<i64>,
}

/// A bot's score in one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scored {
    /// The game's number, from 0.
    pub game: u64,
    /// The bot's points.
    pub score: i64,
}

impl Totals {
    /// For a field of `bots`, of whom `table` sit in each game, or else all.
    pub fn new(bots: usize, table: Option<usize>) -> Self {
        let seats = table.unwrap_or(bots);
        let bot = |index: usize| BotTotals {
            discarded: vec![0; Discard::ALL.len()],
            faults: vec![0; FaultCause::ALL.len()],
            wins: vec![0; seats],
            sum_by_turn: vec![0; seats],
            games_by_turn: vec![0; seats],
            products: vec![0; index + 1],
            beat: vec![0; bots],
            beside: vec![(0, 0, 0); table.map_or(0, |_| bots)],
            win_products: vec![0; index],
            wins_without: vec![0; table.map_or(0, |_| bots)],
            ..BotTotals::default()
        };
        Self { games: 0, bots: (0..bots).map(bot).collect(), checks: Vec::new() }
    }

    pub fn add(&mut self, finished: &Finished) {
        let game = finished.game;
        let scores = finished.scores();
        let (top, winners) = finished.top();
        for (seat, record) in finished.outcome.records.iter().enumerate() {
            let score = scores[seat];
            let own = &mut self.bots[finished.bot_in(seat)];
            own.add(game, record);
            own.wins[winners - 1] += u64::from(score == top);
            if score == top {
                own.add_win(score, WHOLE_WIN / winners as i64, finished, &scores);
            }
            own.add_pairings(score, finished, &scores);
        }
        self.games += 1;
        if !finished.has_faults() {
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

    /// Whether a bot has had a fault that depends on the clock, and so may not come again.
    pub fn has_lateness(&self) -> bool {
        let mut counts = self.bots.iter().flat_map(|bot| FaultCause::ALL.iter().zip(&bot.faults));
        counts.any(|(cause, &count)| count > 0 && is_lateness(cause.key()))
    }

    pub fn drops_per_game(&self) -> f64 {
        self.bots.iter().map(|bot| bot.splashes).sum::<u64>() as f64 / self.games as f64
    }
}

impl BotTotals {
    pub fn games(&self) -> u64 {
        self.games_by_turn.iter().sum()
    }

    /// 0 before its first game.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.games().max(1) as f64
    }

    /// Each fault that it keeps a note of. Some may come twice.
    pub fn fault_notes(&self) -> impl Iterator<Item = &FaultNote> {
        self.first_faults.iter().chain(self.fault_kinds.iter().map(|kind| &kind.example))
    }

    pub fn fault_notes_mut(&mut self) -> impl Iterator<Item = &mut FaultNote> {
        let examples = self.fault_kinds.iter_mut().map(|kind| &mut kind.example);
        self.first_faults.iter_mut().chain(examples)
    }

    pub fn fault_count(&self) -> u64 {
        self.faults.iter().sum()
    }

    fn add(&mut self, game: u64, record: &Record) {
        let score = record.score();
        self.sum += score;
        self.credits += u64::from(record.credits);
        self.splashes += u64::from(record.splashes);
        self.hits += u64::from(record.hits);
        self.waits += u64::from(record.waits);
        for (index, &cause) in Discard::ALL.iter().enumerate() {
            self.discarded[index] += u64::from(record.discarded(cause));
        }
        if let Some(fault) = &record.fault {
            add_each(
                &mut self.faults,
                FaultCause::ALL.iter().map(|&it| (it == fault.cause).into()),
            );
            self.is_over_budget |= fault.cause == FaultCause::Budget;
            let example = FaultNote::new(game, fault);
            self.note_fault(example.clone());
            FaultKind { example, place: fault.place.clone(), count: 1 }
                .add_to(&mut self.fault_kinds);
        }
        self.note_extreme(Scored { game, score });
        self.sum_by_turn[record.turn] += score;
        self.games_by_turn[record.turn] += 1;
        *self.histogram.entry(score).or_default() += 1;
    }

    fn add_win(&mut self, score: i64, share: i64, finished: &Finished, scores: &[i64]) {
        self.wins_without.iter_mut().for_each(|sum| *sum += share);
        for (seat, &theirs) in scores.iter().enumerate() {
            let other = finished.bot_in(seat);
            if let Some(sum) = self.wins_without.get_mut(other) {
                *sum -= share;
            }
            if let Some(sum) = self.win_products.get_mut(other) {
                *sum += i128::from(if theirs == score { share * share } else { 0 });
            }
        }
    }

    fn add_pairings(&mut self, score: i64, finished: &Finished, scores: &[i64]) {
        for (seat, &theirs) in scores.iter().enumerate() {
            let other = finished.bot_in(seat);
            self.beat[other] += u64::from(score > theirs);
            if let Some(product) = self.products.get_mut(other) {
                *product += i128::from(score * theirs);
            }
            if let Some(sums) = self.beside.get_mut(other) {
                add_sums(sums, (1, score, (score * score).into()));
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        self.sum += other.sum;
        self.credits += other.credits;
        self.splashes += other.splashes;
        self.hits += other.hits;
        self.waits += other.waits;
        add_each(&mut self.discarded, other.discarded.iter().copied());
        add_each(&mut self.faults, other.faults.iter().copied());
        self.is_over_budget |= other.is_over_budget;
        other.first_faults.iter().for_each(|note| self.note_fault(note.clone()));
        other.fault_kinds.iter().for_each(|kind| kind.clone().add_to(&mut self.fault_kinds));
        add_each(&mut self.wins, other.wins.iter().copied());
        other.best.into_iter().chain(other.worst).for_each(|scored| self.note_extreme(scored));
        add_each(&mut self.sum_by_turn, other.sum_by_turn.iter().copied());
        add_each(&mut self.games_by_turn, other.games_by_turn.iter().copied());
        for (&score, count) in &other.histogram {
            *self.histogram.entry(score).or_default() += count;
        }
        add_each(&mut self.products, other.products.iter().copied());
        add_each(&mut self.beat, other.beat.iter().copied());
        add_each(&mut self.win_products, other.win_products.iter().copied());
        add_each(&mut self.wins_without, other.wins_without.iter().copied());
        self.beside.iter_mut().zip(&other.beside).for_each(|(mine, &more)| add_sums(mine, more));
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

fn add_sums(sums: &mut (u64, i64, i128), more: (u64, i64, i128)) {
    *sums = (sums.0 + more.0, sums.1 + more.1, sums.2 + more.2);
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
