//! The best stats and parameters for a bot.

mod search;
mod space;

use serde::{Serialize, Serializer};
use serde_json::json;
use space::Space;
use wbw_engine::Roster;

use super::rounds::Stage;
use super::setup::words;
use super::trial::{Measured, Trial};
use super::{Contender, Contest, Difference, Objective};
use crate::model::{ErrorKind, FAULTS_KEPT, Result, usage};
use crate::statistics::Sample;

const DEFAULT_GAMES: u64 = 200_000;
const MIN_GAMES: u64 = 100;

/// Searches a bot's stats and parameters, and tests the winner on new games, as `wbw tune` does.
pub type Tuning = Contest<TuningOptions>;

/// The settings that only a [`Tuning`] has.
#[derive(Clone, Debug, Default)]
pub struct TuningOptions {
    bot: String,
    fields: Vec<Vec<String>>,
    objective: Objective,
    held: Vec<String>,
}

/// A [`Tuning`]'s answer. It serializes as `wbw tune --format json` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The winner, named so that any contest takes it.
    pub bot: String,
    /// How the winner and the start did in the test. None if it was stopped before that.
    pub test: Option<[Contender; 2]>,
    /// The winner's gain in the test: in all fields together, and then in each if there are several.
    pub gains: Vec<Difference>,
    /// Whether the test shows a real gain.
    pub improved: bool,
    /// The parameters that ended at an edge of their range.
    pub at_edge: Vec<String>,
    /// The seed.
    pub seed: u64,
    /// Whether it was stopped before the end.
    pub partial: bool,
    /// What a reader should know about how the games went.
    pub warnings: Vec<String>,
    pub(crate) searched: u64,
    pub(crate) test_games: u64,
    pub(crate) fields: Vec<Vec<String>>,
    pub(crate) objective: Objective,
    start: String,
    steps: u32,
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

    /// Sets what makes one version better than another.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.options.objective = objective;
        self
    }

    /// Keeps a stat or a parameter at its starting value.
    pub fn hold(mut self, name: impl Into<String>) -> Self {
        self.options.held.push(name.into());
        self
    }

    /// Spends the games.
    pub fn run(&self) -> Result<Tuned> {
        let (most, fields) =
            (self.setup.games.unwrap_or(DEFAULT_GAMES), self.options.fields.len().max(1) as u64);
        if most < MIN_GAMES * fields {
            return Err(usage!(
                "tuning takes at least {} games: raise --games",
                MIN_GAMES * fields
            ));
        }
        let resolver = self.setup.resolver()?;
        let start = [resolver.one(&self.options.bot)?];
        let space = Space::new(&start[0], &self.options.held)?;
        let trial = Trial::new(
            &self.setup,
            &resolver,
            &start,
            &self.options.fields,
            self.options.objective,
        )?;
        let [start] = start;

        let (first_look, test_games) = (FAULTS_KEPT as u64, (most / fields / 40).clamp(10, 20_000));
        // A bot that always faults is refused before the search, not after it.
        let stage = Stage { before: 0, most, name: "" };
        trial.measure(&[start.clone(), start.clone()], first_look, stage, |_| false)?;
        let budget = most / fields - 2 * (first_look + test_games);
        let (winner, searched) = search::search(&space, &trial, budget, most)?;
        let stage =
            Stage { before: most - 2 * test_games * fields, most, name: "testing the winner" };
        let both = [winner.clone(), start.clone()];
        let test = || trial.measure(&both, test_games, stage, |_| false);
        let test = match (!self.setup.host.stop.is_stopped()).then(test) {
            Some(Err(error)) if error.kind() == ErrorKind::Stopped => None,
            test => test.transpose()?,
        };

        let gains = |Measured { figures, .. }: &Measured| -> Vec<_> {
            figures
                .scopes()
                .map(|field| figures.difference([0, 1], field, Sample::interval))
                .collect()
        };
        let gains = test.as_ref().map(gains).unwrap_or_default();
        let at_edge = space.at_edge(&winner);
        let edges = at_edge.iter().map(|(name, edge)| {
            format!("{name} ended at the edge of its range, {edge}: a wider range may do better")
        });
        Ok(Tuned {
            bot: winner.record.bot.clone(),
            improved: gains
                .first()
                .and_then(|gain| gain.interval)
                .is_some_and(|[low, _]| low > 0.0),
            gains,
            seed: trial.settings.seed,
            partial: test.as_ref().is_none_or(|test| test.partial),
            warnings: test.iter().flat_map(|test| test.warnings.clone()).chain(edges).collect(),
            at_edge: at_edge.iter().map(|&(name, _)| name.into()).collect(),
            searched,
            test_games: test.as_ref().map_or(0, |test| test.figures.rounds()),
            test: test.and_then(|test| test.contenders.try_into().ok()),
            fields: trial.field_specs(),
            objective: self.options.objective,
            start: start.record.bot,
            steps: trial.settings.steps,
        })
    }
}

impl Serialize for Tuned {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let [tuned, start] = [0, 1].map(|side| self.test.as_ref().map(|test| &test[side]));
        let tested = 2 * (FAULTS_KEPT as u64 + self.test_games) * self.fields.len() as u64;
        let mut json = json!({
            "bot": self.bot, "mean": tuned.map(|it| it.mean),
            "start": self.start, "start_mean": start.map(|it| it.mean),
            "difference": self.gains.first().map(|gain| gain.difference),
            "interval": self.gains.first().and_then(|gain| gain.interval),
            "improved": self.improved, "test_games": self.test_games, "games": self.searched + tested,
            "against": self.fields[0], "seed": self.seed.to_string(), "steps": self.steps,
        });
        if self.fields.len() > 1 || self.objective != Objective::Mean {
            json["objective"] = json!(self.objective);
            json["fields"] = json!(self.fields);
            json["bots"] = json!(self.test);
            json["differences"] = json!(self.gains);
        }
        if self.partial {
            json["partial"] = json!(true);
        }
        json.serialize(out)
    }
}
