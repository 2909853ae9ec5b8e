//! An interval that stays valid however often it is looked at.

use serde::Serialize;

use super::{ALPHA, Sample};

/// The interval leans on the sample's own variance, which needs this many values to be trusted.
const MIN_PAIRS: u64 = 100;
/// The mixture's ρ², which makes the interval tightest at about 2,000 pairs.
const RHO_SQUARED: f64 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    A,
    B,
    Equal,
    Inconclusive,
}

/// The asymptotic 95% confidence sequence from Robbins' normal mixture. None before the minimum,
/// and where every difference is the same but not 0, which says nothing of their spread.
pub fn confidence_sequence(differences: Sample) -> Option<[f64; 2]> {
    let deviation = differences.deviation().filter(|_| differences.count >= MIN_PAIRS)?;
    let (mean, count) = (differences.mean(), differences.count as f64);
    let mixed = count * RHO_SQUARED + 1.0;
    let scale = 2.0 * mixed / (count * count * RHO_SQUARED) * libm::log(mixed.sqrt() / ALPHA);
    let reach = deviation * scale.sqrt();
    (deviation > 0.0 || mean == 0.0).then_some([mean - reach, mean + reach])
}

impl Verdict {
    pub fn of(differences: Sample, margin: f64) -> Self {
        match confidence_sequence(differences) {
            Some([low, _]) if low > 0.0 => Self::A,
            Some([_, high]) if high < 0.0 => Self::B,
            Some([low, high]) if -margin <= low && high <= margin => Self::Equal,
            _ => Self::Inconclusive,
        }
    }
}

#[cfg(test)]
mod tests {
    use wbw_engine::Rng;

    use super::super::tests::sample;
    use super::*;

    #[test]
    fn no_winner_before_the_minimum_or_on_zero_variance() {
        assert_eq!(Verdict::of(sample(1000..1099), 1.0), Verdict::Inconclusive);
        assert_eq!(Verdict::of(sample(1000..1100), 1.0), Verdict::A);
        assert_eq!(Verdict::of(sample(-1100..-1000), 1.0), Verdict::B);
        assert_eq!(Verdict::of(sample([9; 500]), 1.0), Verdict::Inconclusive);
        assert_eq!(Verdict::of(sample([0; 100]), 1.0), Verdict::Equal);
    }

    #[test]
    fn looking_after_each_of_20_000_pairs_raises_few_false_alarms() {
        let alarms = (0..400).filter(|&seed| {
            let (mut rng, mut differences) = (Rng::new(seed), Sample::default());
            (0..20_000).any(|_| {
                differences.add(((rng.unit() - rng.unit()) * 60.0) as i64);
                Verdict::of(differences, 0.0) != Verdict::Inconclusive
            })
        });
        assert!(alarms.count() <= 20);
    }
}
