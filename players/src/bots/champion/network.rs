//! The network that turns a trained bot's inputs into its choices.
//!
//! Every rival goes through the same first layer and the results are added up, so a field may have
//! any size and order. There are only sums and products, in a fixed order: every platform agrees.

use std::ops::Range;

pub const MAX_RIVALS: usize = 8;
pub const OUTPUTS: usize = 8;

/// The outputs that say where to walk.
pub const TARGET: Range<usize> = 0..2;
/// The outputs that say how to hit.
pub const FORCE: Range<usize> = 2..5;
/// The output that is above 0 if hitting is better than walking.
pub const HIT_LOGIT: usize = 5;
/// The output that estimates the points to come in 20 typical steps of this game.
#[allow(dead_code, reason = "the Champion has no use for it, but Veteran does")]
pub const EXPECTED_POINTS: usize = 6;

/// The network of a bot. The trainer has a wider one too.
pub type Policy = Network<32, 64>;

/// How many inputs describe the bot itself and the balloon, and how many describe each rival.
#[derive(Clone, Copy)]
pub struct InputCounts {
    pub own: usize,
    pub rival: usize,
}

#[derive(Clone)]
pub struct Inputs<const OWN: usize, const RIVAL: usize> {
    pub own: [f32; OWN],
    pub rivals: [[f32; RIVAL]; MAX_RIVALS],
    pub rival_count: usize,
}

/// Each layer has a row of weights for each of its inputs, then a row of biases.
#[derive(Clone)]
pub struct Network<const POOLED: usize, const HIDDEN: usize> {
    pub rival: Vec<[f32; POOLED]>,
    /// Its inputs are the sums over the rivals, then the bot's own inputs.
    pub first: Vec<[f32; HIDDEN]>,
    pub second: Vec<[f32; HIDDEN]>,
    pub last: Vec<[f32; OUTPUTS]>,
}

/// Every layer's values.
#[allow(dead_code, reason = "only training reads the inner layers")]
pub struct Activations<const POOLED: usize, const HIDDEN: usize> {
    pub rivals: [[f32; POOLED]; MAX_RIVALS],
    pub pooled: [f32; POOLED],
    pub first: [f32; HIDDEN],
    pub second: [f32; HIDDEN],
    pub outputs: [f32; OUTPUTS],
}

impl<const POOLED: usize, const HIDDEN: usize> Network<POOLED, HIDDEN> {
    /// Reads what the trainer wrote, unless that is not a network with these inputs.
    pub fn parse(text: &str, counts: InputCounts) -> Option<Self> {
        let numbers = text.split_whitespace().map(|number| number.parse().ok());
        let numbers: Vec<f32> = numbers.collect::<Option<_>>()?;
        let mut rest = numbers.as_slice();
        let network = Self {
            rival: take_layer(&mut rest, counts.rival)?,
            first: take_layer(&mut rest, POOLED + counts.own)?,
            second: take_layer(&mut rest, HIDDEN)?,
            last: take_layer(&mut rest, HIDDEN)?,
        };
        rest.is_empty().then_some(network)
    }
}

fn take_layer<const OUT: usize>(numbers: &mut &[f32], inputs: usize) -> Option<Vec<[f32; OUT]>> {
    Some(numbers.split_off(..(inputs + 1) * OUT)?.as_chunks().0.to_vec())
}

/// Runs the network. It ignores any inputs past those that it has weights for.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn forward<const POOLED: usize, const HIDDEN: usize, const OWN: usize, const RIVAL: usize>(
    network: &Network<POOLED, HIDDEN>,
    inputs: &Inputs<OWN, RIVAL>,
) -> Activations<POOLED, HIDDEN> {
    let mut rivals = [[0.0; POOLED]; MAX_RIVALS];
    let mut pooled = [0.0; POOLED];
    for (values, rival) in rivals.iter_mut().zip(&inputs.rivals[..inputs.rival_count]) {
        *values = rectified(apply(&network.rival, rival));
        pooled.iter_mut().zip(*values).for_each(|(sum, value)| *sum += value);
    }
    let own_rows = &network.first[POOLED..network.first.len() - 1];
    let first = rectified(add_rows(apply(&network.first, &pooled), own_rows, &inputs.own));
    let second = rectified(apply(&network.second, &first));
    Activations { rivals, pooled, first, second, outputs: apply(&network.last, &second) }
}

#[inline(always)]
fn apply<const OUT: usize>(layer: &[[f32; OUT]], inputs: &[f32]) -> [f32; OUT] {
    let (biases, rows) = layer.split_last().expect("a layer has biases");
    add_rows(*biases, rows, inputs)
}

/// Adds each row, times its factor, to the sums.
#[inline(always)]
pub fn add_rows<const OUT: usize>(
    mut sums: [f32; OUT],
    rows: &[[f32; OUT]],
    factors: &[f32],
) -> [f32; OUT] {
    for (row, factor) in rows.iter().zip(factors) {
        for unit in 0..OUT {
            sums[unit] += row[unit] * factor;
        }
    }
    sums
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    values.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
    values
}
