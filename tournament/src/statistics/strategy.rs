//! A separable natural evolution strategy with mirrored samples. It uses only the candidates'
//! ranks and moves by their weighted average, so noise in one score does little harm.

use std::f64::consts::TAU;

use wbw_engine::Rng;

/// The first spread along each axis, where an axis is 1 long.
const FIRST_SPREAD: f64 = 0.12;
const WIDEST_SPREAD: f64 = 0.4;
/// Below this, differences between candidates drown in the noise.
const NARROWEST_SPREAD: f64 = 0.005;

pub struct Strategy {
    pub centre: Vec<f64>,
    spread: Vec<f64>,
    /// The latest candidates, in spreads from the centre.
    offsets: Vec<Vec<f64>>,
    rng: Rng,
}

impl Strategy {
    pub fn new(centre: Vec<f64>, seed: u64) -> Self {
        Self {
            spread: vec![FIRST_SPREAD; centre.len()],
            centre,
            offsets: Vec::new(),
            rng: Rng::new(seed),
        }
    }

    pub fn population(&self) -> usize {
        2 * (4 + (3.0 * libm::log(self.centre.len() as f64)) as usize)
    }

    pub fn ask(&mut self) -> Vec<Vec<f64>> {
        self.offsets.clear();
        for _ in 0..self.population() / 2 {
            let offset: Vec<f64> = self.centre.iter().map(|_| normal(&mut self.rng)).collect();
            self.offsets.extend([offset.iter().map(|part| -part).collect(), offset]);
        }
        let point = |offset: &Vec<f64>| {
            (0..offset.len())
                .map(|axis| self.centre[axis] + self.spread[axis] * offset[axis])
                .collect()
        };
        self.offsets.iter().map(point).collect()
    }

    /// Learns from the scores of the latest candidates. `confine` pulls the centre back in bounds.
    pub fn tell(&mut self, scores: &[i64], confine: impl Fn(&mut [f64])) {
        let weights = weights(scores);
        let axes = self.centre.len() as f64;
        let spread_rate = (3.0 + libm::log(axes)) / (10.0 * axes.sqrt());
        for (axis, (centre, spread)) in self.centre.iter_mut().zip(&mut self.spread).enumerate() {
            let samples = || self.offsets.iter().map(|offset| offset[axis]).zip(&weights);
            *centre += *spread * samples().map(|(z, weight)| weight * z).sum::<f64>();
            let widen: f64 = samples().map(|(z, weight)| weight * (z * z - 1.0)).sum();
            *spread =
                (*spread * libm::exp(spread_rate * widen)).clamp(NARROWEST_SPREAD, WIDEST_SPREAD);
        }
        confine(&mut self.centre);
    }
}

/// Weights by rank that add up to 0. Tied candidates share theirs, so a flat score moves nothing.
fn weights(scores: &[i64]) -> Vec<f64> {
    let count = scores.len() as f64;
    let by_rank: Vec<f64> = (1..=scores.len())
        .map(|rank| libm::log((count / 2.0 + 1.0) / rank as f64).max(0.0))
        .collect();
    let total: f64 = by_rank.iter().sum();
    let weight = |score: &i64| {
        let better = scores.iter().filter(|other| *other > score).count();
        let tied = scores.iter().filter(|other| *other == score).count();
        by_rank[better..better + tied].iter().sum::<f64>() / tied as f64 / total - 1.0 / count
    };
    scores.iter().map(weight).collect()
}

/// Box and Muller's transform, through `libm` so that a seed gives one search on every platform.
fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * libm::log(1.0 - rng.unit())).sqrt() * libm::cos(TAU * rng.unit())
}

#[test]
fn finds_a_peak_through_noise() {
    let peak = [0.2, 0.9, 0.5, 0.7];
    let mut noise = Rng::new(1);
    let mut strategy = Strategy::new(vec![0.5; 4], 2);
    let miss =
        |point: &[f64]| point.iter().zip(peak).map(|(x, top)| (x - top).powi(2)).sum::<f64>();
    for _ in 0..100 {
        let score =
            |point: &Vec<f64>| (-10_000.0 * miss(point) + 100.0 * normal(&mut noise)) as i64;
        let scores: Vec<i64> = strategy.ask().iter().map(score).collect();
        strategy.tell(&scores, |_| {});
    }
    assert!(miss(&strategy.centre) < 0.005, "{:?}", &strategy.centre);
}
