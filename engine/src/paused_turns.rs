//! The turns at which many games wait, in little memory. Only `wbw`'s batches use this.

use std::hint::black_box;

use crate::game::Game;
use crate::rules::is_legal_move;
use crate::{Action, Balloon, Match, SteppedGame, Vec2};

/// What the player who must act sees, in each of many [`Match`]es that have paused. The matches have
/// as many seats each, and are given by their places in the caller's list.
///
/// Most turns are legal moves, which change nothing but one position. Such a turn can be played here
/// alone. Thousands of games then fit in the processor's cache, where their matches would not.
pub struct PausedTurns {
    seats: usize,
    heads: Vec<Head>,
    /// These two are for each game, in turn order.
    positions: Vec<Vec2>,
    longest_moves_squared: Vec<f64>,
}

#[derive(Clone)]
#[repr(align(64))]
struct Head {
    balloon: Balloon,
    step: u32,
    turn: usize,
}

impl PausedTurns {
    /// Room for these matches, which are yet to be [copied](Self::copy_from).
    pub fn new<'a>(seats: usize, matches: impl ExactSizeIterator<Item = &'a Match>) -> Self {
        let heads = vec![Head { balloon: Balloon::START, step: 0, turn: 0 }; matches.len()];
        let positions = vec![Vec2::ZERO; matches.len() * seats];
        let players = matches.flat_map(|state| state.game().players());
        let longest_moves_squared = players.map(|player| player.longest_move_squared).collect();
        Self { seats, heads, positions, longest_moves_squared }
    }

    /// Reads what a game's [move](Self::try_move) will need. Few games are in the processor's cache,
    /// and in a loop of their own, their waits for memory overlap.
    #[inline]
    pub fn preload_move(&self, game: usize) {
        black_box(self.longest_moves_squared[game * self.seats + self.turn(game)]);
    }

    /// The same for any other turn, which takes the whole match.
    #[inline]
    pub fn preload_match(state: &Match) {
        let Game { players, dice, hitters, .. } = state.game();
        for player in players {
            black_box((player.weight, player.entrant, player.record.credits));
        }
        black_box((
            state.turn_of(players[0].entrant()),
            dice.ahead(0),
            dice.ahead(8),
            hitters.turns(),
        ));
    }

    /// Copies the turn at which a match stands.
    #[inline]
    pub fn copy_from(&mut self, game: usize, state: &Match) {
        let SteppedGame { game: whole, turn } = &state.stepped;
        self.heads[game] = Head { balloon: whole.balloon, step: whole.step, turn: *turn };
        for (copy, player) in self.positions[game * self.seats..].iter_mut().zip(&whole.players) {
            *copy = player.position;
        }
    }

    /// Plays a game's turn if the action is a legal move, and says whether it was. The next turn must
    /// be in the same step and of a driven entrant, and no observer hears of either.
    #[inline]
    pub fn try_move(&mut self, game: usize, action: &Action) -> bool {
        let head = &mut self.heads[game];
        let seat = game * self.seats + head.turn;
        match *action {
            Action::Move(step) if is_legal_move(step, self.longest_moves_squared[seat]) => {
                self.positions[seat] += step;
                head.turn += 1;
                true
            }
            _ => false,
        }
    }

    /// Gives a match the moves that were played here since it was copied. If there were any, it
    /// returns the entrant that must now act.
    #[inline]
    pub fn copy_to(&self, game: usize, state: &mut Match) -> Option<usize> {
        let SteppedGame { game: whole, turn } = &mut state.stepped;
        let moved = std::mem::replace(turn, self.turn(game))..*turn;
        let positions = &self.seen(game).2[moved.clone()];
        for (player, &position) in whole.players[moved].iter_mut().zip(positions) {
            player.position = position;
        }
        (!positions.is_empty()).then(|| state.stepped.entrant())
    }

    /// The place in the turn order of the player who must act.
    #[inline]
    pub fn turn(&self, game: usize) -> usize {
        self.heads[game].turn
    }

    /// The step, the balloon, and where the players stand in turn order.
    #[inline]
    pub fn seen(&self, game: usize) -> (u32, Balloon, &[Vec2]) {
        let Head { step, balloon, .. } = self.heads[game];
        (step, balloon, &self.positions[game * self.seats..][..self.seats])
    }
}
