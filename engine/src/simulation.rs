//! A planning bot's private copy of the game.

use std::fmt;

use crate::dice::Source;
use crate::game::HEAVIEST;
use crate::rng::{Purpose, chacha};
use crate::{Action, Game, MAX_PLAYERS, Model, PlayerState, Splash, SteppedGame, Vec2, View};

/// A private copy of the game, played by the same rules with its own dice. Only
/// making one allocates. Players are given by their place in the turn order. A clone has the same
/// dice ahead of it, so a search can branch.
///
/// The copy holds only what the view shows. It starts at the caller's turn with zero scores. A view
/// does not show who has already hit in this step, so [tell it](Self::assume_hits) your guess.
///
/// ```
/// # use wbw_engine::prelude::*;
/// /// My score at the next drop if I take `action`, and from then on everyone chases.
/// fn try_out(copy: &mut Simulation, view: &View<'_>, action: Action) -> i64 {
///     copy.reset(view, None);
///     let mut splash = copy.play(action);
///     while splash.is_none() {
///         splash = copy.play(copy.view().chase(3.0));
///     }
///     copy.score(view.me().turn())
/// }
/// ```
#[derive(Clone)]
pub struct Simulation(SteppedGame);

fn dice_source(seed: u64) -> Source {
    Source::ChaCha(chacha(seed, 0, Purpose::Simulation))
}

impl Simulation {
    /// Copies the game. Draw `seed` from the bot's own generator.
    pub fn new(view: &View<'_>, last_hitter: Option<usize>, seed: u64) -> Self {
        let players = view.game.players.clone();
        let dice = dice_source(seed);
        let game = Game::with_players(&view.game.lineup, players, view.steps(), dice);
        let mut copy = Self(SteppedGame { game, turn: 0 });
        copy.reset(view, last_hitter);
        copy
    }

    /// Starts again from a view. The dice roll on. A last hitter who is not in the game is nobody.
    pub fn reset(&mut self, view: &View<'_>, last_hitter: Option<usize>) {
        let real = view.game;
        let copy = &mut self.0.game;
        if !copy.lineup.is(&real.lineup) {
            copy.lineup = real.lineup.clone();
        }
        copy.players.clear();
        copy.players.extend(real.players.iter().map(|player| {
            PlayerState::new(player.entrant(), player.record.turn, player.stats, player.position)
        }));
        copy.balloon = real.balloon;
        copy.step = real.step;
        copy.steps = real.steps;
        copy.last_hitter = last_hitter.filter(|&turn| turn < real.players.len());
        copy.resume();
        self.0.turn = view.me().turn();
    }

    /// Says who has hit in this step so far, and so competes for the credit with those who hit
    /// later. Their pushes are in the balloon already. Any who has yet to act is left out.
    ///
    /// ```
    /// # use wbw_engine::prelude::*;
    /// /// Starts again, guessing that those who have stayed within reach have hit.
    /// fn restart(copy: &mut Simulation, view: &View<'_>) {
    ///     copy.reset(view, None);
    ///     if view.can_hit() {
    ///         copy.assume_hits(view.others().filter(|it| it.in_reach()).map(|it| it.turn()));
    ///     }
    /// }
    /// ```
    pub fn assume_hits(&mut self, turns: impl IntoIterator<Item = usize>) {
        let mut has_hit = [false; MAX_PLAYERS];
        for turn in turns.into_iter().filter(|&turn| turn < self.0.turn) {
            has_hit[turn] = true;
        }
        let hitters = &mut self.0.game.hitters;
        hitters.clear();
        (0..self.0.turn).filter(|&turn| has_hit[turn]).for_each(|turn| hitters.push(turn));
    }

    /// Restarts the dice, so that several plans can be tried with the same luck.
    pub fn reseed(&mut self, seed: u64) {
        self.0.game.dice.restart(dice_source(seed), self.0.game.players.len());
    }

    /// What the player whose turn it is sees, with the usual helpers.
    #[inline]
    pub fn view(&self) -> View<'_> {
        self.0.view()
    }

    /// Plays that player's turn. After the last player's, the step ends and may bring a drop.
    /// The copy can be played past the game's length.
    #[inline]
    pub fn play(&mut self, action: Action) -> Option<Splash> {
        self.0.play_on(action)
    }

    /// Lets a model choose that player's action, and plays it. [Reset](Model::reset) the models
    /// with the copy, or they remember the games that you imagined before.
    ///
    /// ```
    /// use wbw_engine::{Model, prelude::*};
    ///
    /// /// My score at the next drop if I take `action`, and then each seat plays as its model does.
    /// fn try_out(view: &View<'_>, action: Action, models: &mut [Model], seed: u64) -> i64 {
    ///     let mut copy = Simulation::new(view, None, seed);
    ///     models.iter_mut().for_each(|model| model.reset(seed));
    ///     let mut splash = copy.play(action);
    ///     while splash.is_none() {
    ///         splash = copy.play_as(&mut models[copy.view().me().turn()]);
    ///     }
    ///     copy.score(view.me().turn())
    /// }
    /// ```
    #[inline]
    pub fn play_as(&mut self, model: &mut Model) -> Option<Splash> {
        self.0.play_on_as(model)
    }

    /// Plays the rest of this step, asking `choose` for each action.
    #[inline]
    pub fn step(&mut self, mut choose: impl FnMut(&View<'_>) -> Action) -> Option<Splash> {
        loop {
            let splash = self.play(choose(&self.view()));
            if self.0.turn == 0 {
                return splash;
            }
        }
    }

    /// A player's points since the copy was made or reset.
    pub fn score(&self, turn: usize) -> i64 {
        self.0.game.players[turn].record.score()
    }

    /// A player's chance of being splashed if the balloon lands at this point with everyone where
    /// they now stand, to about 0.01. It rolls none of the copy's dice.
    ///
    /// ```
    /// # use wbw_engine::prelude::*;
    /// /// My risk after this move, if the others stay put.
    /// fn risk(copy: &mut Simulation, view: &View<'_>, step: Action) -> f64 {
    ///     copy.reset(view, None);
    ///     copy.play(step);
    ///     copy.splash_odds(view.me().turn(), view.balloon().expected_landing())
    /// }
    /// ```
    pub fn splash_odds(&self, turn: usize, landing: Vec2) -> f64 {
        // An average over a lattice of rolls, which is far closer than as many random ones. Each
        // player rolls every multiple of 1/61 once, in an order of its own: 6 generates them all.
        const PRIME: usize = 61;
        let weight = |player: &PlayerState, roll: usize| {
            player
                .splash_weight(player.position.distance(landing), roll as f64 / PRIME as f64)
                .min(HEAVIEST)
        };
        let mut totals = [0.0; PRIME - 1];
        let mut own = [0.0; PRIME - 1];
        let mut stride = 1;
        let chosen = &self.0.game.players[turn];
        for player in &self.0.game.players {
            let weights = std::array::from_fn(|index| weight(player, (index + 1) * stride % PRIME));
            totals.iter_mut().zip(weights).for_each(|(total, weight)| *total += weight);
            if std::ptr::eq(player, chosen) {
                own = weights;
            }
            stride = stride * 6 % PRIME;
        }
        own.iter().zip(totals).map(|(own, total)| own / total).sum::<f64>() / own.len() as f64
    }

    pub(crate) fn action_of(&self, turn: usize) -> Action {
        self.0.game.players[turn].action
    }

    /// Who will gain at the copy's next drop.
    pub fn last_hitter(&self) -> Option<usize> {
        self.0.game.last_hitter
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Simulation").field(&self.view()).finish()
    }
}
