//! Which of some bots does best.

use serde::{Serialize, Serializer};
use serde_json::json;
use wbw_engine::Roster;

use super::rounds::Stage;
use super::setup::words;
use super::trial::{Figures, Trial};
use super::{Contender, Contest, Difference, Objective};
use crate::model::{Result, usage};
use crate::statistics::{ALPHA, confidence_sequence};

const DEFAULT_GAMES: u64 = 100_000;
const MAX_BOTS: usize = 32;

/// Plays two or more bots on the same dice until it can tell which does best, as `wbw compare` does.
pub type Comparison = Contest<ComparisonOptions>;

/// The settings that only a [`Comparison`] has.
#[derive(Clone, Debug, Default)]
pub struct ComparisonOptions {
    bots: Vec<String>,
    fields: Vec<Vec<String>>,
    objective: Objective,
    margin: Option<f64>,
}

/// What a [`Comparison`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The bot with this index does better than each other.
    Best(usize),
    /// The leaders differ by no more than the margin.
    Equal,
    /// The games ran out first.
    Inconclusive,
}

/// A [`Comparison`]'s answer. It serializes as `wbw compare --format json` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compared {
    /// The verdict.
    pub verdict: Verdict,
    /// Each bot's figures, in the order named.
    pub bots: Vec<Contender>,
    /// Each pair's, with intervals that all hold together at 95%, however early play stopped.
    pub differences: Vec<Difference>,
    /// The games that each bot played in each field.
    pub games: u64,
    /// The seed.
    pub seed: u64,
    /// Whether it was stopped before it had a verdict.
    pub partial: bool,
    /// What a reader should know about how the games went.
    pub warnings: Vec<String>,
    pub(crate) fields: Vec<Vec<String>>,
    pub(crate) objective: Objective,
    pub(crate) margin: f64,
    steps: u32,
}

impl Comparison {
    /// A comparison of these bots, which are named as on the command line.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::with_options(roster, ComparisonOptions { bots: words(bots), ..Default::default() })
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

    /// Sets the difference that is too small to matter: 1 point, or a share of 0.01, unless set.
    pub fn margin(mut self, margin: f64) -> Self {
        self.options.margin = Some(margin);
        self
    }

    /// Plays until there is a verdict, or the games run out.
    pub fn run(&self) -> Result<Compared> {
        let margin = self.options.margin.unwrap_or(if self.options.objective == Objective::Wins {
            0.01
        } else {
            1.0
        });
        if !(2..=MAX_BOTS).contains(&self.options.bots.len()) {
            return Err(usage!(
                "a comparison takes from 2 to {MAX_BOTS} bots, not {}",
                self.options.bots.len()
            ));
        } else if !(0.0..f64::INFINITY).contains(&margin) {
            return Err(usage!("the margin must be a number, 0 or more, not {margin}"));
        }
        let resolver = self.setup.resolver()?;
        let bots =
            self.options.bots.iter().map(|bot| resolver.one(bot)).collect::<Result<Vec<_>>>()?;
        let trial = Trial::new(
            &self.setup,
            &resolver,
            &bots,
            &self.options.fields,
            self.options.objective,
        )?;
        let games = self.setup.games.unwrap_or(DEFAULT_GAMES);
        let stage = Stage {
            before: 0,
            most: games * bots.len() as u64 * trial.field_count(),
            name: "at most",
        };
        let is_settled = |figures: &Figures| verdict(figures, margin) != Verdict::Inconclusive;
        let measured = trial.measure(&bots, games, stage, is_settled)?;
        let figures = &measured.figures;
        let pairs = (0..bots.len()).flat_map(|a| (a + 1..bots.len()).map(move |b| [a, b]));
        let scopes = pairs.flat_map(|pair| figures.scopes().map(move |field| (pair, field)));
        Ok(Compared {
            verdict: verdict(figures, margin),
            differences: scopes.map(|(pair, field)| difference(figures, pair, field)).collect(),
            games: figures.rounds(),
            seed: trial.settings.seed,
            partial: measured.partial,
            fields: trial.field_specs(),
            objective: self.options.objective,
            margin,
            steps: trial.settings.steps,
            bots: measured.contenders,
            warnings: measured.warnings,
        })
    }
}

/// The chance of an error is shared out among all the intervals that are given.
fn difference(figures: &Figures, pair: [usize; 2], field: Option<usize>) -> Difference {
    let intervals = figures.versions() * (figures.versions() - 1) / 2 * figures.scopes().count();
    let alpha = ALPHA / intervals as f64;
    let mut difference =
        figures.difference(pair, field, |sample| confidence_sequence(sample, alpha));
    // Bots that seldom win can agree for long. A share above this would have shown by now.
    if figures.objective == Objective::Wins && difference.interval == Some([0.0; 2]) {
        let reach = -libm::log(alpha) / figures.rounds() as f64;
        difference.interval = Some([-reach, reach]);
    }
    difference
}

fn verdict(figures: &Figures, margin: f64) -> Verdict {
    let is_ahead = |a, b| figures.difference([a, b], None, |_| None).difference > 0.0;
    let leader = (1..figures.versions())
        .fold(0, |best, next| if is_ahead(next, best) { next } else { best });
    let mut verdict = Verdict::Best(leader);
    for other in (0..figures.versions()).filter(|&other| other != leader) {
        match difference(figures, [leader, other], None).interval {
            Some([low, _]) if low > 0.0 => {}
            Some([low, high]) if -margin <= low && high <= margin => verdict = Verdict::Equal,
            _ => return Verdict::Inconclusive,
        }
    }
    verdict
}

impl Compared {
    /// Whether it is of two bots' means in one field, which has a shorter form.
    pub(crate) fn is_plain(&self) -> bool {
        self.bots.len() == 2 && self.fields.len() == 1 && self.objective == Objective::Mean
    }
}

impl Serialize for Compared {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (verdict, best) = match self.verdict {
            Verdict::Best(bot) if self.bots.len() == 2 => (["a", "b"][bot], Some(bot)),
            Verdict::Best(bot) => ("winner", Some(bot)),
            Verdict::Equal => ("equal", None),
            Verdict::Inconclusive => ("inconclusive", None),
        };
        let mut json = json!({
            "verdict": verdict, "games": self.games, "margin": self.margin,
            "against": self.fields[0], "seed": self.seed.to_string(), "steps": self.steps,
        });
        if let [a, b] = &self.bots[..] {
            for (key, Contender { bot, name, mean, faults, .. }) in [("a", a), ("b", b)] {
                json[key] = json!({"bot": bot, "name": name, "mean": mean, "faults": faults});
            }
            json["difference"] = json!(self.differences[0].difference);
            json["interval"] = json!(self.differences[0].interval);
        }
        if !self.is_plain() {
            json["objective"] = json!(self.objective);
            json["fields"] = json!(self.fields);
            json["bots"] = json!(self.bots);
            json["differences"] = json!(self.differences);
            json["winner"] = json!(best.map(|bot| &self.bots[bot].title));
        }
        if self.partial {
            json["partial"] = json!(true);
        }
        json.serialize(out)
    }
}
