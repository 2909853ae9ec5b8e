//! Moves that are played in `PausedTurns` give the game that a match gives alone.

use wbw_engine::prelude::*;
use wbw_engine::{Bot, Deal, Entrant, Lineup, Match, PausedTurns};

/// Compiled in. It steers by a rival, so it shows any position that is out of date.
struct Follower;

impl Player for Follower {
    const NAME: &'static str = "Follower";
    const STATS: Stats = Stats::new(3.0, 3.0, 4.0);

    fn new(_params: &mut Params) -> Self {
        Self
    }

    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        view.move_towards(view.nearest().position())
    }
}

const DRIVEN: usize = 4;
const STEPS: u32 = 300;

/// Any kind of action, of which about a third are illegal.
fn choose(view: &View<'_>, rng: &mut Rng) -> Action {
    let length = rng.unit() * 4.0;
    match rng.random_range(0..20) {
        0 => Action::Wait,
        1 => Action::Move(Vec2::new(f64::NAN, 0.0)),
        2..8 => Action::Hit(Vec3::UP * length),
        _ => Action::Move(view.to_balloon().with_length(length)),
    }
}

fn start(compiled_in: usize, game: u64) -> Match {
    let driven = (0..DRIVEN).map(|it| Entrant::driven("", Stats::new(1.0 + it as f64, 3.0, 3.0)));
    let follower = Bot::of::<Follower>().configure(&[]).unwrap().entrant();
    let lineup = Lineup::new(driven.chain(vec![follower; compiled_in])).unwrap();
    lineup.start(&Deal::shuffled(3, game), STEPS, &mut ())
}

#[test]
fn every_view_and_the_outcome_are_those_of_the_match_alone() {
    for (compiled_in, game) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 2)] {
        let mut alone = start(compiled_in, game as u64);
        let mut whole = start(compiled_in, game as u64);
        let mut paused = PausedTurns::new(3, DRIVEN + compiled_in);
        paused.allow_moves(game, &whole, |turn| whole.game().players()[turn].entrant() < DRIVEN);
        whole.advance(&mut ());
        paused.copy_from(game, &whole);

        let mut rng = Rng::new(7);
        let mut moves = 0;
        while alone.advance(&mut ()).is_some() {
            let view = alone.view();
            let positions: Vec<_> = view.players().map(|player| player.position()).collect();
            assert_eq!((paused.step(game), paused.turn(game)), (view.step(), view.me().turn()));
            assert_eq!(
                (paused.balloon(game), paused.positions(game)),
                (view.balloon(), &*positions)
            );

            let action = choose(&view, &mut rng);
            alone.play(action, &mut ());
            if paused.try_move(game, &action) {
                moves += 1;
            } else {
                paused.copy_to(game, &mut whole);
                whole.play(action, &mut ());
                whole.advance(&mut ());
                paused.copy_from(game, &whole);
            }
        }
        assert!(moves > STEPS / 4, "only {moves} moves were played there");
        assert_eq!(whole.finish(&mut ()), alone.finish(&mut ()));
    }
}
