//! Whether two bots of one run differ, in their scores or in their wins.

use super::Sample;
use super::sample::two_sided;
use crate::model::{RankBy, Totals, WHOLE_WIN};

/// The sums of one figure of two bots.
pub struct Pair {
    samples: [Sample; 2],
    /// The sum of the one's figure times the other's.
    products: i128,
    /// At sampled tables, how many games they shared, and each one's sum in those.
    shared: Option<(u64, [i128; 2])>,
}

impl Pair {
    /// `b` comes before `a` in the line-up.
    pub fn of(totals: &Totals, figure: RankBy, a: usize, b: usize) -> Self {
        let samples = [a, b].map(|bot| Sample::of(totals, figure, bot));
        let products = match figure {
            RankBy::Mean => totals.bots[a].products[b],
            RankBy::Wins => totals.bots[a].win_products[b],
        };
        let shared = totals.bots[a].beside.get(b).map(|&(count, ..)| {
            let sum = |(bot, other): (usize, usize)| match figure {
                RankBy::Mean => Sample::beside(totals, bot, other).sum,
                RankBy::Wins => {
                    let all = Sample::of(totals, figure, bot).sum;
                    let most = i128::from(count) * i128::from(WHOLE_WIN);
                    most.min(all - i128::from(totals.bots[bot].wins_without[other]))
                }
            };
            (count, [(a, b), (b, a)].map(sum))
        });
        Self { samples, products, shared }
    }

    pub fn is_first_ahead(&self) -> bool {
        self.samples[0].mean() > self.samples[1].mean()
    }

    /// The chance of means this far apart, if the true means are equal.
    pub fn p_value(&self) -> f64 {
        let [a, b] = self.samples;
        let Some((count, sums)) = self.shared else { return a.minus(b, self.products).p_value() };
        let Some((error_a, error_b)) = a.standard_error().zip(b.standard_error()) else {
            return 1.0;
        };
        // Only the games that they shared tie their means together.
        let together = self.products as f64 - b.mean() * sums[0] as f64 - a.mean() * sums[1] as f64
            + count as f64 * a.mean() * b.mean();
        let covariance = together / (a.count as f64 * b.count as f64);
        let variance = error_a * error_a + error_b * error_b - 2.0 * covariance;
        if variance <= 0.0 {
            return 1.0;
        }
        two_sided((a.mean() - b.mean()) / variance.sqrt(), a.count.min(b.count) - 1)
    }
}
