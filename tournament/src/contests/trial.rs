//! Versions of a bot, each in the same fields with the same dice, seat and turn.

use std::ops::Range;

use derive_more::FromStr;
use itertools::Itertools;
use serde::Serialize;

use super::Setup;
use super::paired_fields::{PairedFields, Stage};
use crate::entrants::{Field, Member, Resolver};
use crate::model::{Finished, Result, Totals, WHOLE_WIN, usage, warnings};
use crate::runner::Runner;
use crate::statistics::{ALPHA, Moments, Sample, confidence_sequence};

/// What makes one version better than another.
#[derive(Clone, Copy, Debug, Default, FromStr, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// Its mean score.
    #[default]
    Mean,
    /// Its mean less that of its best rival.
    Margin,
    /// Its share of wins, from 0 to 1.
    Wins,
}

impl Objective {
    /// A game's figures for the bot in the first place. Whichever has the lowest sum counts.
    fn figures(self, game: &Finished, row: &mut Vec<i64>) {
        let records = &game.outcome.records;
        let own = records[0].score();
        match self {
            Self::Mean => row.push(own),
            Self::Margin => row.extend(records[1..].iter().map(|rival| own - rival.score())),
            Self::Wins => {
                let (top, winners) = game.top();
                row.push(if own == top { WHOLE_WIN / winners as i64 } else { 0 });
            }
        }
    }

    /// The sum that counts, over all the games of these totals.
    fn sum(self, totals: &Totals) -> i64 {
        let own = totals.bots[0].sum;
        match self {
            Self::Mean => own,
            Self::Margin => own - totals.bots[1..].iter().map(|it| it.sum).max().unwrap_or(0),
            Self::Wins => Sample::of_wins(totals, 0).sum as i64,
        }
    }

    fn unit(self) -> f64 {
        if self == Self::Wins { WHOLE_WIN as f64 } else { 1.0 }
    }

    /// The most by which two versions' figures differ in one game. A drop takes about seven steps,
    /// and a credit and a splash are seven points apart.
    fn largest_difference(self, steps: u32) -> f64 {
        let points = f64::from(steps);
        match self {
            Self::Mean => points,
            Self::Margin => 2.0 * points,
            Self::Wins => 1.0,
        }
    }
}

/// How one version did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contender {
    /// What the answer calls it: the name that it was given, as in `Old=Shepherd`, or else `bot`.
    /// A tuning has `Tuned` and `Start`.
    pub name: String,
    /// How to name it on the command line.
    pub bot: String,
    /// Its mean score over all fields.
    pub mean: f64,
    /// The objective, averaged over the fields.
    pub figure: f64,
    /// The objective in each field.
    pub by_field: Vec<f64>,
    /// The games in which it faulted.
    pub faults: u64,
}

/// One version's figure less another's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The first version, by name.
    pub a: String,
    /// The version whose figure is taken away.
    pub b: String,
    /// The field, by index, or none for all of them together.
    pub field: Option<usize>,
    /// The difference.
    pub difference: f64,
    /// Its interval, if there were enough games for one.
    pub interval: Option<[f64; 2]>,
}

/// A version of a bot, and what the answer calls it.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub name: &'a str,
    pub member: &'a Member,
}

pub struct Trial<'a> {
    setup: &'a Setup,
    objective: Objective,
    fields: Vec<Vec<Member>>,
    pub runner: Runner,
}

/// The figures of some versions, as far as they have played.
pub struct Figures {
    objective: Objective,
    steps: u32,
    fields: usize,
    /// The columns of each version in each field, a version at a time.
    columns: Vec<Range<usize>>,
    moments: Moments,
    /// Whether play may stop as soon as the figures look good, which takes wider intervals.
    is_sequential: bool,
}

pub struct Measured {
    pub figures: Figures,
    pub contenders: Vec<Contender>,
    pub warnings: Vec<String>,
    pub partial: bool,
}

/// How some candidates of a search did.
pub struct Ratings {
    /// Each one's figure, summed over the games and all fields.
    pub sums: Vec<i64>,
    /// Their average figure.
    pub average: f64,
    /// The games that each played in each field.
    pub games: u64,
}

impl<'a> Trial<'a> {
    /// With no fields named, the seven contestants are the one field.
    pub fn new(
        setup: &'a Setup,
        resolver: &Resolver<'_>,
        versions: &[Member],
        fields: &[Vec<String>],
        objective: Objective,
    ) -> Result<Self> {
        if fields.iter().any(Vec::is_empty) {
            return Err(usage!(
                "a field needs bots: name some, as in --field \"Champion Shepherd\""
            ));
        }
        let usual = [vec!["contest".to_owned()]];
        let fields = if fields.is_empty() { &usual } else { fields };
        let fields = fields.iter().map(|bots| resolver.all(bots)).collect::<Result<Vec<_>>>()?;
        let programs =
            fields.iter().flatten().chain(versions).filter(|it| it.program.is_some()).count();
        let settings = setup.settings(None)?;
        setup.warn_of_guessable_seed(settings, programs);
        Ok(Self { setup, objective, fields, runner: setup.runner(programs, settings)? })
    }

    pub fn field_specs(&self) -> Vec<Vec<String>> {
        let specs = |field: &Vec<Member>| field.iter().map(|it| it.record.bot.clone()).collect();
        self.fields.iter().map(specs).collect()
    }

