//! What a player sees.

use std::fmt;
use std::hint::select_unpredictable;

use crate::{Balloon, Game, PlayerState, Stats, Vec2, rules};

/// The game as one player sees it at its turn: no scores, no last hitter and no dice.
///
/// Every helper that returns an [`Action`](crate::Action) returns a finite one within the player's
/// stats, whatever it is given. A hit also needs [`can_hit`](Self::can_hit).
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) game: &'a Game,
    pub(crate) me: &'a PlayerState,
}

/// One player, as everyone sees it.
#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    game: &'a Game,
    state: &'a PlayerState,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(game: &'a Game, turn: usize) -> Self {
        Self { game, me: &game.players[turn] }
    }

    /// The step being played, from 0.
    #[inline]
    pub fn step(&self) -> u32 {
        self.game.step
    }

    /// The game's length.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.game.steps
    }

    /// The balloon, with the velocity that this step's earlier hits gave it.
    #[inline]
    pub fn balloon(&self) -> Balloon {
        self.game.balloon
    }

    /// The player whose turn it is.
    #[inline]
    pub fn me(&self) -> PlayerView<'a> {
        PlayerView { game: self.game, state: self.me }
    }

    /// Everyone, in turn order. Those before me have already acted in this step.
    #[inline]
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerView<'a>> + Clone + use<'a> {
        let game = self.game;
        game.players.iter().map(move |state| PlayerView { game, state })
    }

    /// Everyone but me, in turn order.
    #[inline]
    pub fn others(&self) -> impl Iterator<Item = PlayerView<'a>> + Clone + use<'a> {
        let me = self.me;
        self.players().filter(move |player| !std::ptr::eq(player.state, me))
    }

    /// The other player nearest to me: the first in turn order on a tie, and myself when alone.
    #[inline]
    pub fn nearest(&self) -> PlayerView<'a> {
        // Distances sort as their bits do, and whole numbers are chosen between without a branch.
        let mut least = f64::INFINITY.to_bits();
        let mut best = self.me;
        for state in &self.game.players {
            if std::ptr::eq(state, self.me) {
                continue;
            }
            let gap = state.position.distance_squared(self.me.position).to_bits();
            (least, best) = select_unpredictable(gap < least, (gap, state), (least, best));
        }
        PlayerView { game: self.game, state: best }
    }
}

impl<'a> PlayerView<'a> {
    /// Its name, which no other player in a tournament has.
    pub fn name(&self) -> &'a str {
        self.game.name(self.turn())
    }

    /// Its place in the turn order, from 0.
    #[inline]
    pub fn turn(&self) -> usize {
        self.state.record.turn
    }

    /// Where it stands.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.state.position
    }

    /// Its speed, strength and luck.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.state.stats
    }

    /// Whether it is within [`REACH`](crate::REACH) of the balloon, whatever the height.
    #[inline]
    pub fn in_reach(&self) -> bool {
        rules::in_reach(self.state.position.distance_squared(self.game.balloon.position))
    }
}

// Written out, because derived ones would print what a player may not see.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("step", &self.step())
            .field("turn", &self.me().turn())
            .field("balloon", &self.balloon())
            .field("players", &self.players().collect::<Vec<_>>())
            .finish()
    }
}

impl fmt::Debug for PlayerView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(self.name())
            .field("position", &self.position())
            .field("stats", &self.stats())
            .finish()
    }
}
