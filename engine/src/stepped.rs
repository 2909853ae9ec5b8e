//! A game that its caller drives.

use std::fmt;

use crate::{Action, Deal, Game, Lineup, Model, Outcome, Player, Splash, Turn, View};

/// A game that its caller plays one turn at a time. The same deal and actions give the same bits as
/// [`Lineup::play`]. A clone has the same dice ahead of it.
///
/// ```
/// use wbw_engine::{Deal, Entrant, Lineup, SteppedGame, prelude::*};
///
/// let stats = Stats::new(4.0, 2.0, 4.0);
/// let lineup = Lineup::new(["Ann", "Bob"].map(|name| Entrant::driven(name, stats)))?;
/// let mut game = SteppedGame::new(&lineup, &Deal::shuffled(1, 0), 100);
/// while !game.is_over() {
///     let view = game.view();
///     let hits = game.entrant() == 0 && view.can_hit();
///     game.play(if hits { view.hit_along(Vec3::DOWN) } else { view.chase(0.0) });
/// }
/// assert!(game.outcome().records[0].credits > 0);
/// # Ok::<(), wbw_engine::LineupError>(())
/// ```
#[derive(Clone)]
pub struct SteppedGame {
    pub(crate) game: Game,
    pub(crate) turn: usize,
}

impl SteppedGame {
    /// The game before its first turn. The caller plays for every entrant, even one with a seat.
    pub fn new(lineup: &Lineup, deal: &Deal, steps: u32) -> Self {
        Self { game: Game::new(lineup, deal, steps), turn: 0 }
    }

    /// All of the game, with what is hidden from players.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What the player whose turn it is sees.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::new(&self.game, self.turn)
    }

    /// That player's place in the turn order.
    #[inline]
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// That player's place in the line-up.
    #[inline]
    pub fn entrant(&self) -> usize {
        self.game.players[self.turn].entrant()
    }

    /// Whether every step has been played.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.game.step >= self.game.steps
    }

    /// Plays that player's turn. After the last player's, the step ends and may bring a drop.
    /// Once the game is over, nothing happens.
    #[inline]
    pub fn play(&mut self, action: Action) -> Option<Splash> {
        if self.is_over() { None } else { self.play_on(action) }
    }

    /// Lets a model choose that player's action, and plays it.
    pub fn play_as(&mut self, model: &mut Model) -> Option<Splash> {
        if self.is_over() { None } else { self.play_on_as(model) }
    }

    /// What a fresh `P` with its default parameters would do in this turn. Nothing is played.
    pub fn ask<P: Player>(&self) -> Action {
        Model::of::<P>(0).act(&self.view())
    }

    /// Plays a turn whatever the game's length.
    #[inline]
    pub(crate) fn play_on(&mut self, action: Action) -> Option<Splash> {
        self.game.take_turn(self.turn, action);
        self.pass_turn()
    }

    #[inline]
    pub(crate) fn play_on_as(&mut self, model: &mut Model) -> Option<Splash> {
        let played = model.seat.take_turn(Turn { game: &mut self.game, turn: self.turn });
        debug_assert!(played.is_ok(), "a compiled-in bot faults only by a panic");
        self.pass_turn()
    }

    #[inline]
    fn pass_turn(&mut self) -> Option<Splash> {
        self.turn += 1;
        if self.turn < self.game.players.len() {
            return None;
        }
        self.end_step();
        self.game.splash
    }

    #[inline(always)]
    pub(crate) fn end_step(&mut self) {
        self.turn = 0;
        self.game.finish_step();
    }

    /// What each entrant has done so far.
    pub fn outcome(&self) -> Outcome {
        self.game.outcome()
    }
}

impl fmt::Debug for SteppedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SteppedGame").field(&self.view()).finish()
    }
}
