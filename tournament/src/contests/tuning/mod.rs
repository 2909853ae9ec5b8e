//! The best stats and parameters for a bot.

mod budget;
mod search;
mod space;

use std::time::Duration;

use budget::Budget;
use derive_setters::Setters;
use search::Search;
use serde::Serialize;
use serde_with::{As, DisplayFromStr};
use space::Space;
use wbw_engine::Roster;

use super::setup::words;
use super::trial::{Measured, Trial};
use super::{Contender, Contest, Difference, Objective};
use crate::model::Result;

/// Searches a bot's stats and parameters, and tests the winner on new games, as `wbw tune` does.
pub type Tuning = Contest<TuningOptions>;

/// The settings that only a [`Tuning`] has.
#[derive(Clone, Debug, Default, Setters)]
#[setters(strip_option, generate_delegates(ty = "Tuning", field = "options"))]
pub struct TuningOptions {
    #[setters(skip)]
    bot: String,
    #[setters(skip)]
    fields: Vec<Vec<String>>,
    /// Sets what makes one version better than another.
    objective: Objective,
    #[setters(skip)]
    held: Vec<String>,
    /// Sets about how long it takes once the bots have started. It then plays as many games as fit,
    /// up to any [`games`](Contest::games), so the answer depends on the machine's speed.
    time: Option<Duration>,
}

/// A [`Tuning`]'s answer. It serializes as `wbw tune --format json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The winner, named so that any contest takes it. It is the start if no candidate was rated.
    pub bot: String,
    /// The bot that the search began with.
    pub start: String,
    /// Whether the test shows a real gain.
    pub improved: bool,
    /// How the winner and the start did in the test. None if it ended before that.
    #[serde(rename = "bots")]
    pub test: Option<[Contender; 2]>,
    /// The winner's gain in the test: in all fields together, and then in each if there are several.
    #[serde(rename = "differences")]
    pub gains: Vec<Difference>,
    /// The parameters that ended at an edge of their range.
    pub at_edge: Vec<String>,
    /// What the figures measure.
    pub objective: Objective,
    /// The rivals in each field.
    pub fields: Vec<Vec<String>>,
    /// All the games that were spent.
    pub games: u64,
    /// The games that the winner and the start each played in each field of the test.
    pub test_games: u64,
    /// The steps in a game.
    pub steps: u32,
    /// The seed.
    #[serde(with = "As::<DisplayFromStr>")]
    pub seed: u64,
    /// Whether it was stopped before the end.
    pub partial: bool,
    /// What a reader should know about how the games went.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Tuning {
    /// A search from this bot, which is named as on the command line.
    pub fn new(roster: Roster, bot: impl Into<String>) -> Self {
        Self::with_options(roster, TuningOptions { bot: bot.into(), ..Default::default() })
    }

    /// Adds a field of rivals to the mixture. With none, the rivals are the seven contestants.
    pub fn field(mut self, rivals: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.fields.push(words(rivals));
        self
    }

    /// Keeps a stat or a parameter at its starting value.
    pub fn hold(mut self, name: impl Into<String>) -> Self {
        self.options.held.push(name.into());
        self
    }

    /// Spends the games. If it is stopped, the answer is the best bot so far.
    pub fn run(&self) -> Result<Tuned> {
        let &TuningOptions { ref bot, ref fields, objective, ref held, time } = &self.options;
        let host = &self.setup.host;
        let mut budget = Budget::new(self.setup.games, time, fields.len().max(1) as u64)?;
        let resolver = self.setup.resolver()?;
        let start = resolver.one(bot)?;
        let space = Space::new(&start, held)?;
        let trial =
            Trial::new(&self.setup, &resolver, std::slice::from_ref(&start), fields, objective)?;

        budget.start_clock();
        let mut search = Search::new(&space, &trial, host, budget);
        search.look_for_faults(&start)?;
        let searched = search.run();
        let found = search.best()?;
        let winner = found.as_ref().unwrap_or(&start);
        let tested = searched.and_then(|()| match &found {
            Some(winner) if !host.stop.is_stopped() => search.test(winner, &start),
            _ => Ok(None),
        });
        let test = tested.map_err(|error| match &found {
            Some(best) => error.with_hint(&format!("The best so far: {}", best.record.bot)),
            None => error,
        })?;

        let gains = test.as_ref().map(Measured::differences).unwrap_or_default();
        let at_edge = found.as_ref().map(|winner| space.at_edge(winner)).unwrap_or_default();
        let mut warnings = test.as_ref().map(|test| test.warnings.clone()).unwrap_or_default();
        warnings.extend(at_edge.iter().map(|(name, edge)| {
            format!("{name} ended at the edge of its range, {edge}: a wider range may do better")
        }));
        let partial = test.as_ref().map_or(host.stop.is_stopped(), |test| test.partial);
        if test.is_none() && !partial {
            let missed = if found.is_some() { "the winner was tested" } else { "the search began" };
            warnings.push(format!("the time ran out before {missed}: raise --time"));
        }
        Ok(Tuned {
            bot: winner.record.bot.clone(),
            start: start.record.bot.clone(),
            improved: gains.first().and_then(|it| it.interval).is_some_and(|[low, _]| low > 0.0),
            test_games: test.as_ref().map_or(0, |test| test.figures.games()),
            test: test.and_then(|test| test.contenders.try_into().ok()),
            gains,
            at_edge: at_edge.iter().map(|(name, _)| name.clone()).collect(),
            objective,
            fields: trial.field_specs(),
            games: search.budget.spent,
            steps: trial.runner.settings.steps,
            seed: trial.runner.settings.seed,
            partial,
            warnings,
        })
    }
}
