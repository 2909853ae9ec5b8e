//! What holds whatever the players do.

mod common;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wbw_engine::{Action, Deal, Discard, Game, Lineup, Observer, Stats, Vec2, Vec3, View};

fn number() -> impl Strategy<Value = f64> {
    let awkward = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e308, -1e308, 5e-324, 1e-170, 0.0];
    prop_oneof![3 => -2.0..2.0, 1 => -20.0..20.0, 2 => prop::sample::select(awkward.to_vec())]
}

fn action() -> impl Strategy<Value = Option<Action>> {
    (0..5, number(), number(), number()).prop_map(|(kind, x, y, z)| match kind {
        0 => Some(Action::Wait),
        1 => Some(Action::Move(Vec2::new(x, y))),
        2 | 3 => Some(Action::Hit(Vec3::new(x, y, z))),
        _ => None,
    })
}

fn stats() -> impl Strategy<Value = Stats> {
    let stat = || prop_oneof![9 => 0.01..3.3, 1 => Just(5e-324)];
    (stat(), stat(), stat()).prop_map(|(speed, strength, luck)| Stats::new(speed, strength, luck))
}

#[derive(Default)]
struct Invariants {
    scores: Vec<i64>,
}

impl Observer for Invariants {
    fn frame(&mut self, game: &Game) {
        let balloon = game.balloon();
        assert!(balloon.position.is_finite() && balloon.velocity.is_finite());
        assert!(balloon.height.is_finite() && balloon.height > 0.0);
        self.scores.resize(game.players().len(), 0);
        if let Some(splash) = game.splash() {
            self.scores[splash.victim] -= 4;
            splash.credited.into_iter().for_each(|hitter| self.scores[hitter] += 3);
            assert!((game.splash_odds().sum::<f64>() - 1.0).abs() < 1e-9);
            assert_eq!((balloon.height, balloon.velocity), (30.0, Vec3::ZERO));
        }
        for (player, &score) in game.players().iter().zip(&self.scores) {
            let record = player.record();
            assert!(player.position().is_finite());
            assert_eq!(record.score(), score);
            assert_eq!(3 * i64::from(record.credits) - 4 * i64::from(record.splashes), score);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_state_stays_sound_for_any_actions(
        seed in any::<u64>(),
        players in prop::collection::vec((stats(), prop::collection::vec(action(), 1..12)), 1..9),
    ) {
        let entrants = players.into_iter().map(|(stats, script)| {
            common::scripted(stats, move |view| {
                script[view.step() as usize % script.len()].unwrap_or_else(|| view.chase(0.0))
            })
        });
        let lineup = Lineup::new(entrants).unwrap();
        let outcome = lineup.play(&Deal::shuffled(seed, 0), 200, &mut Invariants::default());
        prop_assert!(outcome.records.iter().all(|record| record.fault.is_none()));
    }

    #[test]
    fn helpers_stay_within_the_stats_for_any_input(
        stats in stats(), x in number(), y in number(), z in number(),
    ) {
        let entrant = common::scripted(stats, move |view: &View<'_>| {
            for point in [Vec2::new(x, y), view.me().position(), view.balloon().position] {
                let moves = [view.move_along(point), view.move_towards(point), view.flee()];
                let more = [view.move_away_from(point), view.approach(point, z), view.chase(z)];
                for action in moves.into_iter().chain(more) {
                    assert_eq!(view.check(action), Ok(()), "{action:?}");
                }
                let hits = [view.hit_towards(point, z), view.hit_away_from(point, z)];
                for action in hits.into_iter().chain([view.hit_along(point.with_z(z))]) {
                    let Action::Hit(force) = action else { panic!("{action:?}") };
                    assert!((force.length() - stats.strength()).abs() < 1e-9, "{action:?}");
                    assert_eq!(view.check(action).is_ok(), view.can_hit());
                }
            }
            view.chase(0.0)
        });
        let outcome = Lineup::new([entrant]).unwrap().play(&Deal::shuffled(1, 0), 20, &mut ());
        prop_assert_eq!(&outcome.records[0].fault, &None);
    }
}

#[test]
fn a_discarded_action_counts_under_its_first_cause() {
    let count = |action: Action, chases: bool| {
        let entrant = common::scripted(Stats::new(5.0, 1.0, 4.0), move |view| {
            if chases && !view.can_hit() { view.chase(0.0) } else { action }
        });
        let outcome = Lineup::new([entrant]).unwrap().play(&Deal::classic(1), 7, &mut ());
        let seen = Discard::ALL.iter().filter(|&&cause| outcome.records[0].discarded(cause) > 0);
        seen.copied().collect::<Vec<_>>()
    };
    assert_eq!(count(Action::Hit(Vec3::UP * f64::NAN), false), [Discard::NotFinite]);
    assert_eq!(count(Action::Hit(Vec3::UP * 9.0), false), [Discard::TooHigh, Discard::OutOfReach]);
    assert_eq!(count(Action::Hit(Vec3::UP * 1e308), true), [Discard::TooStrong]);
    assert_eq!(count(Action::Move(Vec2::X * 1e308), false), [Discard::TooFast]);
    assert_eq!(count(Action::Move(Vec2::X * 5.00009), false), []);
}

#[test]
fn stats_allow_for_rounding_and_nothing_more() {
    assert!(Stats::try_new(1.8, 1.8, 6.4).is_ok() && Stats::try_new(0.3, 7.9, 1.8).is_ok());
    for luck in [4.000001, 0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(Stats::try_new(3.0, 3.0, luck).is_err(), "{luck}");
    }
}
