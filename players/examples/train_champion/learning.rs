//! Gradients of the clipped objective, and Adam's steps along them.

use std::ops::Range;

use wbw::Rng;
use wbw::rand::RngExt;

use crate::network::*;
use crate::practice::{Lesson, VALUE, chance_of_hitting, used};
use crate::{in_halves, normal};

const BATCH: usize = 4096;
const CLIP: f32 = 0.2;
const VALUE_WEIGHT: f32 = 1.0;
/// Keeps outputs from drifting far past where they still change the action.
const RESTRAINT: f32 = 0.001;
const LAYERS: [(Range<usize>, usize); 4] =
    [(RIVAL_LAYER, CROWD), (FIRST_LAYER, HIDDEN), (SECOND_LAYER, HIDDEN), (LAST_LAYER, OUTPUTS)];

/// Small random weights, with biases that play roughly as Shepherd does.
pub fn first_weights(rng: &mut Rng) -> Vec<f32> {
    let scaled = LAYERS.into_iter().zip([0.1, 0.12, 0.17, 0.01]);
    let scales = scaled.flat_map(|((layer, _), scale)| layer.map(move |_| scale));
    let mut weights: Vec<f32> = scales.map(|scale| scale * normal(rng)).collect();
    weights[LAST_LAYER.end - OUTPUTS..]
        .copy_from_slice(&[-0.7, 0.0, -1.0, 0.0, -0.2, 2.0, 0.0, 0.0]);
    weights
}

pub struct Learner {
    pub weights: Vec<f32>,
    /// Running means of each weight's gradient, and of its square.
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Learner {
    pub fn new(weights: Vec<f32>) -> Self {
        Self { moments: vec![(0.0, 0.0); weights.len()], weights, steps: 0 }
    }

    /// Goes through the lessons once, in a random order.
    pub fn study(&mut self, lessons: &[Lesson], noise: f32, rate: f32, rng: &mut Rng) {
        let mut order: Vec<&Lesson> = lessons.iter().collect();
        (1..order.len()).for_each(|last| order.swap(last, rng.random_range(0..=last)));
        for batch in order.chunks_exact(BATCH) {
            let backwards =
                LAYERS.map(|(layer, outputs)| transposed(&self.weights[layer], outputs));
            let [first, second] = in_halves(|half| {
                let mut gradient = vec![0.0; self.weights.len()];
                for lesson in &batch[half * BATCH / 2..][..BATCH / 2] {
                    let pass = forward(&self.weights, &lesson.inputs);
                    let slopes = slopes(lesson, &pass.outputs, noise);
                    back(&mut gradient, &backwards, &lesson.inputs, &pass, &slopes);
                }
                gradient
            });
            self.step(first.iter().zip(second).map(|(a, b)| (a + b) / BATCH as f32), rate);
        }
    }

    fn step(&mut self, gradient: impl Iterator<Item = f32>, rate: f32) {
        self.steps += 1;
        let rate =
            rate * (1.0 - 0.995f32.powi(self.steps)).sqrt() / (1.0 - 0.9f32.powi(self.steps));
        for ((weight, (mean, square)), slope) in
            self.weights.iter_mut().zip(&mut self.moments).zip(gradient)
        {
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope + 1e-16 - *square);
            *weight += rate * *mean / square.sqrt();
        }
    }
}

/// How the objective changes with each output.
fn slopes(lesson: &Lesson, now: &[f32; OUTPUTS], noise: f32) -> [f32; OUTPUTS] {
    let Lesson { wanted, tried, hit, advantage, .. } = lesson;
    let (mut slopes, mut log_ratio) = ([0.0; OUTPUTS], 0.0);
    for output in used(*hit) {
        let [new, old] = [now, wanted].map(|mean| (tried[output] - mean[output]) / noise);
        log_ratio += (old * old - new * new) / 2.0;
        slopes[output] = new / noise;
    }
    let mut ratio = log_ratio.min(1.0).exp();
    if let Some(hit) = *hit {
        let [new, old] = [now, wanted].map(chance_of_hitting);
        ratio *= if hit { new / old } else { (1.0 - new) / (1.0 - old) }.min(3.0);
        slopes[URGE] = f32::from(hit) - new;
    }
    let is_clipped = (ratio - 1.0) * advantage.signum() > CLIP;
    let push = if is_clipped { 0.0 } else { ratio * advantage };
    let mut slopes: [f32; OUTPUTS] =
        std::array::from_fn(|it| push * slopes[it] - RESTRAINT * now[it]);
    slopes[VALUE] = VALUE_WEIGHT * (wanted[VALUE] + advantage - now[VALUE]);
    slopes
}

/// The layer that carries slopes from a layer's outputs back to its inputs.
fn transposed(layer: &[f32], outputs: usize) -> Vec<f32> {
    let inputs = layer.len() / outputs - 1;
    let weights =
        (0..outputs).flat_map(|unit| (0..inputs).map(move |it| layer[it * outputs + unit]));
    weights.chain(vec![0.0; inputs]).collect()
}

fn back(
    gradient: &mut [f32],
    backwards: &[Vec<f32>; 4],
    inputs: &Inputs,
    pass: &Pass,
    slopes: &[f32; OUTPUTS],
) {
    add(&mut gradient[LAST_LAYER], &pass.second, slopes);
    let slopes = where_active(apply(&backwards[3], slopes), &pass.second);
    add(&mut gradient[SECOND_LAYER], &pass.first, &slopes);
    let slopes = where_active(apply(&backwards[2], &slopes), &pass.first);
    add(&mut gradient[FIRST_LAYER], &pass.joined, &slopes);
    let joined: [f32; JOINED] = apply(&backwards[1], &slopes);
    let crowd = std::array::from_fn(|unit| joined[unit]);
    for (rival, values) in inputs.rivals[..inputs.rival_count].iter().zip(&pass.rivals) {
        add(&mut gradient[RIVAL_LAYER], rival, &where_active(crowd, values));
    }
}

fn where_active<const N: usize>(slopes: [f32; N], values: &[f32; N]) -> [f32; N] {
    std::array::from_fn(|unit| if values[unit] > 0.0 { slopes[unit] } else { 0.0 })
}

#[inline(never)]
fn add<const OUT: usize>(gradient: &mut [f32], inputs: &[f32], slopes: &[f32; OUT]) {
    let rows = gradient.as_chunks_mut::<OUT>().0;
    for (row, &input) in rows.iter_mut().zip(inputs) {
        *row = std::array::from_fn(|unit| row[unit] + input * slopes[unit]);
    }
    rows[inputs.len()].iter_mut().zip(slopes).for_each(|(bias, slope)| *bias += slope);
}
