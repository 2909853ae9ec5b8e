//! A planning bot's private copy of the game.

mod common;

use wbw_engine::{Action, Balloon, Deal, Lineup, Simulation, Situation, Stats, Vec2, Vec3, View};

/// Runs `check` at the second player's turn, well into a game.
fn midgame(check: fn(&View<'_>)) {
    let entrant = common::scripted(Stats::new(3.0, 3.0, 4.0), move |view| {
        if view.step() == 100 && view.me().turn() == 1 {
            check(view);
            panic!("checked");
        }
        if view.can_hit() { Action::Hit(Vec3::ZERO) } else { view.chase(0.0) }
    });
    let outcome = Lineup::new(vec![entrant; 3]).unwrap().play(&Deal::classic(5), 101, &mut ());
    assert_eq!(outcome.records[1].fault.as_ref().unwrap().message, "checked");
}

fn next_drop(copy: &mut Simulation) -> wbw_engine::Splash {
    std::iter::repeat_with(|| copy.step(|_| Action::Wait)).flatten().next().unwrap()
}

#[test]
fn it_starts_at_the_callers_turn_with_zero_scores_and_the_chosen_hitter() {
    midgame(|view| {
        let mut copy = Simulation::new(view, Some(2), 7);
        assert_eq!(format!("{:?}", copy.view()), format!("{view:?}"));
        assert_eq!([0, 1, 2].map(|turn| copy.score(turn)), [0; 3]);
        assert_eq!(next_drop(&mut copy).credited, Some(2));
        assert_eq!((0..3).map(|turn| copy.score(turn)).sum::<i64>(), -1);
        copy.reset(view, None);
        assert_eq!(next_drop(&mut copy).credited, None);
    });
}

#[test]
fn resetting_and_stepping_do_not_allocate() {
    midgame(|view| {
        let mut copy = Simulation::new(view, None, 7);
        let counted = allocation_counter::measure(|| {
            for seed in 0..20 {
                copy.reset(view, Some(0));
                copy.reseed(seed);
                for _ in 0..200 {
                    copy.step(|v| if v.can_hit() { v.hit_along(Vec3::DOWN) } else { v.chase(0.0) });
                }
            }
        });
        assert_eq!(counted.count_total, 0);
    });
}

#[test]
fn the_expected_landing_is_the_average_one() {
    midgame(|view| {
        let mut copy = Simulation::new(view, None, 7);
        let landings = (0..4000).map(|_| {
            copy.reset(view, None);
            next_drop(&mut copy);
            copy.view().balloon().position
        });
        let average = landings.sum::<Vec2>() / 4000.0;
        assert!(average.distance(view.balloon().expected_landing()) < 0.2);
        assert_eq!(view.balloon().expected_path().last().unwrap().height, 0.0);
    });
}

#[test]
fn a_clone_rolls_the_same_dice() {
    midgame(|view| {
        let mut copy = Simulation::new(view, None, 7);
        next_drop(&mut copy);
        let mut clone = copy.clone();
        assert_eq!(next_drop(&mut copy), next_drop(&mut clone));
        assert_eq!(copy.view().balloon(), clone.view().balloon());
    });
}

#[test]
fn the_splash_odds_are_how_often_each_player_is_splashed() {
    let players = [(0.0, 8.0), (1.0, 1.0), (3.0, 4.0), (-3.0, 4.0), (6.0, 2.0), (30.0, 5.0)];
    let falling = Situation::new(Balloon::new(Vec2::ZERO, 0.1, Vec3::ZERO));
    let here = players.into_iter().fold(falling, |so_far, (x, luck)| {
        so_far.player("", Stats::new(1.0, 1.0, luck), Vec2::X * x)
    });
    let game = here.start().unwrap();
    let mut copy = Simulation::new(&game.view(), None, 7);
    let mut excess = [0.0; 6];
    for _ in 0..40_000 {
        copy.reset(&game.view(), None);
        excess[next_drop(&mut copy).victim] += 1.0;
        let odds =
            [0, 1, 2, 3, 4, 5].map(|turn| copy.splash_odds(turn, copy.view().balloon().position));
        assert!((odds.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        excess.iter_mut().zip(odds).for_each(|(excess, odds)| *excess -= odds);
    }
    assert!(excess.iter().all(|excess| (excess / 40_000.0).abs() < 0.01), "{excess:?}");
}

#[test]
fn a_rival_who_is_said_to_have_hit_shares_the_credit() {
    let stats = Stats::new(3.0, 3.0, 4.0);
    let here = Situation::new(Balloon::new(Vec2::ZERO, 5.0, Vec3::ZERO));
    let here =
        ["Rival", "Me", "Late"].iter().fold(here, |it, name| it.player(*name, stats, Vec2::X));
    let game = here.turn(1).start().unwrap();
    let mut copy = Simulation::new(&game.view(), None, 7);
    let mut credits = |hitters: &[usize]| {
        let is_mine = |_: &u32| {
            copy.reset(&game.view(), None);
            copy.assume_hits(hitters.iter().copied());
            copy.play(Action::Hit(Vec3::ZERO));
            next_drop(&mut copy).credited == Some(1)
        };
        (0..2000).filter(is_mine).count()
    };
    assert_eq!(credits(&[2, 999]), 2000);
    assert!((920..1080).contains(&credits(&[0, 0, 2])));
}
