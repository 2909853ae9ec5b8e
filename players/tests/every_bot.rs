//! The tests that every registered bot gets, and the scores that the stand-ins should have.

use wbw_engine::{Bot, Deal, Discard, Entrant, Lineup};
use wbw_players::{CONTEST, EXAMPLES, roster};

fn entrant(name: &str) -> Entrant {
    roster().named(name).next().unwrap().configure(&[]).unwrap().entrant()
}

/// The bot alone, against itself, and among the seven.
fn fields(bot: &Bot, overrides: &[(&str, f64)]) -> [Lineup; 3] {
    let me = || bot.configure(overrides).unwrap().entrant();
    let among_seven = [me()].into_iter().chain(CONTEST.map(entrant)).collect();
    [vec![me()], vec![me(), me()], among_seven].map(|field| Lineup::new(field).unwrap())
}

#[test]
fn names_are_distinct_and_safe() {
    for bot in roster().bots() {
        assert_eq!(roster().named(bot.name()).count(), 1, "{}", bot.name());
        assert!(bot.name().chars().all(|c| c.is_alphanumeric() || "_-".contains(c)));
    }
}

#[test]
fn the_same_seed_gives_the_same_play() {
    for bot in roster().bots() {
        for lineup in fields(bot, &[]) {
            let play = || lineup.play(&Deal::shuffled(3, 4), 500, &mut ());
            assert_eq!(play(), play(), "{}", bot.name());
        }
    }
}

#[test]
fn actions_are_finite_and_follow_overridden_stats() {
    let feeble = [("speed", 0.5), ("strength", 0.005), ("luck", 9.0)];
    for bot in roster().bots() {
        for lineup in fields(bot, &[]).into_iter().chain(fields(bot, &feeble)) {
            let record = &lineup.play(&Deal::shuffled(5, 6), 500, &mut ()).records[0];
            assert_eq!(record.fault, None, "{}", bot.name());
            assert_eq!(record.discarded(Discard::NotFinite), 0, "{}", bot.name());
            let beyond_stats =
                record.discarded(Discard::TooFast) + record.discarded(Discard::TooStrong);
            assert!(beyond_stats == 0 || EXAMPLES.contains(&bot.name()), "{}", bot.name());
        }
    }
}

#[test]
fn parameters_work_at_both_ends_of_their_range() {
    for bot in roster().bots() {
        for param in bot.configure(&[]).unwrap().params() {
            for value in [*param.range.start(), *param.range.end()] {
                let [.., lineup] = fields(bot, &[(&param.name, value)]);
                let record = &lineup.play(&Deal::shuffled(7, 8), 200, &mut ()).records[0];
                let problems = (&record.fault, record.discarded(Discard::NotFinite));
                assert_eq!(problems, (&None, 0), "{}:{}={value}", bot.name(), param.name);
            }
        }
    }
}

fn means(names: &[&str], games: u64) -> Vec<f64> {
    means_of(names.iter().copied().map(entrant).collect(), games)
}

fn means_of(entrants: Vec<Entrant>, games: u64) -> Vec<f64> {
    let mut means = vec![0.0; entrants.len()];
    let lineup = Lineup::new(entrants).unwrap();
    for game in 0..games {
        let outcome = lineup.play(&Deal::shuffled(2015, game), 1000, &mut ());
        for (mean, record) in means.iter_mut().zip(&outcome.records) {
            *mean += record.score() as f64 / games as f64;
        }
    }
    means
}

fn mean_beside_the_seven(name: &str, games: u64) -> f64 {
    means(&[&[name], &CONTEST[..]].concat(), games)[0]
}

#[track_caller]
fn assert_leads(name: &str, rivals: impl IntoIterator<Item = Entrant>, games: u64) {
    let means = means_of([entrant(name)].into_iter().chain(rivals).collect(), games);
    assert!(means[1..].iter().all(|&other| other < means[0]), "{means:?}");
}

#[test]
fn the_seven_score_as_on_the_original_controller() {
    let expected = [16.5, 7.5, -0.6, -4.5, -43.9, -50.1, -58.3];
    let means = means(&CONTEST, 20_000);
    assert!(means.iter().zip(expected).all(|(mean, it)| (mean - it).abs() < 1.5), "{means:?}");
}

#[test]
fn shepherd_scores_as_on_the_original_controller() {
    let mean = mean_beside_the_seven("Shepherd", 20_000);
    assert!((mean - 89.7).abs() < 1.5, "{mean}");
}

#[test]
fn the_champion_averages_100_beside_the_seven() {
    let mean = mean_beside_the_seven("Champion", 1000);
    assert!(mean >= 100.0, "{mean}");
}

#[test]
fn the_champion_leads_fields_with_bots_that_it_never_practised_against() {
    let bot = |name: &str, overrides: &[(&str, f64)]| {
        roster().named(name).next().unwrap().configure(overrides).unwrap().entrant()
    };
    let shepherd = || {
        bot(
            "Shepherd",
            &[("speed", 4.0), ("strength", 1.5), ("luck", 4.5), ("push", 8.0), ("dip", 6.0)],
        )
    };
    let quick = bot("Weakling", &[("speed", 4.0), ("luck", 5.99), ("gap", 1.0)]);
    let fields = [
        vec![
            shepherd(),
            entrant("Player1"),
            entrant("Player2"),
            entrant("Repeller"),
            entrant("KeepAway"),
        ],
        [shepherd(), quick].into_iter().chain(CONTEST.map(entrant)).collect(),
    ];
    for field in fields {
        assert_leads("Champion", field, 300);
    }
}

#[test]
fn veteran_averages_115_beside_the_seven() {
    let mean = mean_beside_the_seven("Veteran", 500);
    assert!(mean >= 115.0, "{mean}");
}

#[test]
fn veteran_leads_among_champions() {
    let fields = [
        vec!["Champion"],
        vec!["Champion", "Champion", "Champion", "Hydrophobe"],
        vec!["Champion"; 7],
        [&["Champion", "Shepherd"], &CONTEST[..]].concat(),
    ];
    for field in fields {
        assert_leads("Veteran", field.into_iter().map(entrant), 200);
    }
}
