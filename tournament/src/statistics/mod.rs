//! Intervals and tests, all at the 5% level. `docs/statistics.md` gives the reasoning.

mod ranks;
mod sequential;

pub use ranks::{rank_ranges, separated};
pub use sequential::{Verdict, confidence_sequence};
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::tally::Totals;

const ALPHA: f64 = 0.05;

/// The exact sums of some whole numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub count: u64,
    sum: i128,
    squares: i128,
}

impl Sample {
    pub fn of_scores(totals: &Totals, bot: usize) -> Self {
        let own = &totals.bots[bot];
        Self { count: totals.games, sum: own.sum.into(), squares: own.products[bot] }
    }

    /// Of `a`'s score minus `b`'s in each game.
    pub fn of_differences(totals: &Totals, a: usize, b: usize) -> Self {
        let (first, second) = (Self::of_scores(totals, a), Self::of_scores(totals, b));
        let squares = first.squares + second.squares - 2 * totals.bots[a.max(b)].products[a.min(b)];
        Self { count: totals.games, sum: first.sum - second.sum, squares }
    }

    pub fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += i128::from(value);
        self.squares += i128::from(value).pow(2);
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// The standard deviation of one value. None for fewer than two.
    pub fn deviation(self) -> Option<f64> {
        let count = i128::from(self.count);
        let spread = count * self.squares - self.sum * self.sum;
        (count > 1).then(|| (spread as f64 / (count * (count - 1)) as f64).sqrt())
    }

    fn standard_error(self) -> Option<f64> {
        Some(self.deviation()? / (self.count as f64).sqrt())
    }

    /// The 95% interval of the mean, by Student's t.
    pub fn interval(self) -> Option<[f64; 2]> {
        let reach = self.standard_error()? * critical_value(self.count - 1);
        Some([self.mean() - reach, self.mean() + reach])
    }

    /// The chance of a mean this far from 0, on either side, if the true mean is 0.
    fn p_value(self) -> f64 {
        match self.standard_error() {
            None => 1.0,
            // Equal values give t no scale, so they count as that many tosses of a coin.
            Some(0.0) if self.sum != 0 => libm::exp2(1.0 - self.count as f64),
            Some(0.0) => 1.0,
            Some(error) => 2.0 * students_t(self.count - 1).sf(self.mean().abs() / error),
        }
    }
}

fn students_t(freedom: u64) -> StudentsT {
    // Past 100,000 the distribution changes only in the fifth decimal, and the library loses more.
    StudentsT::new(0.0, 1.0, freedom.clamp(1, 100_000) as f64).expect("the freedom is positive")
}

/// Rounded, so that results have the same bytes whatever the platform's last bit.
fn critical_value(freedom: u64) -> f64 {
    (students_t(freedom).inverse_cdf(1.0 - ALPHA / 2.0) * 1e6).round() / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;

    pub fn sample(values: impl IntoIterator<Item = i64>) -> Sample {
        let mut sample = Sample::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }

    #[test]
    fn critical_values_match_the_tables() {
        let tables = [(1, 12.7062), (4, 2.7764), (30, 2.0423), (999, 1.9623), (999_999_999, 1.96)];
        for (freedom, value) in tables {
            assert!((critical_value(freedom) - value).abs() < 1e-4, "{freedom}");
        }
    }

    #[test]
    fn an_interval_needs_two_games() {
        assert_eq!(sample([7]).interval(), None);
        let [low, high] = sample([1, 2, 3, 4, 5]).interval().unwrap();
        assert!((low - 1.0368).abs() < 1e-4 && (high - 4.9632).abs() < 1e-4);
    }

    #[test]
    fn a_few_equal_differences_prove_nothing() {
        assert_eq!(
            [sample([4; 2]), sample([4; 7]), sample([0; 50])].map(Sample::p_value),
            [0.5, 1.0 / 64.0, 1.0]
        );
    }
}
