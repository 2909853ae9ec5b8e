//! Generations of candidates, each rated on new games.

use super::super::rounds::Stage;
use super::super::trial::Trial;
use super::space::Space;
use crate::entrants::Member;
use crate::model::{Error, ErrorKind, Result};
use crate::statistics::Strategy;

/// The search plays games numbered from here, which no run reaches. The final test starts at 0.
const FIRST_GAME: u64 = 1 << 32;

/// Spends at most `budget` games in each field, and returns the winner and all the games spent.
/// If it is stopped, the winner is the best so far.
pub fn search(space: &Space, trial: &Trial<'_>, budget: u64, most: u64) -> Result<(Member, u64)> {
    let mut strategy = Strategy::new(space.start(), trial.settings.seed);
    let population = strategy.population() as u64;
    // A larger budget buys both more generations and a quieter score for each candidate.
    let generations = (budget.isqrt() / 6).min(budget / population).max(1);
    let games = (budget / population / generations).max(1);
    let (spent, mut centres, mut news) =
        (population * games * trial.field_count(), Vec::new(), String::new());
    for generation in 0..generations {
        let candidates =
            strategy.ask().iter().map(|it| space.bot(it)).collect::<Result<Vec<_>>>()?;
        // All candidates play the same games, and each generation new ones.
        let first = FIRST_GAME + generation * games;
        let stage = Stage { before: generation * spent, most, name: &news };
        let rated = match trial.rate(&candidates, first..first + games, stage) {
            Err(error) if error.kind() == ErrorKind::Stopped => None,
            rated => rated?,
        };
        let Some((ratings, average)) = rated else { break };
        strategy.tell(&ratings, |centre| space.confine(centre));
        centres.push(strategy.centre().to_vec());
        news = format!("(candidates average {average:.2})");
    }
    if centres.is_empty() {
        return Err(Error::stopped());
    }
    // The best candidate ever seen is mostly the luckiest. The late centres' average is not.
    let late = &centres[centres.len() * 4 / 5..];
    let average = |axis| late.iter().map(|centre| centre[axis]).sum::<f64>() / late.len() as f64;
    let winner: Vec<f64> = (0..strategy.centre().len()).map(average).collect();
    Ok((space.bot(&winner)?, centres.len() as u64 * spent))
}
