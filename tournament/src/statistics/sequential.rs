//! An interval that stays valid however often it is looked at.

use super::Sample;

/// The interval leans on the sample's own variance, which needs this many values to be trusted.
const MIN_PAIRS: u64 = 100;
/// The mixture's ρ², which makes the interval tightest at about 2,000 pairs.
const RHO_SQUARED: f64 = 0.004;

/// How many differences of the largest size an interval allows for, though none has been seen.
const UNSEEN: f64 = 2.0;

/// The asymptotic confidence sequence from Robbins' normal mixture, or none before the minimum.
///
/// A sample's variance says nothing of a rare game that has not come up yet. So unless the interval
/// shows a lead, it is widened as if there had been some differences of the `largest` size.
pub fn confidence_sequence(differences: Sample, alpha: f64, largest: f64) -> Option<[f64; 2]> {
    let deviation = differences.deviation().filter(|_| differences.count >= MIN_PAIRS)?;
    let mean = differences.mean();
    let count = differences.count as f64;
    let mixed = count * RHO_SQUARED + 1.0;
    let scale = 2.0 * mixed / (count * count * RHO_SQUARED) * libm::log(mixed.sqrt() / alpha);
    let mut reach = deviation * scale.sqrt();
    let shows_lead = deviation > 0.0 && mean.abs() > reach;
    if !shows_lead {
        reach = ((deviation * deviation + UNSEEN * largest * largest / count) * scale).sqrt();
    }
    Some([mean - reach, mean + reach])
}

#[cfg(test)]
mod tests {
    use wbw_engine::Rng;

    use super::super::ALPHA;
    use super::super::sample::tests::sample;
    use super::*;

    #[test]
    fn no_interval_before_the_minimum_and_no_narrow_one_on_zero_variance() {
        let interval = |values: Vec<i64>| confidence_sequence(sample(values), ALPHA, 1000.0);
        assert_eq!(interval((1000..1099).collect()), None);
        assert!(interval((1000..1100).collect()).is_some());
        for value in [0, 9] {
            let [low, high] = interval(vec![value; 100]).unwrap();
            assert!(low < -10.0 && high > 10.0, "{low} {high}");
        }
    }

    #[test]
    fn a_lead_is_shown_as_soon_whatever_the_largest_difference() {
        let differences = sample((0..100).map(|n| 20 + n % 7));
        let [narrow, wide] = [0.0, 1e6].map(|it| confidence_sequence(differences, ALPHA, it));
        assert!(narrow == wide && wide.unwrap()[0] > 20.0, "{wide:?}");
    }

    /// In how many of 400 seeds the interval comes within the margin, though one game in `rarity`
    /// puts the true difference just outside it. The other games differ by up to `noise`.
    fn wrongly_equal(rarity: f64, noise: f64, margin: f64, largest: f64) -> usize {
        let is_wrong = |&seed: &u64| {
            let mut rng = Rng::new(seed);
            let mut differences = Sample::default();
            for _ in 0..100_000 {
                let jump = if rng.unit() * rarity < 1.0 { 1.01 * margin * rarity } else { 0.0 };
                differences.add(jump.ceil() as i64 + ((rng.unit() - rng.unit()) * noise) as i64);
                match confidence_sequence(differences, ALPHA, largest) {
                    Some([low, high]) if low > 0.0 || high < 0.0 => return false,
                    Some([low, high]) if -margin <= low && high <= margin => return true,
                    _ => {}
                }
            }
            false
        };
        (0..400).filter(is_wrong).count()
    }

    #[test]
    fn a_rare_difference_just_over_the_margin_is_missed_in_at_most_20_of_400_seeds() {
        let points = [(60.0, 0.0), (200.0, 0.0), (990.0, 0.0), (60.0, 60.0), (200.0, 60.0)];
        for (rarity, noise) in points {
            let wrong = wrongly_equal(rarity, noise, 1.0, 1000.0);
            println!("one game in {rarity}, noise {noise}: wrongly equal in {wrong} of 400 seeds");
            assert!(wrong <= 20);
        }
        let wrong = wrongly_equal(99.0, 0.0, 100.0, 10_000.0);
        println!("one whole win in 99 games: wrongly equal in {wrong} of 400 seeds");
        assert!(wrong <= 20);
    }

    /// The end of the interval is where the likelihood ratio, averaged over a normal prior, reaches
    /// 1/α. This finds that average by adding up slices, and uses no closed form.
    #[test]
    fn the_mixture_is_one_over_alpha_at_the_end_of_the_interval() {
        let differences = sample((0..1000).map(|n| n % 7 - 3));
        let [_, high] = confidence_sequence(differences, ALPHA, 0.0).unwrap();
        let sum = 1000.0 * (high - differences.mean()) / differences.deviation().unwrap();
        let slice = |step: i32| {
            let tilt = f64::from(step) * 1e-4;
            let prior = (-tilt * tilt / 0.008).exp() / (0.008 * std::f64::consts::PI).sqrt();
            1e-4 * prior * (tilt * sum - 500.0 * tilt * tilt).exp()
        };
        let mixture: f64 = (-10_000..10_000).map(slice).sum();
        assert!((mixture - 20.0).abs() < 1e-6, "{mixture}");
    }

    #[test]
    fn looking_after_each_of_20_000_pairs_raises_few_false_alarms() {
        let alarms = (0..400).filter(|&seed| {
            let mut rng = Rng::new(seed);
            let mut differences = Sample::default();
            (0..20_000).any(|_| {
                differences.add(((rng.unit() - rng.unit()) * 60.0) as i64);
                confidence_sequence(differences, ALPHA, 0.0)
                    .is_some_and(|[low, high]| low > 0.0 || high < 0.0)
            })
        });
        assert!(alarms.count() <= 20);
    }
}
