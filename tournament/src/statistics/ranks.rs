//! Which bots the games tell apart.

use super::{ALPHA, Sample};
use crate::tally::Totals;

/// Which of these paired differences are real, by Holm's method: the chance that any one is
/// wrongly called so is at most 5%.
pub fn separated(differences: &[Sample]) -> Vec<bool> {
    let mut tests: Vec<_> = differences.iter().map(|it| it.p_value()).zip(0..).collect();
    tests.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut real = vec![false; tests.len()];
    for (passed, &(p_value, pair)) in tests.iter().enumerate() {
        if p_value > ALPHA / (tests.len() - passed) as f64 {
            break;
        }
        real[pair] = true;
    }
    real
}

/// The best and the worst rank that each bot may have, from 1.
pub fn rank_ranges(totals: &Totals) -> Vec<[usize; 2]> {
    let bots = totals.bots.len();
    let pairs: Vec<_> = (0..bots).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let differences: Vec<_> =
        pairs.iter().map(|&(a, b)| Sample::of_differences(totals, a, b)).collect();
    let mut ranks = vec![[1, bots]; bots];
    for ((a, b), _) in pairs.into_iter().zip(separated(&differences)).filter(|pair| pair.1) {
        let (better, worse) = if totals.bots[a].sum > totals.bots[b].sum { (a, b) } else { (b, a) };
        ranks[worse][0] += 1;
        ranks[better][1] -= 1;
    }
    ranks
}

#[cfg(test)]
mod tests {
    use wbw_engine::{Deal, Lineup};

    use super::*;

    fn play(names: &[&str], seed: u64, games: u64) -> Totals {
        let roster = wbw_players::roster();
        let entrant = |name| roster.named(name).next().unwrap().configure(&[]).unwrap().entrant();
        let lineup = Lineup::new(names.iter().copied().map(entrant)).unwrap();
        let mut totals = Totals::new(names.len());
        for game in 0..games {
            totals.add(game, &lineup.play(&Deal::shuffled(seed, game), 500, &mut ()));
        }
        totals
    }

    #[test]
    fn four_copies_are_wrongly_separated_in_at_most_35_of_400_seeds() {
        let mut all = Totals::new(4);
        let wrong = (0..400).filter(|&seed| {
            let totals = play(&["Repeller"; 4], seed, 100);
            all.merge(&totals);
            rank_ranges(&totals) != [[1, 4]; 4]
        });
        let wrong = wrong.count();
        println!("wrongly separated in {wrong} of 400 seeds");
        assert!(wrong <= 35);
        assert_eq!(rank_ranges(&all), [[1, 4]; 4], "over all 40,000 games");
    }

    #[test]
    fn only_bots_that_differ_are_separated() {
        let totals = play(&["KeepAway", "Shepherd", "KeepAway"], 1, 300);
        assert_eq!(rank_ranges(&totals), [[2, 3], [1, 1], [2, 3]]);
    }
}
