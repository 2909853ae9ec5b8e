//! The turns at which many games wait, in little memory.

use crate::prefetch::prefetch;
use crate::rules::is_legal_move;
use crate::{Action, Balloon, Match, SteppedGame, Vec2};

/// No move is as short as this.
const NO_SHORTCUT: f64 = -1.0;

/// What the player who must act sees, in each of many [`Match`]es that have paused. The matches have
/// as many seats each, and are given by their places in the caller's list.
///
/// Most turns are legal moves, which change nothing but one position. Such a turn can be played here
/// alone. Thousands of games then fit in the processor's cache, where their matches would not.
pub struct PausedTurns {
    seats: usize,
    heads: Vec<Head>,
    /// For each game, in turn order.
    positions: Vec<Vec2>,
    /// In the same order, the squared length of the longest move that is played here.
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
    /// Room for this many games.
    pub fn new(games: usize, seats: usize) -> Self {
        Self {
            seats,
            heads: vec![Head { balloon: Balloon::START, step: 0, turn: 0 }; games],
            positions: vec![Vec2::ZERO; games * seats],
            longest_moves_squared: vec![NO_SHORTCUT; games * seats],
        }
    }

    /// Says which turns of a game a move may pass on to. Neither the match's observer nor a seat
    /// hears of such a move, so name only the turns of driven entrants, in a game that nobody records.
    pub fn allow_moves(&mut self, game: usize, state: &Match, may_follow: impl Fn(usize) -> bool) {
        let limits = &mut self.longest_moves_squared[game * self.seats..][..self.seats];
        for (turn, (limit, player)) in limits.iter_mut().zip(state.game().players()).enumerate() {
            let is_allowed = turn + 1 < self.seats && may_follow(turn + 1);
            *limit = if is_allowed { player.longest_move_squared } else { NO_SHORTCUT };
        }
    }

    /// Copies the turn at which a match stands.
    pub fn copy_from(&mut self, game: usize, state: &Match) {
        let SteppedGame { game: whole, turn } = &state.stepped;
        self.heads[game] = Head { balloon: whole.balloon, step: whole.step, turn: *turn };
        for (copy, player) in self.positions[game * self.seats..].iter_mut().zip(&whole.players) {
            *copy = player.position;
        }
    }

    /// Plays a game's turn if the action is a legal move and is [allowed](Self::allow_moves), and
    /// says whether it was. Any other action is for the match.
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

    /// Gives a match the moves that were played here since it was copied, and says whether there
    /// were any.
    pub fn copy_to(&self, game: usize, state: &mut Match) -> bool {
        let SteppedGame { game: whole, turn } = &mut state.stepped;
        let moved = std::mem::replace(turn, self.turn(game))..*turn;
        let positions = &self.positions(game)[moved.clone()];
        for (player, &position) in whole.players[moved].iter_mut().zip(positions) {
            player.position = position;
        }
        !positions.is_empty()
    }

    /// As [`Match::prefetch`].
    #[inline]
    pub fn prefetch(&self, game: usize) {
        prefetch(&self.heads[game]);
        prefetch(self.positions(game));
    }

    /// Starts to load only what [`try_move`](Self::try_move) needs at this place in the turn order.
    #[inline]
    pub fn prefetch_move(&self, game: usize, turn: usize) {
        let seat = game * self.seats + turn;
        prefetch(&self.heads[game]);
        prefetch(&self.positions[seat].x);
        prefetch(&self.longest_moves_squared[seat]);
    }

    /// Whether a move could be played here in this turn.
    #[inline]
    pub fn may_move(&self, game: usize) -> bool {
        self.longest_moves_squared[game * self.seats + self.turn(game)] != NO_SHORTCUT
    }

    /// The place in the turn order of the player who must act.
    #[inline]
    pub fn turn(&self, game: usize) -> usize {
        self.heads[game].turn
    }

    /// The step being played.
    #[inline]
    pub fn step(&self, game: usize) -> u32 {
        self.heads[game].step
    }

    /// The balloon.
    #[inline]
    pub fn balloon(&self, game: usize) -> Balloon {
        self.heads[game].balloon
    }

    /// Where the players stand, in turn order.
    #[inline]
    pub fn positions(&self, game: usize) -> &[Vec2] {
        &self.positions[game * self.seats..][..self.seats]
    }
}
