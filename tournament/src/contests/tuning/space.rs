//! The values being tuned, as a point whose every coordinate runs from 0 to 1.

use std::ops::RangeInclusive;

use wbw_engine::Stats;

use crate::entrants::Member;
use crate::model::names::suggestion;
use crate::model::{Result, usage};

const STATS: [&str; 3] = ["speed", "strength", "luck"];
const LEAST_STAT: f64 = 0.001;
/// How far past a bound the centre may go. Some room lets it settle on the bound itself.
const OVERSHOOT: f64 = 0.1;
/// The part of a range that counts as its edge.
const EDGE: f64 = 0.02;

pub struct Space {
    start: Member,
    /// The free stats first, then the free parameters.
    axes: Vec<Axis>,
    free_stats: usize,
    /// What the held stats leave for the free ones.
    stat_budget: f64,
}

struct Axis {
    name: String,
    start: f64,
    range: RangeInclusive<f64>,
}

impl Axis {
    fn length(&self) -> f64 {
        self.range.end() - self.range.start()
    }

    /// The value at a coordinate, rounded to about a ten-thousandth of the range.
    fn value(&self, coordinate: f64) -> f64 {
        let places = (4.0 - libm::log10(self.length()).round()).clamp(0.0, 300.0) as usize;
        let exact = self.range.start() + coordinate * self.length();
        let rounded = format!("{exact:.places$}").parse().unwrap_or(exact);
        rounded.clamp(*self.range.start(), *self.range.end()) + 0.0
    }
}

impl Space {
    pub fn new(member: &Member, held: &[String]) -> Result<Self> {
        if member.program.as_ref().is_some_and(|program| program.hello().is_protocol_1()) {
            return Err(usage!(
                "{} speaks protocol 1, so it has nothing to tune: write it with a kit, or use \
                 `compare` on two versions of it",
                member.record.bot
            ));
        }
        let start = &member.configured;
        let stats = [start.stats().speed(), start.stats().strength(), start.stats().luck()];
        let stats = STATS.into_iter().zip(stats);
        let stats = stats.map(|(name, start)| Axis {
            name: name.into(),
            start,
            range: 0.0..=Stats::BUDGET,
        });
        let params = start.params().iter();
        let params = params.map(|it| Axis {
            name: it.name.to_string(),
            start: it.value,
            range: it.range.clone(),
        });
        let mut axes: Vec<Axis> = stats.chain(params).collect();

        let names: Vec<&str> = axes.iter().map(|axis| &*axis.name).collect();
        if let Some(name) = held.iter().find(|name| !names.contains(&name.as_str())) {
            let bot = start.bot().name();
            let hint = suggestion(name, names.iter().copied());
            return Err(usage!("--hold: {bot} has no `{name}`.{hint} It has {}", names.join(", ")));
        }
        let is_held = |axis: &Axis| held.contains(&axis.name);
        let spent: f64 =
            axes[..STATS.len()].iter().filter(|it| is_held(it)).map(|it| it.start).sum();
        let stat_budget = Stats::BUDGET - spent;
        let has_room = stat_budget >= 10.0 * LEAST_STAT;
        let can_move =
            |axis: &Axis| axis.length() > 0.0 && (has_room || !STATS.contains(&&*axis.name));
        axes.retain(|axis| !is_held(axis) && can_move(axis));
        if axes.is_empty() {
            return Err(usage!("nothing is left to tune: --hold fewer values"));
        }
        let free_stats = axes.iter().filter(|axis| STATS.contains(&&*axis.name)).count();
        Ok(Self { start: member.clone(), axes, free_stats, stat_budget })
    }

    pub fn start(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| (axis.start - axis.range.start()) / axis.length()).collect()
    }

    pub fn confine(&self, centre: &mut [f64]) {
        let (stats, params) = centre.split_at_mut(self.free_stats);
        params.iter_mut().for_each(|it| *it = it.clamp(-OVERSHOOT, 1.0 + OVERSHOOT));
        shrink_to(stats, self.stat_budget / Stats::BUDGET * (1.0 + OVERSHOOT));
    }

    /// The bot at any point. Stats over the budget are scaled down to it.
    pub fn bot(&self, point: &[f64]) -> Result<Member> {
        let (stats, params) = point.split_at(self.free_stats);
        let mut values = self.legal_stats(stats);
        values.extend(
            self.axes[self.free_stats..].iter().zip(params).map(|(axis, &it)| axis.value(it)),
        );
        let mut overrides = self.start.configured.overrides();
        overrides.retain(|(name, _)| self.axes.iter().all(|axis| axis.name != *name));
        overrides.extend(self.axes.iter().map(|axis| &*axis.name).zip(values));
        self.start.with(&overrides)
    }

    /// The free parameters that a bot has at an edge of their range, each with that edge.
    pub fn at_edge(&self, bot: &Member) -> Vec<(String, f64)> {
        let edge = |axis: &Axis| {
            let is_near = |edge: &f64| {
                (bot.record.parameters[&axis.name] - edge).abs() <= EDGE * axis.length()
            };
            Some((
                axis.name.clone(),
                [*axis.range.start(), *axis.range.end()].into_iter().find(is_near)?,
            ))
        };
        self.axes[self.free_stats..].iter().filter_map(edge).collect()
    }

    /// Counts in thousandths and rounds down, so that the printed stats are legal too.
    fn legal_stats(&self, coordinates: &[f64]) -> Vec<f64> {
        let mut extra: Vec<f64> =
            coordinates.iter().map(|it| it * Stats::BUDGET / LEAST_STAT - 1.0).collect();
        shrink_to(&mut extra, (self.stat_budget / LEAST_STAT).floor() - coordinates.len() as f64);
        extra.iter().map(|extra| (extra.floor() + 1.0) / (1.0 / LEAST_STAT)).collect()
    }
}

/// Makes the values at least 0, and together at most `total`.
fn shrink_to(values: &mut [f64], total: f64) {
    values.iter_mut().for_each(|value| *value = value.max(0.0));
    let factor = (total / values.iter().sum::<f64>()).min(1.0);
    values.iter_mut().for_each(|value| *value *= factor);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn every_point_is_a_legal_bot_with_its_held_values(
            point in prop::collection::vec(-1.0..2.0, 10),
            luck in 0.0001..9.99,
        ) {
            let shepherd = wbw_players::roster().named("Shepherd").next().unwrap();
            let start = [("speed", 0.005), ("strength", 0.005), ("luck", luck), ("push", 1.2345678)];
            let usual = Member::compiled(shepherd, "", &crate::Stop::new()).unwrap();
            let start = usual.with(&start).unwrap();
            for held in [vec![], vec!["luck".to_owned(), "push".to_owned()]] {
                let space = Space::new(&start, &held).unwrap();
                let record = space.bot(&point[..space.axes.len()]).unwrap().record;
                prop_assert!(held.is_empty() || (record.luck, record.parameters["push"]) == (luck, 1.2345678));
            }
        }
    }
}
