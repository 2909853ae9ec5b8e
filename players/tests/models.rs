//! The built-in bots as a planner's models of its rivals.

use wbw_engine::{Deal, Lineup, Model, Simulation, SteppedGame, Vec2, View};
use wbw_players::roster;

fn game_of(name: &str) -> SteppedGame {
    let bot = roster().named(name).next().unwrap().configure(&[]).unwrap();
    SteppedGame::new(&Lineup::new(vec![bot.entrant(); 3]).unwrap(), &Deal::shuffled(1, 0), 100)
}

fn landing(view: &View<'_>, models: &mut [Model]) -> Vec2 {
    let mut copy = Simulation::new(view, None, 5);
    models.iter_mut().for_each(|model| model.reset(5));
    while copy.play_as(&mut models[copy.view().me().turn()]).is_none() {}
    copy.view().balloon().position
}

#[test]
fn equal_rollouts_with_models_that_are_reset_land_alike() {
    let champions = || [0, 1, 2].map(|seed| roster().model("Champion", seed).unwrap());
    let mut game = game_of("Champion");
    let mut players = champions();
    let mut models = champions();
    while !game.is_over() {
        assert_eq!(landing(&game.view(), &mut models), landing(&game.view(), &mut models));
        game.play_as(&mut players[game.turn()]);
    }
}

#[test]
fn a_model_that_is_asked_for_each_action_plays_the_same_game() {
    let outcome = |is_asked: bool| {
        let mut game = game_of("Champion");
        let mut models = [0, 1, 2].map(|seed| roster().model("Champion", seed).unwrap());
        while !game.is_over() {
            let model = &mut models[game.turn()];
            if is_asked {
                game.play(model.act(&game.view()))
            } else {
                game.play_as(model)
            };
        }
        (game.outcome().records, game.view().balloon())
    };
    assert_eq!(outcome(true), outcome(false));
}

#[test]
fn a_model_is_found_by_any_name_that_a_run_takes_or_gives() {
    let ending = |name: &str| {
        let mut game = game_of("Shepherd");
        let mut model = roster().model(name, 1)?;
        while !game.is_over() {
            game.play_as(&mut model);
        }
        Some(game.view().balloon())
    };
    let [usual, pushy] = ["Shepherd", "Shepherd:push=5"].map(|name| ending(name).unwrap());
    assert_ne!(usual, pushy);
    assert_eq!(ending("shepherd_2"), Some(usual));
    assert_eq!(ending("Old=Shepherd: push=5,salt=0"), Some(pushy));
    assert_eq!(["Shepherd_x", "Shepherd:pace=1", "Shepherd:push"].map(ending), [None; 3]);
}
