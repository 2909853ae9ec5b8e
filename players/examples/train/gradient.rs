//! Backpropagation, and a network together with its optimizer.

use std::array::from_fn;

use crate::extended_features::ExtendedInputs;
use crate::network::{Activations, Network, OUTPUTS, add_rows};
use crate::optimizer::LayerOptimizer;

/// One run of a network, and how the objective changes with each of its outputs.
pub struct Sample<const POOLED: usize, const HIDDEN: usize> {
    pub inputs: ExtendedInputs,
    pub activations: Activations<POOLED, HIDDEN>,
    pub slopes: [f32; OUTPUTS],
}

/// The sum of many samples' gradients.
pub struct Gradient<const POOLED: usize, const HIDDEN: usize> {
    sums: Network<POOLED, HIDDEN>,
    // The layers transposed, which carry slopes from their outputs back to their inputs.
    first_transposed: [[f32; POOLED]; HIDDEN],
    second_transposed: [[f32; HIDDEN]; HIDDEN],
    last_transposed: [[f32; HIDDEN]; OUTPUTS],
}

impl<const POOLED: usize, const HIDDEN: usize> Gradient<POOLED, HIDDEN> {
    pub fn new(network: &Network<POOLED, HIDDEN>) -> Self {
        Self {
            sums: Network {
                rival: vec![[0.0; POOLED]; network.rival.len()],
                first: vec![[0.0; HIDDEN]; network.first.len()],
                second: vec![[0.0; HIDDEN]; network.second.len()],
                last: vec![[0.0; OUTPUTS]; network.last.len()],
            },
            first_transposed: transposed(&network.first),
            second_transposed: transposed(&network.second),
            last_transposed: transposed(&network.last),
        }
    }

    /// Goes layer by layer, so that one layer's weights at a time are in the processor's cache.
    pub fn add(&mut self, samples: &[Sample<POOLED, HIDDEN>]) {
        let each = |part: fn(&Sample<POOLED, HIDDEN>) -> &[f32]| -> Vec<&[f32]> {
            samples.iter().map(part).collect()
        };
        let second = each(|sample| &sample.activations.second);
        let first = each(|sample| &sample.activations.first);

        let slopes: Vec<_> = samples.iter().map(|sample| sample.slopes).collect();
        add_to_layer(&mut self.sums.last, &second, &slopes);
        let slopes = carried_back(&self.last_transposed, &slopes, &second);
        add_to_layer(&mut self.sums.second, &first, &slopes);
        let slopes = carried_back(&self.second_transposed, &slopes, &first);
        let pooled = each(|sample| &sample.activations.pooled);
        let (pooled_rows, own_rows) = self.sums.first.split_at_mut(POOLED);
        add_to_rows(pooled_rows, &pooled, &slopes);
        add_to_layer(own_rows, &each(|sample| &sample.inputs.own), &slopes);
        let slopes = carried_back(&self.first_transposed, &slopes, &pooled);

        let mut rival_inputs = Vec::with_capacity(8 * samples.len());
        let mut rival_slopes = Vec::with_capacity(8 * samples.len());
        for (sample, slopes) in samples.iter().zip(slopes) {
            for rival in 0..sample.inputs.rival_count {
                rival_inputs.push(sample.inputs.rivals[rival].as_slice());
                rival_slopes.push(where_active(slopes, &sample.activations.rivals[rival]));
            }
        }
        add_to_layer(&mut self.sums.rival, &rival_inputs, &rival_slopes);
    }
}

fn transposed<const IN: usize, const OUT: usize>(layer: &[[f32; OUT]]) -> [[f32; IN]; OUT] {
    from_fn(|output| from_fn(|input| layer[input][output]))
}

#[inline(never)]
fn carried_back<const IN: usize, const OUT: usize>(
    transposed: &[[f32; IN]; OUT],
    slopes: &[[f32; OUT]],
    inputs: &[&[f32]],
) -> Vec<[f32; IN]> {
    let mut carried = Vec::with_capacity(slopes.len());
    for (slopes, inputs) in slopes.iter().zip(inputs) {
        carried.push(where_active(add_rows([0.0; IN], transposed, slopes), inputs));
    }
    carried
}

#[inline(always)]
fn where_active<const N: usize>(mut slopes: [f32; N], values: &[f32]) -> [f32; N] {
    for (slope, &value) in slopes.iter_mut().zip(&values[..N]) {
        *slope = if value > 0.0 { *slope } else { 0.0 };
    }
    slopes
}

fn add_to_layer<const OUT: usize>(
    layer: &mut [[f32; OUT]],
    inputs: &[&[f32]],
    slopes: &[[f32; OUT]],
) {
    let (biases, rows) = layer.split_last_mut().expect("a layer has biases");
    add_to_rows(rows, inputs, slopes);
    *biases = add_rows(*biases, slopes, &vec![1.0; slopes.len()]);
}

#[inline(never)]
fn add_to_rows<const OUT: usize>(
    rows: &mut [[f32; OUT]],
    inputs: &[&[f32]],
    slopes: &[[f32; OUT]],
) {
    let mut factors = vec![0.0; inputs.len()];
    for (index, row) in rows.iter_mut().enumerate() {
        factors.iter_mut().zip(inputs).for_each(|(factor, inputs)| *factor = inputs[index]);
        *row = add_rows(*row, slopes, &factors);
    }
}

/// A network in training.
pub struct Learner<const POOLED: usize, const HIDDEN: usize> {
    pub network: Network<POOLED, HIDDEN>,
    optimizers: [LayerOptimizer; 4],
}

impl<const POOLED: usize, const HIDDEN: usize> Learner<POOLED, HIDDEN> {
    pub fn new(network: Network<POOLED, HIDDEN>) -> Self {
        let optimizers = [
            LayerOptimizer::new(&network.rival),
            LayerOptimizer::new(&network.first),
            LayerOptimizer::new(&network.second),
            LayerOptimizer::new(&network.last),
        ];
        Self { network, optimizers }
    }

    /// Takes one step up the gradient.
    pub fn step(&mut self, gradient: &Gradient<POOLED, HIDDEN>, rate: f32) {
        let layers = self.network.layers_mut().into_iter().zip(gradient.sums.layers());
        for (optimizer, (weights, slopes)) in self.optimizers.iter_mut().zip(layers) {
            optimizer.step(weights, slopes, rate);
        }
    }
}
