//! A bot that runs in another process, or as a model, plays as it does compiled in.

use wbw_engine::prelude::*;
use wbw_engine::{
    Bot, BotError, BotSeed, Configured, Deal, Entrant, Fault, Game, Lineup, Mark, Model, Observer,
    Outcome, RemoteGame, RemoteGames, Roster, Situation,
};

/// Uses its generator and its memory, and panics where `fails` says.
struct Moody {
    fails: f64,
    turns: f64,
}

impl Player for Moody {
    const NAME: &'static str = "Moody";
    const STATS: Stats = Stats::new(3.0, 3.0, 4.0);

    fn new(params: &mut Params) -> Self {
        let fails = params.number("fails", 0.0, 0.0..=4.0);
        assert!(fails != 1.0, "in new");
        Self { fails, turns: 0.0 }
    }

    fn act(&mut self, view: &View<'_>, rng: &mut Rng) -> Action {
        self.turns += 1.0;
        let checks =
            [Action::Move(Vec2::X * 3.0), Action::Hit(Vec3::X * 3.0)].map(|it| view.check(it));
        view.note(format_args!("{} of {} {checks:?} {view:?}", self.turns, view.steps()));
        assert!(self.fails != 2.0 || view.step() < 20, "in act");
        if view.can_hit() { view.hit_along(Vec3::DOWN) } else { view.chase(rng.unit()) }
    }

    fn game_over(&mut self, score: i64) {
        assert!(self.fails != 3.0 && self.fails != 2.0, "scored {score}");
    }
}

impl Drop for Moody {
    fn drop(&mut self) {
        assert!(self.fails < 3.0, "in drop");
    }
}

#[derive(Default)]
struct Notes(Vec<(usize, Mark)>);

impl Observer for Notes {
    fn wants_marks(&self) -> bool {
        true
    }

    fn frame(&mut self, game: &Game) {
        self.0.extend(game.marks().map(|(turn, mark)| (turn, mark.clone())));
    }
}

fn beside_two(entrant: Entrant) -> Lineup {
    let weaker = [("speed", 2.0), ("strength", 2.0)];
    let rival = Bot::of::<Moody>().configure(&weaker).unwrap().entrant();
    Lineup::new([entrant, rival.clone().renamed("B"), rival.renamed("C")]).unwrap()
}

/// Plays as the runner and the Rust kit do between them.
fn play_remotely(bot: &Configured, deal: &Deal, notes: &mut Notes) -> Outcome {
    let declared = Bot::driven("Moody", Moody::STATS, vec![("fails".into(), 0.0, 0.0..=4.0)]);
    let entrant = declared.configure(&bot.overrides()).unwrap().entrant();
    let mut running = beside_two(entrant).start(deal, 60, notes);
    let game = running.game();
    let seed = running.seed(0);
    // The view knows its entrants in another order than the game has them.
    let entrant = |turn: usize| Entrant::driven(game.name(turn), game.players()[turn].stats());
    let turn = running.turn_of(0);
    let shown = [vec![0, 2, 1], vec![1, 2, 0]].map(|order| RemoteGame {
        order,
        turn: turn as u32,
        steps: 60,
        recorded: true,
    });
    let mut remote = RemoteGames::<Moody>::new([2, 0, 1].map(entrant).into(), &shown);
    let seed = BotSeed::from_parts(seed.value(), seed.is_classic());
    let slot = 1;
    let mut play = || -> Result<(), Box<Fault>> {
        remote.make_bot(slot, bot, seed)?;
        while running.advance(notes).is_some() {
            let view = running.view();
            let positions = view.players().map(|player| player.position());
            let action = remote.act(slot, view.step(), view.balloon(), positions);
            for (_, mark) in remote.marks(slot) {
                let Mark::Note(text) = mark else { panic!("{mark:?}") };
                view.note(text);
            }
            running.play(action?, notes);
        }
        remote.finish(slot, running.game().players()[turn].record().score())
    };
    if let Err(fault) = play() {
        running.fault(0, *fault, notes);
    }
    assert_eq!(running.advance(notes), None);
    running.finish(notes)
}

#[test]
fn a_remote_player_acts_marks_and_faults_as_the_bot_compiled_in() {
    for deal in [Deal::shuffled(4, 2), Deal::classic(4)] {
        for fails in 0..5 {
            let bot =
                Bot::of::<Moody>().configure(&[("fails", fails.into()), ("salt", 7.0)]).unwrap();
            let mut inside = Notes::default();
            let mut outside = Notes::default();
            let outcome = beside_two(bot.entrant()).play(&deal, 60, &mut inside);
            assert_eq!(play_remotely(&bot, &deal, &mut outside), outcome);
            assert!(inside.0 == outside.0 && inside.0.len() >= 120);
            let scored = format!("scored {}", outcome.records[0].score());
            let faults = [("in new", 0), ("in act", 20), (&scored, 60), ("in drop", 60)];
            let fault = outcome.records[0].fault.as_ref().map(|it| (it.message.as_str(), it.step));
            assert_eq!(fault, usize::from(fails as u8).checked_sub(1).map(|index| faults[index]));
        }
    }
}

#[test]
fn an_abandoned_game_keeps_a_panic_in_drop_to_itself() {
    let bot = Bot::of::<Moody>().configure(&[("fails", 4.0)]).unwrap();
    let lineup = beside_two(bot.entrant());
    let running = lineup.start(&Deal::classic(1), 5, &mut ());
    let alone = RemoteGame { order: vec![0], turn: 0, steps: 5, recorded: false };
    let mut remote = RemoteGames::<Moody>::new(vec![bot.entrant()], &[alone]);
    remote.make_bot(0, &bot, running.seed(0)).unwrap();
    assert!(
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| drop((running, remote)))).is_ok()
    );
}

#[test]
fn a_programs_declaration_is_checked_as_a_compiled_one_is() {
    let bot = |name: &str, default| {
        Bot::driven("P", Moody::STATS, vec![(name.into(), default, 0.0..=1.0)])
    };
    assert!(matches!(bot("luck", 0.0).configure(&[]), Err(BotError::Declaration(_))));
    assert!(matches!(bot("gap", 2.0).configure(&[]), Err(BotError::Declaration(_))));
    assert!(matches!(bot("gap", 0.0).configure(&[("gap", 2.0)]), Err(BotError::BadValue(_))));
    assert_eq!(bot("gap", 0.0).configure(&[("salt", 9.0)]).unwrap().salt(), 9);
}

#[test]
fn a_model_plays_a_seat_as_its_bot_would() {
    let here = Situation::new(Balloon::new(Vec2::ZERO, 9.0, Vec3::ZERO))
        .player("Near", Stats::new(1.0, 2.0, 3.0), Vec2::X)
        .player("Far", Moody::STATS, Vec2::X * 20.0);
    let mut game = here.start().unwrap();
    assert_eq!(game.ask::<Moody>(), Action::Hit(Vec3::DOWN * 2.0));
    let mut copy = Simulation::new(&game.view(), None, 1);
    let roster = Roster::default().with::<Moody>();
    assert!(roster.model("Nobody", 1).is_none());
    for _ in 0..2 {
        copy.play_as(&mut roster.model("moody", 1).unwrap());
        game.play_as(&mut Model::of::<Moody>(1));
    }
    assert_eq!(game.outcome().records[0].hits, 1);
    for view in [copy.view(), game.view()] {
        assert_eq!((view.step(), view.nearest().position()), (1, Vec2::X * 17.0));
    }
}