    /// Each version in each field.
    fn paired<'m>(&self, versions: impl Iterator<Item = &'m Member>) -> Result<PairedFields<'_>> {
        let fields = versions.cartesian_product(&self.fields);
        let fields = fields.map(|(version, rivals)| Field::with_first(version, rivals));
        Ok(PairedFields::new(&self.runner, &self.setup.host, fields.try_collect()?))
    }

    /// Plays from game 0, up to `most` or until `is_settled`.
    pub fn measure(
        &self,
        versions: &[Version<'_>],
        most: u64,
        stage: Stage<'_>,
        is_settled: Option<&dyn Fn(&Figures) -> bool>,
    ) -> Result<Measured> {
        let mut paired = self.paired(versions.iter().map(|it| it.member))?;
        let fields = self.fields.len();
        let mut columns = Vec::new();
        let mut width = 0;
        for (index, bots) in paired.bots.iter_mut().enumerate() {
            bots[0].name = versions[index / fields].name.into();
            let start = width;
            width += if self.objective == Objective::Margin { bots.len() - 1 } else { 1 };
            columns.push(start..width);
        }
        let moments = Moments::new(width);
        let (objective, steps, is_sequential) =
            (self.objective, self.runner.settings.steps, is_settled.is_some());
        let mut figures = Figures { objective, steps, fields, columns, moments, is_sequential };
        let mut row = Vec::new();
        let is_whole = paired.play(0..most, stage, |same_deal| {
            row.clear();
            same_deal.iter().for_each(|game| objective.figures(game, &mut row));
            figures.moments.add(&row);
            is_settled.is_some_and(|it| it(&figures))
        })?;
        let contender = |(index, version): (usize, &Version<'_>)| {
            let own = paired.totals[index * fields..][..fields].iter().map(|it| &it.bots[0]);
            let figure = |field| figures.figure(index, field);
            Contender {
                name: version.name.into(),
                bot: version.member.record.bot.clone(),
                mean: own.clone().map(|own| own.mean()).sum::<f64>() / fields as f64,
                figure: figure(None),
                by_field: (0..fields).map(Some).map(figure).collect(),
                faults: own.map(|own| own.fault_count()).sum(),
            }
        };
        let contenders = versions.iter().enumerate().map(contender).collect();
        let warnings = paired.totals.iter().enumerate().flat_map(|(field, totals)| {
            [warnings::about_play(&paired.commands(field), totals), paired.fault_reports(field)]
                .concat()
        });
        Ok(Measured { contenders, warnings: warnings.collect(), figures, partial: !is_whole })
    }

    /// Rates versions on these games, or on as many as are played before a stop or the deadline.
    pub fn rate(
        &self,
        versions: &[Member],
        games: Range<u64>,
        stage: Stage<'_>,
    ) -> Result<Ratings> {
        let mut paired = self.paired(versions.iter())?;
        paired.play(games, stage, |_| false)?;
        let sum = |fields: &[Totals]| fields.iter().map(|it| self.objective.sum(it)).sum::<i64>();
        let sums: Vec<i64> = paired.totals.chunks(self.fields.len()).map(sum).collect();
        let games = paired.played();
        let all_games = paired.totals.len() as f64 * games as f64;
        let average =
            sums.iter().map(|&it| it as f64).sum::<f64>() / all_games / self.objective.unit();
        Ok(Ratings { sums, average, games })
    }
}

impl Measured {
    /// For each pair of versions, in all fields together and then in each.
    pub fn differences(&self) -> Vec<Difference> {
        let Self { figures, contenders, .. } = self;
        let pairs = (0..contenders.len()).array_combinations();
        let difference = |(pair, field): ([usize; 2], _)| {
            let [a, b] = pair.map(|version| contenders[version].name.clone());
            let interval = figures.interval(pair, field);
            Difference { a, b, field, difference: figures.difference(pair, field), interval }
        };
        pairs.cartesian_product(figures.scopes()).map(difference).collect()
    }
}

impl Figures {
    pub fn games(&self) -> u64 {
        self.moments.rows
    }

    pub fn versions(&self) -> usize {
        self.columns.len() / self.fields
    }

    /// All fields together, and then each, if there are several.
    fn scopes(&self) -> impl Iterator<Item = Option<usize>> + Clone + use<> {
        let apart = if self.fields > 1 { self.fields } else { 0 };
        [None].into_iter().chain((0..apart).map(Some))
    }

    /// The column that counts for a version in one field, or in each.
    fn counted(&self, version: usize, field: Option<usize>) -> Vec<usize> {
        let fields = field.map_or(0..self.fields, |field| field..field + 1);
        let columns = fields.map(|field| self.columns[version * self.fields + field].clone());
        columns.filter_map(|columns| columns.min_by_key(|&it| self.moments.sum(it))).collect()
    }

    fn scale(&self, field: Option<usize>) -> f64 {
        self.objective.unit() * field.map_or(self.fields as f64, |_| 1.0)
    }

    fn figure(&self, version: usize, field: Option<usize>) -> f64 {
        self.moments.contrast(&self.counted(version, field), &[]).mean() / self.scale(field)
    }

    fn differences(&self, [a, b]: [usize; 2], field: Option<usize>) -> Sample {
        self.moments.contrast(&self.counted(a, field), &self.counted(b, field))
    }

    /// The first version's figure less the second's.
    pub fn difference(&self, pair: [usize; 2], field: Option<usize>) -> f64 {
        self.differences(pair, field).mean() / self.scale(field)
    }

    /// The interval of that difference.
    pub fn interval(&self, pair: [usize; 2], field: Option<usize>) -> Option<[f64; 2]> {
        let differences = self.differences(pair, field);
        let scale = self.scale(field);
        if !self.is_sequential {
            return Some(differences.interval()?.map(|end| end / scale));
        }
        // The chance of an error is shared out among all the intervals that are given.
        let intervals = self.versions() * (self.versions() - 1) / 2 * self.scopes().count();
        let largest = self.objective.largest_difference(self.steps) * scale;
        let ends = confidence_sequence(differences, ALPHA / intervals as f64, largest)?;
        Some(ends.map(|end| end / scale))
    }
}
