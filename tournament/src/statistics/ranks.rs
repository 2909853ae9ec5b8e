//! Which bots the games tell apart.

use super::pair::Pair;
use super::{ALPHA, tables};
use crate::model::{RankBy, Totals};

/// Which of these tests pass, by Holm's method: the chance that any one does so wrongly is at most
/// `alpha`.
pub fn separated(p_values: &[f64], alpha: f64) -> Vec<bool> {
    let mut tests: Vec<_> = p_values.iter().zip(0..).collect();
    tests.sort_by(|a, b| a.0.total_cmp(b.0));
    let mut real = vec![false; tests.len()];
    for (passed, &(&p_value, pair)) in tests.iter().enumerate() {
        if p_value > alpha / (tests.len() - passed) as f64 {
            break;
        }
        real[pair] = true;
    }
    real
}

/// The best and the worst rank that each bot may have, from 1. Those that are `placed_last` come
/// after the others in any case.
pub fn rank_ranges(totals: &Totals, figure: RankBy, placed_last: &[bool]) -> Vec<[usize; 2]> {
    let bots = totals.bots.len();
    let pairs = (0..bots).flat_map(|a| (0..a).map(move |b| (a, b)));
    let pairs: Vec<_> = pairs.map(|(a, b)| (a, b, Pair::of(totals, figure, a, b))).collect();
    let p_values: Vec<_> = pairs.iter().map(|(.., pair)| pair.p_value()).collect();
    let alpha = if tables::are_sampled(totals) { tables::HALF_ALPHA } else { ALPHA };
    let mut ranks = vec![[1, bots]; bots];
    for ((a, b, pair), is_separated) in pairs.into_iter().zip(separated(&p_values, alpha)) {
        let is_first_ahead = match placed_last[a] == placed_last[b] {
            false => placed_last[b],
            true if is_separated => pair.is_first_ahead(),
            true => continue,
        };
        let (better, worse) = if is_first_ahead { (a, b) } else { (b, a) };
        ranks[worse][0] += 1;
        ranks[better][1] -= 1;
    }
    ranks
}

#[cfg(test)]
mod tests {
    use wbw_engine::{Deal, Lineup, Rng};

    use super::super::Sample;
    use super::*;
    use crate::model::Finished;

    fn lineup<'a>(names: impl Iterator<Item = &'a str>) -> Lineup {
        let roster = wbw_players::roster();
        let entrant = |name| roster.named(name).next().unwrap().configure(&[]).unwrap().entrant();
        Lineup::new(names.map(entrant)).unwrap()
    }

    /// So short that wins are often shared.
    fn short_games(names: &[&str], table: Option<usize>, seed: u64, games: u64) -> Vec<Finished> {
        let mut rng = Rng::new(seed);
        let play = |game| {
            let mut seated: Vec<usize> = (0..names.len()).collect();
            while seated.len() > table.unwrap_or(names.len()) {
                seated.remove((rng.unit() * seated.len() as f64) as usize);
            }
            let lineup = lineup(seated.iter().map(|&bot| names[bot]));
            let outcome = lineup.play(&Deal::shuffled(seed, game), 30, &mut ());
            Finished {
                number: game,
                game,
                seated: table.map(|_| seated),
                outcome,
                log: None,
                strayed_from_log: false,
            }
        };
        (0..games).map(play).collect()
    }

    fn play_short_games(names: &[&str], table: Option<usize>, seed: u64, games: u64) -> Totals {
        let mut totals = Totals::new(names.len(), table);
        short_games(names, table, seed, games).iter().for_each(|game| totals.add(game));
        totals
    }

    fn play(names: &[&str], seed: u64, games: u64) -> Totals {
        let lineup = lineup(names.iter().copied());
        let mut totals = Totals::new(names.len(), None);
        for game in 0..games {
            let outcome = lineup.play(&Deal::shuffled(seed, game), 500, &mut ());
            totals.add(&Finished {
                number: game,
                game,
                seated: None,
                outcome,
                log: None,
                strayed_from_log: false,
            });
        }
        totals
    }

    #[test]
    fn four_copies_are_wrongly_separated_in_at_most_35_of_400_seeds() {
        let mut all = Totals::new(4, None);
        let wrong = (0..400).filter(|&seed| {
            let totals = play(&["Repeller"; 4], seed, 100);
            all.merge(&totals);
            rank_ranges(&totals, RankBy::Mean, &[false; 6]) != [[1, 4]; 4]
        });
        let wrong = wrong.count();
        println!("wrongly separated in {wrong} of 400 seeds");
        assert!(wrong <= 35);
        assert_eq!(
            rank_ranges(&all, RankBy::Mean, &[false; 6]),
            [[1, 4]; 4],
            "over all 40,000 games"
        );
    }

    #[test]
    fn copies_are_seldom_separated_by_their_wins_though_many_are_shared() {
        for table in [None, Some(3)] {
            let wrong = (0..400).filter(|&seed| {
                let totals = play_short_games(&["Repeller"; 6], table, seed, 200);
                rank_ranges(&totals, RankBy::Wins, &[false; 6]) != [[1, 6]; 6]
            });
            let wrong = wrong.count();
            println!("at tables of {table:?}: wrongly separated in {wrong} of 400 seeds");
            assert!(wrong <= 30);
        }
    }

    #[test]
    fn sums_that_an_older_run_lacks_never_make_a_difference_look_surer() {
        let names = ["Shepherd", "Weakling", "KeepAway", "Repeller"];
        for table in [None, Some(3)] {
            let whole = play_short_games(&names, table, 1, 1000);
            let mut old = whole.clone();
            for bot in &mut old.bots {
                bot.win_products.fill(0);
                bot.wins_without.fill(0);
            }
            let [exact, bound] =
                [&whole, &old].map(|it| Pair::of(it, RankBy::Wins, 2, 0).p_value());
            assert!(exact < bound && bound < ALPHA, "{exact} {bound}");
        }
    }

    #[test]
    fn the_test_of_wins_is_that_of_the_differences_game_by_game() {
        let mut totals = Totals::new(3, None);
        let mut differences = Sample::default();
        for game in short_games(&["Shepherd", "KeepAway", "Weakling"], None, 1, 200) {
            let (top, winners) = game.top();
            let share = |bot: usize| i64::from(game.scores()[bot] == top) * 6 / winners as i64;
            differences.add(share(1) - share(0));
            totals.add(&game);
        }
        let found = Pair::of(&totals, RankBy::Wins, 1, 0).p_value();
        assert!(found < 1.0 && (found / differences.p_value() - 1.0).abs() < 1e-9, "{found}");
    }

    #[test]
    fn each_test_that_passes_makes_the_next_easier() {
        // Bonferroni's method would hold all three to 0.0167, and pass only the smallest.
        assert_eq!(separated(&[0.04, 0.01, 0.02], 0.05), [true; 3]);
        // After one fails, none passes, though 0.04 is under the last level.
        assert_eq!(separated(&[0.04, 0.01, 0.03], 0.05), [false, true, false]);
    }

    #[test]
    fn only_bots_that_differ_are_separated() {
        let totals = play(&["KeepAway", "Shepherd", "KeepAway"], 1, 300);
        assert_eq!(rank_ranges(&totals, RankBy::Mean, &[false; 6]), [[2, 3], [1, 1], [2, 3]]);
        let placed_last = [false, true, false];
        assert_eq!(rank_ranges(&totals, RankBy::Mean, &placed_last), [[1, 2], [3, 3], [1, 2]]);
    }
}
