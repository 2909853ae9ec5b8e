//! The search for a bot's best stats and parameters.

mod space;
mod strategy;

use indicatif::ProgressBar;
pub use space::Space;
use strategy::Strategy;
use wbw_engine::Deal;

use crate::failure::Result;
use crate::field::{Field, Member};
use crate::paired::Trial;
use crate::schedule::Scheduler;

/// The search plays games numbered from here, which no run reaches. The final test starts at 0.
const FIRST_GAME: u64 = 1 << 32;

/// Spends at most `budget` games, and returns the winner and the games spent.
pub fn search(
    space: &Space,
    trial: &Trial,
    scheduler: &Scheduler,
    budget: u64,
    bar: &ProgressBar,
) -> Result<(Member, u64)> {
    let mut strategy = Strategy::new(space.start(), trial.seed);
    let population = strategy.population() as u64;
    // A larger budget buys both more generations and a quieter score for each candidate.
    let generations = (budget.isqrt() / 6).min(budget / population).max(1);
    let games = budget / population / generations;
    let (seed, steps, mut late_centres) = (trial.seed, trial.steps, Vec::new());
    for generation in 0..generations {
        let candidates = strategy.ask();
        let field = |point: &Vec<f64>| Field::with_first(&space.bot(point)?, &trial.against);
        let fields = candidates.iter().map(field).collect::<Result<Vec<_>>>()?;
        let mut sums = vec![0; fields.len()];
        // All candidates play the same games, and each generation new ones.
        let first = FIRST_GAME + generation * games;
        scheduler.for_each(
            0..population * games,
            move |number, referee| {
                let deal = Deal::shuffled(seed, first + number % games);
                let outcome =
                    referee.play(&fields[(number / games) as usize], &deal, steps, &mut ());
                Ok(outcome.records[0].score())
            },
            |number, score| {
                sums[(number / games) as usize] += score;
                Ok(())
            },
        )?;
        strategy.tell(&sums, |centre| space.confine(centre));
        if generation >= generations * 4 / 5 {
            late_centres.push(strategy.centre().to_vec());
        }
        bar.inc(population * games);
        let mean = sums.iter().sum::<i64>() as f64 / (population * games) as f64;
        bar.set_message(format!("(candidates average {mean:.1})"));
    }
    // The best candidate ever seen is mostly the luckiest. The late centres' average is not.
    let average = |axis| {
        late_centres.iter().map(|centre| centre[axis]).sum::<f64>() / late_centres.len() as f64
    };
    let winner: Vec<f64> = (0..strategy.centre().len()).map(average).collect();
    Ok((space.bot(&winner)?, generations * population * games))
}
