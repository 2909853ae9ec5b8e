//! Plays the training games, and works out how each network's outputs should change.
//!
//! The critic learns the points to come from the games as played. The policy learns from trials: in
//! some turns the game is copied, two opposite changes to the action are played on the same dice,
//! and the critic says which led to the better position. The dice's noise cancels out.

use std::ops::Range;

use wbw::rand::RngExt;
use wbw::{Rng, Stats};

use crate::extended_features::ExtendedInputs;
use crate::fields::{Field, Pool};
use crate::gradient::Sample;
use crate::network::{
    EXPECTED_POINTS, FORCE, HIT_LOGIT, Network, OUTPUTS, Policy, TARGET, forward,
};
use crate::random::{normal, stats_near};
use crate::table::{Models, STEPS, Table};

pub type Critic = Network<48, 96>;

/// How many steps each game advances between two updates of the networks.
const SEGMENT: usize = 16;
const DISCOUNT: f32 = 0.95;
/// The lambda of temporal-difference learning.
const TRACE: f32 = 0.6;
/// The share of turns that get trials, where a hit is possible and where it is not.
const HIT_TRIALS: f64 = 0.4;
const WALK_TRIALS: f64 = 0.2;
/// Keeps outputs from drifting far past where they still change the action.
const OUTPUT_DECAY: f32 = 0.001;
/// A hit that is better than a walk by this many points is chosen 73% of the time.
const TEMPERATURE: f32 = 0.03;
/// The input in which the critic is told the learner's true chance of the credit.
const CREDIT_INPUT: usize = 10;

pub struct Context<'a> {
    pub policy: &'a Policy,
    pub critic: &'a Critic,
    pub pool: &'a Pool,
    pub stats: Stats,
    /// How far each game's stats may be from `stats`.
    pub spread: f64,
    /// The standard deviation of a trial's changes. The games as played have half as much.
    pub noise: f32,
}

#[derive(Default)]
pub struct Samples {
    pub policy: Vec<Sample<32, 64>>,
    pub critic: Vec<Sample<48, 96>>,
}

/// One game after another.
pub struct Rollout {
    rng: Rng,
    field: Field,
    table: Table,
    inputs: ExtendedInputs,
    steps_left: u32,
    /// The rewards and steps in each field since they were last taken.
    pub totals: [(f32, u32); OUTPUTS],
}

impl Rollout {
    pub fn new(context: &Context<'_>, mut rng: Rng) -> Self {
        let field = context.pool.draw_field(&mut rng);
        let opponents = context.pool.draw_opponents(field, &mut rng);
        let stats = stats_near(context.stats, context.spread, &mut rng);
        let mut table = Table::new(stats, opponents, rng.random());
        // Lengths vary, so that the games are not all at the same step.
        let steps_left = rng.random_range(STEPS / 4..=STEPS);
        Self { inputs: table.read(), rng, field, table, steps_left, totals: Default::default() }
    }

    /// Plays one segment, and adds its samples.
    pub fn advance(&mut self, context: &Context<'_>, samples: &mut Samples) {
        let mut models = self.table.models();
        let head = self.field as usize;
        let mut rewards = [0.0; SEGMENT];
        let mut early_trials = samples.policy.len()..samples.policy.len();
        for (step, reward) in rewards.iter_mut().enumerate() {
            let inputs = critic_inputs(&self.table, self.inputs.clone());
            let activations = forward(context.critic, &inputs);
            samples.critic.push(Sample { inputs, activations, slopes: [0.0; OUTPUTS] });
            *reward = self.play_turn(context, samples, &mut models);
            if step < SEGMENT / 2 {
                early_trials.end = samples.policy.len();
            }
        }
        let last_value = self.value(context, &self.table, self.inputs.clone());
        // Half a segment on, the position is a typical one for this game.
        for sample in &mut samples.policy[early_trials] {
            let error = last_value - sample.activations.outputs[EXPECTED_POINTS];
            sample.slopes[EXPECTED_POINTS] = 0.03 * error;
        }
        let mut target = last_value;
        for (sample, reward) in samples.critic.iter_mut().rev().zip(rewards.iter().rev()) {
            let value = sample.activations.outputs[head];
            sample.slopes[head] = reward + DISCOUNT * target - value;
            target = value + TRACE * sample.slopes[head];
        }

        self.totals[head].0 += rewards.iter().sum::<f32>();
        self.totals[head].1 += SEGMENT as u32;
        self.steps_left = self.steps_left.saturating_sub(SEGMENT as u32);
        if self.steps_left == 0 {
            *self = Self { totals: self.totals, ..Self::new(context, Rng::new(self.rng.random())) };
        }
    }

