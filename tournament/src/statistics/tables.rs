//! Who helps or hurts whom at sampled tables.

use super::sample::{critical_value, two_sided};
use super::{ALPHA, Sample};
use crate::model::{BotRecord, Influence, Totals};

/// Ranks and influence each get half, so that the results as a whole hold at 95%.
pub const HALF_ALPHA: f64 = ALPHA / 2.0;
/// With fewer games than this on either side, t is not to be trusted so far into its tail.
const MIN_GAMES_FOR_INFLUENCE: u64 = 30;

pub fn are_sampled(totals: &Totals) -> bool {
    totals.bots.iter().any(|bot| !bot.beside.is_empty())
}

/// The effects that are real for all pairs together, by Bonferroni's method, largest first.
pub fn influence(totals: &Totals, bots: &[BotRecord]) -> Vec<Influence> {
    if !are_sampled(totals) {
        return Vec::new();
    }
    let alpha = HALF_ALPHA / (bots.len() * (bots.len() - 1)) as f64;
    let pairs = (0..bots.len()).flat_map(|on| (0..bots.len()).map(move |of| (of, on)));
    let mut real: Vec<_> = pairs
        .filter_map(|(of, on)| {
            let (points, reach) = effect(totals, of, on, alpha)?;
            let of = bots[of].name.clone();
            let on = bots[on].name.clone();
            Some(Influence { of, on, points, interval: [points - reach, points + reach] })
        })
        .collect();
    real.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
    real
}

/// The effect and the reach of its interval, if that leaves out 0.
fn effect(totals: &Totals, of: usize, on: usize, alpha: f64) -> Option<(f64, f64)> {
    let with = Sample::beside(totals, on, of);
    let without = Sample::of_scores(totals, on) - with;
    let fewer = Some(with.count.min(without.count)).filter(|&it| it >= MIN_GAMES_FOR_INFLUENCE)?;
    let ([n, m], [s, t]) = (
        [with, without].map(|side| side.count as f64),
        [with.deviation()?, without.deviation()?].map(|deviation| deviation * deviation),
    );
    // Welch's variance misleads when scores are skewed, and the pooled one when spreads differ.
    let pooled = ((n - 1.0) * s + (m - 1.0) * t) / (n + m - 2.0) * (1.0 / n + 1.0 / m);
    let error = Some((s / n + t / m).max(pooled).sqrt()).filter(|&error| error > 0.0)?;
    let points = with.mean() - without.mean();
    let reach = (two_sided(points / error, fewer - 1) <= alpha)
        .then(|| error * critical_value(fewer - 1, alpha))?;
    (reach < points.abs()).then_some((points, reach))
}
