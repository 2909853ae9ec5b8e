//! The random numbers that training needs.

use wbw::rand::RngExt;
use wbw::{Rng, Stats};

/// Close enough to a standard normal number, and quick.
pub fn normal(rng: &mut Rng) -> f32 {
    (((0..4).map(|_| rng.unit()).sum::<f64>() - 2.0) * 3f64.sqrt()) as f32
}

/// Stats that each differ by up to about `spread`, and spend the whole budget.
pub fn stats_near(stats: Stats, spread: f64, rng: &mut Rng) -> Stats {
    let parts = [stats.speed(), stats.strength(), stats.luck()];
    let parts = parts.map(|stat| (stat + rng.random_range(-spread..=spread)).max(0.02));
    let [speed, strength, luck] = parts.map(|it| it * Stats::BUDGET / parts.iter().sum::<f64>());
    Stats::new(speed, strength, luck)
}

pub fn choose<'a, T>(items: &'a [T], rng: &mut Rng) -> &'a T {
    &items[rng.random_range(0..items.len())]
}
