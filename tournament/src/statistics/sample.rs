//! A mean and its uncertainty, from exact sums.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::model::{RankBy, Totals, WHOLE_WIN};

/// The chance of any false claim in one answer.
pub const ALPHA: f64 = 0.05;

/// The exact sums of some whole numbers.
#[derive(Clone, Copy, Debug, Default, derive_more::Sub)]
pub struct Sample {
    pub count: u64,
    pub sum: i128,
    pub(super) squares: i128,
}

impl Sample {
    pub fn of_scores(totals: &Totals, bot: usize) -> Self {
        let own = &totals.bots[bot];
        Self { count: own.games(), sum: own.sum.into(), squares: own.products[bot] }
    }

    /// Of a bot's shares of wins, where a whole one is [`WHOLE_WIN`].
    pub fn of_wins(totals: &Totals, bot: usize) -> Self {
        let own = &totals.bots[bot];
        let mut sample = Self { count: own.games(), ..Self::default() };
        for (&games, winners) in own.wins.iter().zip(1..) {
            let share = i128::from(WHOLE_WIN / winners);
            sample.sum += i128::from(games) * share;
            sample.squares += i128::from(games) * share * share;
        }
        sample
    }

    pub fn of(totals: &Totals, figure: RankBy, bot: usize) -> Self {
        match figure {
            RankBy::Mean => Self::of_scores(totals, bot),
            RankBy::Wins => Self::of_wins(totals, bot),
        }
    }

    /// Of `a`'s score minus `b`'s in each game, where everyone plays.
    pub fn of_differences(totals: &Totals, a: usize, b: usize) -> Self {
        let products = totals.bots[a.max(b)].products[a.min(b)];
        Self::of_scores(totals, a).minus(Self::of_scores(totals, b), products)
    }

    /// Of each value less the other's of the same game, given the sum of their products.
    pub(super) fn minus(self, other: Self, products: i128) -> Self {
        let squares = self.squares + other.squares - 2 * products;
        Self { count: self.count, sum: self.sum - other.sum, squares }
    }

    /// Of `bot`'s scores in the games that it shared with `other`, at sampled tables.
    pub(super) fn beside(totals: &Totals, bot: usize, other: usize) -> Self {
        let (count, sum, squares) = totals.bots[bot].beside[other];
        Self { count, sum: sum.into(), squares }
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The standard deviation of one value. None for fewer than two.
    pub fn deviation(self) -> Option<f64> {
        let count = i128::from(self.count);
        let spread = count * self.squares - self.sum * self.sum;
        (count > 1).then(|| (spread as f64 / (count * (count - 1)) as f64).sqrt())
    }

    pub(super) fn standard_error(self) -> Option<f64> {
        Some(self.deviation()? / (self.count as f64).sqrt())
    }

    /// The 95% interval of the mean, by Student's t.
    pub fn interval(self) -> Option<[f64; 2]> {
        let reach = self.standard_error()? * critical_value(self.count - 1, ALPHA);
        Some([self.mean() - reach, self.mean() + reach])
    }

    /// The chance of a mean this far from 0, on either side, if the true mean is 0.
    pub fn p_value(self) -> f64 {
        match self.standard_error() {
            None => 1.0,
            // Equal values give t no scale, so they count as that many tosses of a coin.
            Some(0.0) if self.sum != 0 => libm::exp2(1.0 - self.count as f64),
            Some(0.0) => 1.0,
            Some(error) => two_sided(self.mean() / error, self.count - 1),
        }
    }
}

/// Wilson's 95% interval of a share of some games. Unlike t's, it holds for a bot that seldom wins.
pub(super) fn share_interval(share: f64, games: u64) -> Option<[f64; 2]> {
    const NORMAL_CRITICAL_VALUE: f64 = 1.959_964;
    let weight = NORMAL_CRITICAL_VALUE * NORMAL_CRITICAL_VALUE / games as f64;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let reach = (weight * (share * (1.0 - share) + weight / 4.0)).sqrt() / (1.0 + weight);
    (games > 0)
        .then(|| [(centre - reach).max(0.0).min(share), (centre + reach).min(1.0).max(share)])
}

pub(super) fn two_sided(t: f64, freedom: u64) -> f64 {
    // No level in use here is above 5%, and most of 65,000 pairs need no more than this test.
    if t.abs() < 1.9 { 1.0 } else { 2.0 * students_t(freedom).sf(t.abs()) }
}

fn students_t(freedom: u64) -> StudentsT {
    // Past 100,000 the distribution changes only in the fifth decimal, and the library loses more.
    StudentsT::new(0.0, 1.0, freedom.clamp(1, 100_000) as f64).expect("the freedom is positive")
}

/// Rounded, so that results have the same bytes whatever the platform's last bit.
pub(super) fn critical_value(freedom: u64, alpha: f64) -> f64 {
    (students_t(freedom).inverse_cdf(1.0 - alpha / 2.0) * 1e6).round() / 1e6
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    impl Sample {
        pub fn add(&mut self, value: i64) {
            self.count += 1;
            self.sum += i128::from(value);
            self.squares += i128::from(value).pow(2);
        }
    }

    pub fn sample(values: impl IntoIterator<Item = i64>) -> Sample {
        let mut sample = Sample::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }

    #[test]
    fn critical_values_match_the_tables() {
        let tables = [(1, 12.7062), (4, 2.7764), (30, 2.0423), (999, 1.9623), (999_999_999, 1.96)];
        for (freedom, value) in tables {
            assert!((critical_value(freedom, ALPHA) - value).abs() < 1e-4, "{freedom}");
        }
    }

    #[test]
    fn an_interval_needs_two_games() {
        assert_eq!(sample([7]).interval(), None);
        let [low, high] = sample([1, 2, 3, 4, 5]).interval().unwrap();
        assert!((low - 1.0368).abs() < 1e-4 && (high - 4.9632).abs() < 1e-4);
    }

    #[test]
    fn a_share_has_wilsons_interval_also_with_no_wins() {
        for (share, games, expected) in [(0.0, 20, [0.0, 0.1611]), (0.1, 100, [0.0552, 0.1744])] {
            let found = share_interval(share, games).unwrap();
            assert!((0..2).all(|end| (found[end] - expected[end]).abs() < 1e-4), "{found:?}");
        }
        assert_eq!(share_interval(0.0, 0), None);
    }

    #[test]
    fn a_few_equal_differences_prove_nothing() {
        assert_eq!(
            [sample([4; 2]), sample([4; 7]), sample([0; 50])].map(Sample::p_value),
            [0.5, 1.0 / 64.0, 1.0]
        );
    }
}
