//! Every pair of bots, one on one.

use itertools::Itertools;
use serde::Serialize;
use serde_with::{As, DisplayFromStr};
use wbw_engine::Roster;

use super::Contest;
use super::paired_fields::{PairedFields, Stage};
use crate::entrants::{Field, with_distinct_names};
use crate::model::{Result, usage};
use crate::statistics::{ALPHA, Sample, separated};

const DEFAULT_GAMES: u64 = 1000;

/// Plays every pair of some bots one on one, as `wbw duels` does.
pub type Duels = Contest<DuelsOptions>;

/// The settings that only [`Duels`] have.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DuelsOptions;

/// The answer of [`Duels`]. It serializes as `wbw duels --format json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duelled {
    /// Each pair, in the order that the bots were named.
    pub duels: Vec<Duel>,
    /// The games that each pair played.
    pub games: u64,
    /// Whether it was stopped before all the games were played.
    pub partial: bool,
    /// The seed.
    #[serde(with = "As::<DisplayFromStr>")]
    pub seed: u64,
    pub(crate) steps: u32,
    /// Each bot's first fault in each duel.
    #[serde(skip)]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(crate) names: Vec<String>,
}

/// One pair's games.
#[derive(Clone, Debug, Serialize)]
pub struct Duel {
    /// The bot that was named first.
    pub a: Duelist,
    /// The other.
    pub b: Duelist,
    /// The mean of `a` less that of `b`.
    pub difference: f64,
    /// Its 95% interval, which takes two games.
    pub interval: Option<[f64; 2]>,
    /// Whether the lead is real, at 95% for all pairs together.
    pub separated: bool,
    #[serde(skip)]
    pub(crate) sides: [usize; 2],
}

/// One side of a [`Duel`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duelist {
    /// The games in which it faulted.
    pub faults: u64,
    /// Its mean score.
    pub mean: f64,
    /// Its name.
    pub name: String,
    /// The games in which it had the higher score.
    pub outright_wins: u64,
}

impl Duels {
    /// Duels between these bots, which are named as on the command line. None means all registered.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of_bots(roster, bots)
    }

    /// Plays each pair's games.
    pub fn run(&self) -> Result<Duelled> {
        let setup = &self.setup;
        let resolver = setup.resolver()?;
        let bots = with_distinct_names(resolver.all(&self.setup.bots)?);
        if bots.len() < 2 {
            return Err(usage!("a duel takes two bots: name at least two"));
        }
        let pairs: Vec<_> = (0..bots.len()).array_combinations::<2>().collect();
        let fields = pairs.iter().map(|pair| Field::new(pair.map(|bot| &bots[bot])));
        let settings = setup.settings(None)?;
        let programs = bots.iter().filter(|it| it.program.is_some()).count();
        setup.warn_of_guessable_seed(settings, programs);
        let runner = setup.runner(programs, settings)?;
        let games = setup.games.unwrap_or(DEFAULT_GAMES);
        let mut paired = PairedFields::new(&runner, &setup.host, fields.collect::<Result<_>>()?);
        let stage = Stage { most: games * pairs.len() as u64, ..Stage::default() };
        let is_whole = paired.play(0..games, stage, |_| false)?;

        let leads: Vec<_> =
            paired.totals.iter().map(|it| Sample::of_differences(it, 0, 1)).collect();
        let are_real =
            separated(&leads.iter().map(|lead| lead.p_value()).collect::<Vec<_>>(), ALPHA);
        let duel = |(index, sides): (usize, [usize; 2])| {
            let [a, b] = [0, 1].map(|side| {
                let own = &paired.totals[index].bots[side];
                let name = bots[sides[side]].record.name.clone();
                Duelist {
                    faults: own.fault_count(),
                    mean: own.mean(),
                    name,
                    outright_wins: own.wins[0],
                }
            });
            let difference = leads[index].mean();
            let interval = leads[index].interval();
            Duel { a, b, difference, interval, separated: are_real[index], sides }
        };
        Ok(Duelled {
            warnings: (0..pairs.len()).flat_map(|duel| paired.fault_reports(duel)).collect(),
            duels: pairs.into_iter().enumerate().map(duel).collect(),
            games: paired.played(),
            partial: !is_whole,
            seed: settings.seed,
            steps: settings.steps,
            names: bots.iter().map(|bot| bot.record.name.clone()).collect(),
        })
    }
}
