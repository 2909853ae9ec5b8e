//! Where a network's weights start from, and their files.

use std::path::Path;
use std::{fs, io};

use wbw::Rng;

use crate::network::{InputCounts, Network, OUTPUTS, Policy};
use crate::random::normal;
use crate::{extended_features, features};

impl<const POOLED: usize, const HIDDEN: usize> Network<POOLED, HIDDEN> {
    pub fn random(counts: InputCounts, rng: &mut Rng) -> Self {
        Self {
            rival: random_layer(counts.rival, 0.1, rng),
            first: random_layer(POOLED + counts.own, 0.1, rng),
            second: random_layer(HIDDEN, 0.14, rng),
            last: random_layer(HIDDEN, 0.01, rng),
        }
    }

    pub fn layers(&self) -> [&[f32]; 4] {
        [
            self.rival.as_flattened(),
            self.first.as_flattened(),
            self.second.as_flattened(),
            self.last.as_flattened(),
        ]
    }

    pub fn layers_mut(&mut self) -> [&mut [f32]; 4] {
        [
            self.rival.as_flattened_mut(),
            self.first.as_flattened_mut(),
            self.second.as_flattened_mut(),
            self.last.as_flattened_mut(),
        ]
    }

    /// The network in a file, or `None` if there is no such file.
    pub fn load(path: &Path, counts: InputCounts) -> Result<Option<Self>, String> {
        let problem = match fs::read_to_string(path).map(|text| Self::parse(&text, counts)) {
            Ok(Some(network)) => return Ok(Some(network)),
            Ok(None) => "it does not hold this bot's weights, so name another file".to_owned(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => error.to_string(),
        };
        Err(format!("cannot go on from {}: {problem}", path.display()))
    }

    pub fn save(&self, path: &Path) -> Result<(), String> {
        let line = |row: &[f32]| {
            row.iter().map(|weight| format!("{weight:.4}")).collect::<Vec<_>>().join(" ") + "\n"
        };
        let text: String = self.layers().concat().chunks(8).map(line).collect();
        fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}

fn random_layer<const OUT: usize>(inputs: usize, scale: f32, rng: &mut Rng) -> Vec<[f32; OUT]> {
    (0..=inputs).map(|_| std::array::from_fn(|_| scale * normal(rng))).collect()
}

/// Small random weights, with biases that play roughly as Shepherd does.
pub fn untrained(rng: &mut Rng) -> Policy {
    let mut policy = Policy::random(features::COUNTS, rng);
    let biases: [f32; OUTPUTS] = [-0.7, 0.0, -1.0, 0.0, -0.2, 2.0, 0.0, 0.0];
    policy.last.pop();
    policy.last.push(biases);
    policy
}

pub fn champion() -> Policy {
    let text = include_str!("../../src/bots/champion/weights.txt");
    Policy::parse(text, features::COUNTS).expect("the trainer wrote the weights")
}

/// The Champion, with weights of 0 for Veteran's further inputs.
pub fn extended_champion() -> Policy {
    let mut policy = champion();
    add_inputs(&mut policy.rival, extended_features::COUNTS.rival - features::COUNTS.rival);
    add_inputs(&mut policy.first, extended_features::COUNTS.own - features::COUNTS.own);
    policy
}

fn add_inputs<const OUT: usize>(layer: &mut Vec<[f32; OUT]>, count: usize) {
    let biases = layer.len() - 1;
    layer.splice(biases..biases, vec![[0.0; OUT]; count]);
}
