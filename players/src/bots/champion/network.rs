//! The network that turns what the Champion senses into what it wants to do.
//!
//! Every rival goes through the same first layer and the results are added up, so a field may have
//! any size and order. There are only sums and products, in a fixed order: every platform agrees.

use std::ops::Range;

pub const OWN_INPUTS: usize = 16;
pub const RIVAL_INPUTS: usize = 16;
pub const MAX_RIVALS: usize = 8;
pub const CROWD: usize = 32;
pub const JOINED: usize = CROWD + OWN_INPUTS;
pub const HIDDEN: usize = 64;
pub const OUTPUTS: usize = 8;

/// Where each layer's weights lie: a row for each input, then a row of biases.
pub const RIVAL_LAYER: Range<usize> = layer(0, RIVAL_INPUTS, CROWD);
pub const FIRST_LAYER: Range<usize> = layer(RIVAL_LAYER.end, JOINED, HIDDEN);
pub const SECOND_LAYER: Range<usize> = layer(FIRST_LAYER.end, HIDDEN, HIDDEN);
pub const LAST_LAYER: Range<usize> = layer(SECOND_LAYER.end, HIDDEN, OUTPUTS);

/// What the outputs mean: where to stand, how to hit, and whether to hit. Training uses one more.
pub const PLACE: Range<usize> = 0..2;
pub const FORCE: Range<usize> = 2..5;
pub const URGE: usize = 5;

const fn layer(start: usize, inputs: usize, outputs: usize) -> Range<usize> {
    start..start + (inputs + 1) * outputs
}

#[derive(Clone, Default)]
pub struct Inputs {
    pub own: [f32; OWN_INPUTS],
    pub rivals: [[f32; RIVAL_INPUTS]; MAX_RIVALS],
    pub rival_count: usize,
}

/// Every layer's values.
#[allow(dead_code, reason = "only training reads the inner layers")]
pub struct Pass {
    pub rivals: [[f32; CROWD]; MAX_RIVALS],
    pub joined: [f32; JOINED],
    pub first: [f32; HIDDEN],
    pub second: [f32; HIDDEN],
    pub outputs: [f32; OUTPUTS],
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn forward(weights: &[f32], inputs: &Inputs) -> Pass {
    let (mut rivals, mut joined) = ([[0.0; CROWD]; MAX_RIVALS], [0.0; JOINED]);
    for (values, rival) in rivals.iter_mut().zip(&inputs.rivals[..inputs.rival_count]) {
        *values = rectified(apply(&weights[RIVAL_LAYER], rival));
        joined.iter_mut().zip(*values).for_each(|(sum, value)| *sum += value);
    }
    joined[CROWD..].copy_from_slice(&inputs.own);
    let first = rectified(apply(&weights[FIRST_LAYER], &joined));
    let second = rectified(apply(&weights[SECOND_LAYER], &first));
    Pass { rivals, joined, first, second, outputs: apply(&weights[LAST_LAYER], &second) }
}

#[inline(always)]
pub fn apply<const IN: usize, const OUT: usize>(layer: &[f32], inputs: &[f32; IN]) -> [f32; OUT] {
    let rows = layer.as_chunks::<OUT>().0;
    let mut sums = rows[IN];
    for (row, input) in rows.iter().zip(inputs) {
        for unit in 0..OUT {
            sums[unit] += row[unit] * input;
        }
    }
    sums
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    values.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
    values
}
