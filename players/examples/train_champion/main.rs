//! Trains the Champion's network by proximal policy optimisation. `docs/bots.md` has the commands.
//!
//! Arguments: the file of weights to write, and the number of rounds. With two more, the stats as
//! `SPEED/STRENGTH/LUCK` and the noise to start from, it goes on from the weights in the file.

extern crate wbw_engine as wbw;

mod fields;
mod learning;
#[path = "../../src/bots/champion/network.rs"]
mod network;
mod practice;
#[path = "../../src/bots/champion/senses.rs"]
mod senses;

use std::error::Error;
use std::{env, fs};

use learning::Learner;
use practice::Policy;
use wbw::{Rng, Stats};

const USAGE: &str = "give FILE ROUNDS, or FILE ROUNDS SPEED/STRENGTH/LUCK NOISE";
const GAMES_PER_ROUND: u64 = 128;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [path, rounds, rest @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let rounds: u64 = rounds.parse()?;
    let mut rng = Rng::new(rounds);
    let (weights, stats, first_noise) = match rest {
        [] => (learning::first_weights(&mut rng), None, 0.4),
        [stats, noise] => {
            let numbers = fs::read_to_string(path)?;
            let weights = numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
            (weights, Some(parse_stats(stats)?), noise.parse()?)
        }
        _ => return Err(USAGE.into()),
    };
    // Finer exploring calls for finer steps.
    let first_rate = (first_noise / 200.0_f32).min(1.5e-3);
    let mut learner = Learner::new(weights);
    for round in 0..rounds {
        let left = 1.0 - round as f32 / rounds as f32;
        let policy =
            Policy { weights: learner.weights.clone(), noise: first_noise * (0.4 + 0.6 * left) };
        let games = round * GAMES_PER_ROUND..(round + 1) * GAMES_PER_ROUND;
        let (lessons, score) = practice::play(&policy, games, stats);
        learner.study(&lessons, policy.noise, first_rate * left, &mut rng);
        if round % 50 == 0 || round + 1 == rounds {
            println!("round {round}: {score:.1} beside the seven");
            let line = |row: &[f32]| {
                row.iter().map(|it| format!("{it:.4}")).collect::<Vec<_>>().join(" ") + "\n"
            };
            fs::write(path, learner.weights.chunks(8).map(line).collect::<String>())?;
        }
    }
    Ok(())
}

fn parse_stats(text: &str) -> Result<Stats, Box<dyn Error>> {
    match text.split('/').map(str::parse).collect::<Result<Vec<f64>, _>>()?[..] {
        [speed, strength, luck] => Ok(Stats::try_new(speed, strength, luck)?),
        _ => Err(USAGE.into()),
    }
}

/// Does the work for each half on a thread of its own. The halves are fixed, so that the result
/// does not depend on the machine's cores.
fn in_halves<T: Send>(work: impl Fn(usize) -> T + Sync) -> [T; 2] {
    std::thread::scope(|scope| {
        let second = scope.spawn(|| work(1));
        [work(0), second.join().expect("the other half did not panic")]
    })
}

/// Close enough to a standard normal number, and quick.
fn normal(rng: &mut Rng) -> f32 {
    (((0..4).map(|_| rng.unit()).sum::<f64>() - 2.0) * 3f64.sqrt()) as f32
}
