//! Which of some bots does best.

use derive_setters::Setters;
use serde::Serialize;
use serde_with::{As, DisplayFromStr};
use wbw_engine::Roster;

use super::paired_fields::Stage;
use super::setup::words;
use super::trial::{Figures, Trial, Version};
use super::{Contender, Contest, Difference, Objective};
use crate::model::names::distinct;
use crate::model::{Result, usage};

const DEFAULT_GAMES: u64 = 100_000;
const MAX_BOTS: usize = 32;

/// Plays two or more bots on the same dice until it can tell which does best, as `wbw compare` does.
pub type Comparison = Contest<ComparisonOptions>;

/// The settings that only a [`Comparison`] has.
#[derive(Clone, Debug, Default, Setters)]
#[setters(strip_option, generate_delegates(ty = "Comparison", field = "options"))]
pub struct ComparisonOptions {
    #[setters(skip)]
    fields: Vec<Vec<String>>,
    /// Sets what makes one version better than another.
    objective: Objective,
    /// Sets the difference that is too small to matter: 1 point, or a share of 0.01, unless set.
    margin: Option<f64>,
}

/// What a [`Comparison`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The bot with this index does better than each other.
    #[serde(rename = "winner")]
    Best(#[serde(skip)] usize),
    /// The leaders differ by no more than the margin.
    Equal,
    /// The games ran out first.
    Inconclusive,
}

/// A [`Comparison`]'s answer. It serializes as `wbw compare --format json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// The verdict.
    pub verdict: Verdict,
    /// The name of the bot that does better than each other, if one does.
    pub winner: Option<String>,
    /// Each bot's figures, in the order named.
    pub bots: Vec<Contender>,
    /// Each pair's, with intervals that all hold together at 95%, however early play stopped.
    pub differences: Vec<Difference>,
    /// What the figures measure.
    pub objective: Objective,
    /// The difference that is too small to matter.
    pub margin: f64,
    /// The rivals in each field.
    pub fields: Vec<Vec<String>>,
    /// The games that each bot played in each field.
    pub games: u64,
    /// The steps in a game.
    pub steps: u32,
    /// The seed.
    #[serde(with = "As::<DisplayFromStr>")]
    pub seed: u64,
    /// Whether it was stopped before it had a verdict.
    pub partial: bool,
    /// What a reader should know about how the games went.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Comparison {
    /// A comparison of these bots, which are named as on the command line.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of_bots(roster, bots)
    }

    /// Adds a field of rivals to the mixture. With none, the rivals are the seven contestants.
    pub fn field(mut self, rivals: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.fields.push(words(rivals));
        self
    }

    /// Plays until there is a verdict, or the games run out.
    pub fn run(&self) -> Result<Compared> {
        let &ComparisonOptions { ref fields, objective, margin } = &self.options;
        let bots = &self.setup.bots;
        let margin = margin.unwrap_or(if objective == Objective::Wins { 0.01 } else { 1.0 });
        if !(2..=MAX_BOTS).contains(&bots.len()) {
            return Err(usage!("a comparison takes from 2 to {MAX_BOTS} bots, not {}", bots.len()));
        } else if !(0.0..f64::INFINITY).contains(&margin) {
            return Err(usage!("the margin must be a number, 0 or more, not {margin}"));
        }
        let resolver = self.setup.resolver()?;
        let bots = bots.iter().map(|bot| resolver.one(bot)).collect::<Result<Vec<_>>>()?;
        let trial = Trial::new(&self.setup, &resolver, &bots, fields, objective)?;
        let names = distinct(&bots.iter().map(|bot| bot.title()).collect::<Vec<_>>());
        let versions = bots.iter().zip(&names).map(|(member, name)| Version { name, member });
        let games = self.setup.games.unwrap_or(DEFAULT_GAMES);
        let most = games * (bots.len() * fields.len().max(1)) as u64;
        let stage = Stage { most, name: "at most", ..Stage::default() };
        let is_settled = |figures: &Figures| verdict(figures, margin) != Verdict::Inconclusive;
        let measured =
            trial.measure(&versions.collect::<Vec<_>>(), games, stage, Some(&is_settled))?;

        let figures = &measured.figures;
        let verdict = verdict(figures, margin);
        Ok(Compared {
            verdict,
            winner: if let Verdict::Best(bot) = verdict { Some(names[bot].clone()) } else { None },
            differences: measured.differences(),
            games: figures.games(),
            seed: trial.runner.settings.seed,
            partial: measured.partial,
            fields: trial.field_specs(),
            objective,
            margin,
            steps: trial.runner.settings.steps,
            bots: measured.contenders,
            warnings: measured.warnings,
        })
    }
}

fn verdict(figures: &Figures, margin: f64) -> Verdict {
    let is_ahead = |a, b| figures.difference([a, b], None) > 0.0;
    let leader = (1..figures.versions())
        .fold(0, |best, next| if is_ahead(next, best) { next } else { best });
    let mut verdict = Verdict::Best(leader);
    for other in (0..figures.versions()).filter(|&other| other != leader) {
        match figures.interval([leader, other], None) {
            Some([low, _]) if low > 0.0 => {}
            Some([low, high]) if -margin <= low && high <= margin => verdict = Verdict::Equal,
            _ => return Verdict::Inconclusive,
        }
    }
    verdict
}
