//! Games that the caller drives: stepped, paused, or started from a situation.

mod common;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wbw_engine::{
    Action, Balloon, Deal, Entrant, Fault, FaultCause, Game, Lineup, Observer, Situation,
    SituationError, Stats, SteppedGame, Vec2, Vec3, View,
};

const STATS: Stats = Stats::new(3.0, 3.0, 4.0);

/// Moves, hits, waits and is discarded.
fn mixed(view: &View<'_>) -> Action {
    match (view.step() as usize + view.me().turn()) % 9 {
        0 => Action::Wait,
        1 => Action::Hit(Vec3::UP),
        _ if view.can_hit() => view.hit_towards(view.nearest().position(), -0.5),
        _ => view.chase(1.0),
    }
}

/// Debug prints a float in full, so equal texts are equal bits.
fn state(game: &Game) -> String {
    let odds: Vec<_> = game.splash_odds().collect();
    format!("{:?}", (game.players(), game.balloon(), game.splash(), game.last_hitter(), odds))
}

#[derive(Debug, Default, PartialEq)]
struct Diary(Vec<String>);

impl Observer for Diary {
    fn frame(&mut self, game: &Game) {
        self.0.push(state(game));
    }

    fn turn(&mut self, entrant: usize, view: &View<'_>) {
        self.0.push(format!("{entrant} {view:?}"));
    }

    fn fault(&mut self, entrant: usize, fault: &mut Fault) {
        self.0.push(format!("{entrant} {fault:?}"));
    }
}

fn deal() -> impl Strategy<Value = Deal> {
    prop_oneof![
        any::<(u64, u64)>().prop_map(|(seed, game)| Deal::shuffled(seed, game)),
        any::<u64>().prop_map(Deal::classic),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_stepped_game_has_the_bits_of_a_played_one(deal in deal(), players in 1..9usize, steps in 0..80u32) {
        let lineup = Lineup::new(vec![common::scripted(STATS, mixed); players]).unwrap();
        let mut played = Diary::default();
        let mut stepped = Diary::default();
        let outcome = lineup.play(&deal, steps, &mut played);
        let mut game = SteppedGame::new(&lineup, &deal, steps);
        stepped.frame(game.game());
        while !game.is_over() {
            stepped.turn(game.entrant(), &game.view());
            let splash = game.play(mixed(&game.view()));
            prop_assert_eq!(splash, game.game().splash().filter(|_| game.turn() == 0));
            if game.turn() == 0 {
                stepped.frame(game.game());
            }
        }
        game.play(Action::Wait);
        prop_assert_eq!((game.outcome(), stepped), (outcome, played));
    }

    #[test]
    fn a_driven_entrant_plays_and_faults_as_a_seated_one_does(
        deal in deal(),
        plans in prop::collection::vec((any::<bool>(), 0..60u32), 1..7),
    ) {
        let seated = |last_step| common::scripted(STATS, move |view| {
            if view.step() == last_step { std::panic::resume_unwind(Box::new("oh")) } else { mixed(view) }
        });
        let mut played = Diary::default();
        let mut driven = Diary::default();
        let outcome = Lineup::new(plans.iter().map(|plan| seated(plan.1))).unwrap().play(&deal, 40, &mut played);
        let entrants = plans.iter().map(|&(is_driven, last_step)| {
            if is_driven { Entrant::driven("Scripted", STATS) } else { seated(last_step) }
        });
        let observer = &mut (&mut (), &mut driven as &mut dyn Observer);
        let mut running = Lineup::new(entrants).unwrap().start(&deal, 40, observer);
        while let Some(entrant) = running.advance(observer) {
            if running.view().step() == plans[entrant].1 {
                running.fault(entrant, Fault::new(FaultCause::Panic, "oh"), observer);
                running.play(Action::Wait, observer);
            } else {
                running.play(mixed(&running.view()), observer);
            }
        }
        prop_assert_eq!(running.finish(observer), outcome);
        prop_assert_eq!(driven, played);
    }
}

fn pair() -> Lineup {
    Lineup::new(["A", "B"].map(|name| Entrant::driven(name, STATS))).unwrap()
}

#[test]
fn a_fault_may_come_before_the_first_turn_or_after_the_last() {
    let mut running = pair().start(&Deal::shuffled(1, 0), 5, &mut ());
    running.fault(0, Fault::new(FaultCause::Crash, "early"), &mut ());
    while let Some(entrant) = running.advance(&mut ()) {
        assert_eq!(entrant, 1);
        running.play(Action::Move(Vec2::X), &mut ());
    }
    (0..2)
        .for_each(|entrant| running.fault(entrant, Fault::new(FaultCause::Crash, "late"), &mut ()));
    let records = running.finish(&mut ()).records.into_iter();
    let seen: Vec<_> = records.map(|it| it.fault.map(|f| (it.waits, f.step, f.message))).collect();
    assert_eq!(seen, [Some((5, 0, "early".into())), Some((0, 5, "late".into()))]);
    assert_eq!(pair().play(&Deal::classic(1), 5, &mut ()).records[1].waits, 5);
}

#[test]
fn a_clone_has_the_same_dice_and_a_life_of_its_own() {
    fn shareable(_: &(impl Send + Sync + std::fmt::Debug)) {}
    let finish = |mut game: SteppedGame, first: Action| {
        game.play(first);
        while !game.is_over() {
            game.play(mixed(&game.view()));
        }
        state(game.game())
    };
    let mut game = SteppedGame::new(&pair(), &Deal::shuffled(1, 0), 200);
    (0..101).for_each(|_| _ = game.play(mixed(&game.view())));
    shareable(&game);
    let same = finish(game.clone(), Action::Wait);
    let other = finish(game.clone(), game.view().flee());
    assert_ne!(same, other);
    assert_eq!(same, finish(game, Action::Wait));
}

fn situation(height: f64) -> Situation {
    Situation::new(Balloon::new(Vec2::X, height, Vec3::DOWN)).player("Near", STATS, Vec2::X).player(
        "Far",
        STATS,
        Vec2::X * 1e9,
    )
}

#[test]
fn a_game_goes_on_from_a_situation() {
    let mut game = situation(0.5).turn(1).step(6).steps(7).last_hitter(Some(1)).start().unwrap();
    assert_eq!((game.view().me().name(), game.view().step()), ("Far", 6));
    assert!(game.play(Action::Wait).is_some() && game.is_over());
    assert_eq!(game.outcome().records.iter().map(|it| it.score()).collect::<Vec<_>>(), [-4, 3]);
}

#[test]
fn an_impossible_situation_is_refused() {
    let refusal = |situation: Situation| situation.start().unwrap_err();
    for height in [0.0, f64::NAN, 1e200] {
        assert_eq!(refusal(situation(height)), SituationError::Balloon);
    }
    let lost = situation(1.0).player("Lost", STATS, Vec2::X * f64::NAN);
    assert_eq!(refusal(lost), SituationError::Position("Lost".into()));
    assert_eq!(refusal(situation(1.0).turn(2)), SituationError::NoSuchPlayer(2));
    assert_eq!(refusal(situation(1.0).last_hitter(Some(3))), SituationError::NoSuchPlayer(3));
    assert_eq!(refusal(situation(1.0).step(1001)), SituationError::PastTheEnd(1001));
    let empty = Situation::new(Balloon::new(Vec2::X, 1.0, Vec3::ZERO));
    assert!(matches!(refusal(empty), SituationError::Players(_)));
}
