//! Versions of a bot, each in the same fields with the same dice, seat and turn.

use std::ops::Range;

use serde::Serialize;

use super::Setup;
use super::rounds::{Rounds, Stage};
use crate::entrants::{Field, Member, Resolver};
use crate::model::{Finished, Result, Settings, WHOLE_WIN, usage, warnings};
use crate::runner::Runner;
use crate::statistics::{Moments, Sample};

/// What makes one version better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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

    fn width(self, rivals: usize) -> usize {
        if self == Self::Margin { rivals } else { 1 }
    }

    fn unit(self) -> f64 {
        if self == Self::Wins { WHOLE_WIN as f64 } else { 1.0 }
    }
}

/// How one version did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contender {
    /// How to name it on the command line.
    pub bot: String,
    /// Its name in a game.
    pub name: String,
    /// Its mean score over all fields.
    pub mean: f64,
    /// The objective, averaged over the fields.
    pub figure: f64,
    /// The objective in each field.
    pub by_field: Vec<f64>,
    /// The games in which it faulted.
    pub faults: u64,
    #[serde(skip)]
    pub(crate) title: String,
}

/// One version's figure less another's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The first version, by index.
    pub a: usize,
    /// The version whose figure is taken away.
    pub b: usize,
    /// The field, by index, or none for all of them together.
    pub field: Option<usize>,
    /// The difference.
    pub difference: f64,
    /// Its interval, if there were enough games for one.
    pub interval: Option<[f64; 2]>,
}

pub struct Trial<'a> {
    setup: &'a Setup,
    pub settings: Settings,
    objective: Objective,
    fields: Vec<Vec<Member>>,
    runner: Runner,
}

/// The figures of some versions, as far as they have played.
pub struct Figures {
    pub objective: Objective,
    fields: usize,
    /// The columns of each version in each field, a version at a time.
    columns: Vec<Range<usize>>,
    moments: Moments,
}

pub struct Measured {
    pub figures: Figures,
    pub contenders: Vec<Contender>,
    pub warnings: Vec<String>,
    pub partial: bool,
}

impl<'a> Trial<'a> {
    /// With no fields named, the seven are the one field.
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
        Ok(Self { setup, settings, objective, fields, runner: setup.runner(programs, settings)? })
    }

    pub fn field_specs(&self) -> Vec<Vec<String>> {
        let specs = |field: &Vec<Member>| field.iter().map(|it| it.record.bot.clone()).collect();
        self.fields.iter().map(specs).collect()
    }

    pub fn field_count(&self) -> u64 {
        self.fields.len() as u64
    }

    fn rounds(&self, versions: &[Member]) -> Result<(Rounds<'_>, Vec<Range<usize>>)> {
        let (mut fields, mut columns, mut width) = (Vec::new(), Vec::new(), 0);
        for (version, rivals) in
            versions.iter().flat_map(|it| self.fields.iter().map(move |f| (it, f)))
        {
            fields.push(Field::with_first(version, rivals)?);
            columns.push(width..width + self.objective.width(rivals.len()));
            width += self.objective.width(rivals.len());
        }
        Ok((Rounds::new(&self.runner, &self.setup.host, self.settings, fields), columns))
    }

    /// Plays rounds from game 0, up to `most` or until `is_settled`.
    pub fn measure(
        &self,
        versions: &[Member],
        most: u64,
        stage: Stage<'_>,
        is_settled: impl Fn(&Figures) -> bool,
    ) -> Result<Measured> {
        let (mut rounds, columns) = self.rounds(versions)?;
        let moments = Moments::new(columns.last().map_or(0, |last| last.end));
        let (objective, fields, mut row) = (self.objective, self.fields.len(), Vec::new());
        let mut figures = Figures { objective, fields, columns, moments };
        let is_whole = rounds.play(0..most, stage, |round| {
            row.clear();
            round.iter().for_each(|game| objective.figures(game, &mut row));
            figures.moments.add(&row);
            is_settled(&figures)
        })?;
        let contender = |(version, member): (usize, &Member)| {
            let own = rounds.totals[version * fields..][..fields].iter().map(|it| &it.bots[0]);
            let figure = |field| figures.figure(version, field);
            Contender {
                bot: member.record.bot.clone(),
                name: member.record.name.clone(),
                mean: own.clone().map(|own| own.mean()).sum::<f64>() / fields as f64,
                figure: figure(None),
                by_field: (0..fields).map(Some).map(figure).collect(),
                faults: own.map(|own| own.fault_count()).sum(),
                title: member.title().into(),
            }
        };
        let contenders = versions.iter().enumerate().map(contender).collect();
        let warnings = rounds.totals.iter().enumerate().flat_map(|(field, totals)| {
            [warnings::about_play(&rounds.commands(field), totals), rounds.fault_reports(field)]
                .concat()
        });
        Ok(Measured { contenders, warnings: warnings.collect(), figures, partial: !is_whole })
    }

    /// Each version's figure, summed over these games and all fields, and their average figure.
    /// None if it was stopped part-way.
    pub fn rate(
        &self,
        versions: &[Member],
        games: Range<u64>,
        stage: Stage<'_>,
    ) -> Result<Option<(Vec<i64>, f64)>> {
        let (mut rounds, columns) = self.rounds(versions)?;
        let (mut sums, mut row) = (vec![0; columns.last().map_or(0, |last| last.end)], Vec::new());
        let is_whole = rounds.play(games, stage, |round| {
            row.clear();
            round.iter().for_each(|game| self.objective.figures(game, &mut row));
            sums.iter_mut().zip(&row).for_each(|(sum, figure)| *sum += figure);
            false
        })?;
        let lowest =
            |columns: &Range<usize>| sums[columns.clone()].iter().min().copied().unwrap_or(0);
        let rating = |fields: &[Range<usize>]| fields.iter().map(lowest).sum::<i64>();
        let ratings: Vec<i64> = columns.chunks(self.fields.len()).map(rating).collect();
        let games = columns.len() as f64 * rounds.played() as f64;
        let average =
            ratings.iter().map(|&it| it as f64).sum::<f64>() / games / self.objective.unit();
        Ok(is_whole.then_some((ratings, average)))
    }
}

impl Figures {
    pub fn rounds(&self) -> u64 {
        self.moments.rows()
    }

    pub fn versions(&self) -> usize {
        self.columns.len() / self.fields
    }

    /// All fields together, and then each, if there are several.
    pub fn scopes(&self) -> impl Iterator<Item = Option<usize>> + Clone + use<> {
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

    pub fn difference(
        &self,
        [a, b]: [usize; 2],
        field: Option<usize>,
        interval: impl Fn(Sample) -> Option<[f64; 2]>,
    ) -> Difference {
        let sample = self.moments.contrast(&self.counted(a, field), &self.counted(b, field));
        let scaled = |figure: f64| figure / self.scale(field);
        let interval = interval(sample).map(|ends| ends.map(scaled));
        Difference { a, b, field, difference: scaled(sample.mean()), interval }
    }
}