    fn play_turn(
        &mut self,
        context: &Context<'_>,
        samples: &mut Samples,
        models: &mut Models,
    ) -> f32 {
        let activations = forward(context.policy, &self.inputs);
        let mut outputs = activations.outputs;
        let can_hit = self.table.game.view().can_hit();
        if self.rng.random_bool(if can_hit { HIT_TRIALS } else { WALK_TRIALS }) {
            let slopes = self.policy_slopes(context, &outputs, models);
            samples.policy.push(Sample { inputs: self.inputs.clone(), activations, slopes });
        }
        let hits = can_hit && self.rng.unit() < chance_of_hitting(&outputs).into();
        for output in used_outputs(hits) {
            outputs[output] += context.noise / 2.0 * normal(&mut self.rng);
        }
        let reward = self.table.play(&outputs, hits, models);
        self.inputs = self.table.read();
        reward
    }

    fn policy_slopes(
        &mut self,
        context: &Context<'_>,
        outputs: &[f32; OUTPUTS],
        models: &mut Models,
    ) -> [f32; OUTPUTS] {
        let can_hit = self.table.game.view().can_hit();
        let chance = if can_hit { chance_of_hitting(outputs) } else { 0.0 };
        let mut slopes = [0.0; OUTPUTS];
        // The less likely action is improved too, or it could never become the better one.
        let mut mean_value = |hits: bool, weight: f32| {
            let mut change = [0.0; OUTPUTS];
            change[used_outputs(hits)].fill_with(|| normal(&mut self.rng));
            let [plus, minus] = [context.noise, -context.noise].map(|scale| {
                let changed = std::array::from_fn(|it| outputs[it] + scale * change[it]);
                let mut copy = self.table.clone();
                let reward = copy.play(&changed, hits, models);
                let inputs = copy.read();
                reward + DISCOUNT * self.value(context, &copy, inputs)
            });
            let slope = weight.max(0.2) * (plus - minus) / (2.0 * context.noise);
            for output in used_outputs(hits) {
                slopes[output] = slope * change[output] - OUTPUT_DECAY * outputs[output];
            }
            (plus + minus) / 2.0
        };
        let walk_value = mean_value(false, 1.0 - chance);
        if can_hit {
            let gain = mean_value(true, chance) - walk_value;
            let weight = chance * (1.0 - chance) + 0.01;
            slopes[HIT_LOGIT] = weight * (gain.clamp(-2.0, 2.0) - TEMPERATURE * outputs[HIT_LOGIT])
                - OUTPUT_DECAY * outputs[HIT_LOGIT] / 2.0;
        }
        slopes
    }

    fn value(&self, context: &Context<'_>, table: &Table, inputs: ExtendedInputs) -> f32 {
        forward(context.critic, &critic_inputs(table, inputs)).outputs[self.field as usize]
    }
}

fn critic_inputs(table: &Table, mut inputs: ExtendedInputs) -> ExtendedInputs {
    inputs.own[CREDIT_INPUT] = table.credit() as f32;
    inputs
}

fn chance_of_hitting(outputs: &[f32; OUTPUTS]) -> f32 {
    1.0 / (1.0 + (-outputs[HIT_LOGIT].max(-30.0)).exp())
}

fn used_outputs(hits: bool) -> Range<usize> {
    if hits { FORCE } else { TARGET }
}
