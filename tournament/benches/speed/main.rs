//! `cargo bench`: the figures of `docs/performance.md`. Name parts to run only those, as in
//! `cargo bench -- games`. Each part asserts its games' results.

mod command;
mod games;
mod programs;

use std::hint::black_box;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let parts: [(&str, fn()); 4] = [
        ("games", games::measure),
        ("command", command::measure),
        ("growth", command::measure_growth),
        ("programs", programs::measure),
    ];
    println!("One yardstick: {:.1} µs\n", 1e6 * median((0..200).map(|_| yardstick())));
    println!("{:<66}{:>9}  Target", "", "Measured");
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            part();
        }
    }
}

fn report(what: &str, measured: f64, target: &str) {
    println!("{what:<66}{measured:>9.2}  {target}");
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The seconds that drawing 7,000 `f64` takes just now.
#[inline(never)]
fn yardstick() -> f64 {
    const REPEATS: u32 = 100;
    let mut rng = ChaCha8Rng::seed_from_u64(black_box(1));
    let draw = || black_box((0..7000).map(|_| rng.random::<f64>()).sum::<f64>());
    seconds(|| std::iter::repeat_with(draw).take(REPEATS as usize).for_each(drop))
        / f64::from(REPEATS)
}

/// The median time of some work, with the yardstick taken just before and after each round.
fn in_yardsticks(rounds: u64, mut seconds_of: impl FnMut(u64) -> f64) -> f64 {
    median((0..rounds).map(|round| {
        let (before, work, after) = (yardstick(), seconds_of(round), yardstick());
        2.0 * work / (before + after)
    }))
}
