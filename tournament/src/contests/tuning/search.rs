//! Generations of candidates, each rated on new games.

use std::time::{Duration, Instant};

use super::super::trial::{Measured, Trial, Version};
use super::budget::{Budget, FIRST_LOOK_GAMES};
use super::space::Space;
use crate::contests::paired_fields::Stage;
use crate::entrants::Member;
use crate::model::{ErrorKind, Host, Result};
use crate::statistics::Strategy;
use crate::text::counted;

/// The search plays games numbered from here, which no run reaches. The final test starts at 0.
const FIRST_GAME: u64 = 1 << 32;
/// How often the best so far is told, so that a search that is killed has not been for nothing.
const NOTE_INTERVAL: Duration = Duration::from_secs(60);
/// A user is told at the start if the search will take longer than this.
const LONG_SEARCH: Duration = Duration::from_secs(3600);

pub struct Search<'a> {
    space: &'a Space,
    trial: &'a Trial<'a>,
    host: &'a Host,
    pub budget: Budget,
    strategy: Strategy,
    /// The strategy's centre after each generation.
    centres: Vec<Vec<f64>>,
}

impl<'a> Search<'a> {
    pub fn new(space: &'a Space, trial: &'a Trial<'a>, host: &'a Host, budget: Budget) -> Self {
        let strategy = Strategy::new(space.start(), trial.runner.settings.seed);
        Self { space, trial, host, budget, strategy, centres: Vec::new() }
    }

    /// A bot that always faults is refused before the search, not after it. These games also give the
    /// first measure of speed.
    pub fn look_for_faults(&mut self, start: &Member) -> Result {
        let versions = [Version { name: &start.record.name, member: start }; 2];
        self.measure(&versions, FIRST_LOOK_GAMES, self.budget.search_stage("")).map(drop)
    }

    pub fn test(&mut self, winner: &Member, start: &Member) -> Result<Option<Measured>> {
        let versions =
            [("Tuned", winner), ("Start", start)].map(|(name, member)| Version { name, member });
        self.measure(&versions, self.budget.test_games(), self.budget.test_stage())
    }

    /// None if a stop or the deadline came before the first result.
    fn measure(&mut self, bots: &[Version], games: u64, stage: Stage) -> Result<Option<Measured>> {
        let measured = match self.trial.measure(bots, games, stage, None) {
            Err(error) if error.kind() == ErrorKind::Stopped => return Ok(None),
            measured => measured?,
        };
        self.budget.spend(2 * measured.figures.games());
        Ok((measured.figures.games() > 0).then_some(measured))
    }

    /// Goes on until its part of the budget is spent, or it is stopped.
    pub fn run(&mut self) -> Result {
        self.note_if_long();
        let population = self.strategy.population() as u64;
        let mut first_game = FIRST_GAME;
        let mut status = String::new();
        let mut last_note = Instant::now();
        while !self.host.stop.is_stopped() && !self.budget.is_search_time_over() {
            let games = games_for_each_candidate(self.budget.search_games(), population);
            if !self.centres.is_empty() && !self.budget.allows(population * games) {
                break;
            }
            let points = self.strategy.ask();
            let candidates =
                points.iter().map(|it| self.space.bot(it)).collect::<Result<Vec<_>>>()?;
            // All candidates play the same games, and each generation new ones.
            let numbers = first_game..first_game + games;
            let ratings =
                match self.trial.rate(&candidates, numbers, self.budget.search_stage(&status)) {
                    Err(error) if error.kind() == ErrorKind::Stopped => break,
                    ratings => ratings?,
                };
            first_game += games;
            self.budget.spend(population * ratings.games);
            // A generation that was cut short is noisier than the others, but better than none.
            let fewest = if self.centres.is_empty() { 1 } else { games.div_ceil(2) };
            if ratings.games >= fewest {
                self.strategy.tell(&ratings.sums, |centre| self.space.confine(centre));
                self.centres.push(self.strategy.centre.to_vec());
                status = format!("(candidates average {:.2})", ratings.average);
            }
            if last_note.elapsed() >= NOTE_INTERVAL
                && let Some(best) = self.best()?
            {
                self.host.note(format!("The best so far: {}", best.record.bot));
                last_note = Instant::now();
            }
        }
        Ok(())
    }

    /// None before the first generation.
    pub fn best(&self) -> Result<Option<Member>> {
        // The best candidate ever seen is mostly the luckiest. The late centres' average is not.
        let late = &self.centres[self.centres.len() * 4 / 5..];
        let Some(first) = late.first() else { return Ok(None) };
        let average = |axis| late.iter().map(|it| it[axis]).sum::<f64>() / late.len() as f64;
        self.space.bot(&(0..first.len()).map(average).collect::<Vec<_>>()).map(Some)
    }

    fn note_if_long(&self) {
        if let Some(time) = self.budget.expected_time().filter(|&time| time > LONG_SEARCH) {
            let hours = counted((time.as_secs() + 1800) / 3600, "hour");
            self.host.note(format!(
                "At the speed of the first games, this takes about {hours}. --time 10m fits a \
                 search into ten minutes, and Ctrl-C prints the best so far."
            ));
        }
    }
}

/// The centre moves only a little in a generation, so a small budget goes first to having many.
/// After that, more games buy both more generations and a quieter score for each candidate.
fn games_for_each_candidate(budget: u64, population: u64) -> u64 {
    const AMPLE_GENERATIONS: u64 = 70;
    let root = budget.isqrt();
    let generations = root.min(AMPLE_GENERATIONS).max(root / 6);
    (budget / population / generations).max(1)
}
