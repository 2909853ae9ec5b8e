//! The turns of a batch's games. Each waits for its program, goes out with the others there, and is
//! played when the answer comes.
//!
//! Programs are given by their places in the batch's list, and so are games.

use prefetch_index::prefetch_index;
use wbw_engine::{Action, Fault, PausedTurns};

use super::journal::Journal;
use super::open_game::OpenGame;
use super::watchdog::Heartbeat;
use crate::programs::protocol::{Replies, Turn};
use crate::programs::session::Session;

/// How far ahead of their use paused turns are loaded into the cache, and whole games.
const TURNS_AHEAD: usize = 12;
const GAMES_AHEAD: usize = 1;

pub struct TurnQueues<'a, 'b> {
    /// Within a step they may be some moves behind `paused`, until this is dropped.
    pub games: &'b mut [OpenGame<'a>],
    heartbeat: &'a Heartbeat,
    paused: PausedTurns,
    seats: usize,
    /// For each game, in turn order.
    routes: Vec<Route>,
    /// For each program, the turns that its next exchange asks for.
    waiting: Vec<Vec<WaitingTurn>>,
    /// These two are kept only for their memory.
    answered: Vec<WaitingTurn>,
    for_whole_games: Vec<WholeTurn>,
}

/// Where a player's turns go.
#[derive(Clone, Copy, Default)]
struct Route {
    program: u16,
    slot: u16,
}

#[derive(Clone, Copy)]
struct WaitingTurn {
    slot: u16,
    game: u16,
    /// Its place in the turn order, if a move there needs no whole game.
    move_turn: Option<u8>,
}

/// A turn that needs its whole game. After a fault it has no action.
#[derive(Clone, Copy)]
struct WholeTurn {
    game: usize,
    action: Option<Action>,
}

impl<'a, 'b> TurnQueues<'a, 'b> {
    /// The games have as many seats each.
    pub fn new(games: &'b mut [OpenGame<'a>], heartbeat: &'a Heartbeat) -> Self {
        let seats = games[0].details.scheduled.seats();
        let mut paused = PausedTurns::new(games.len(), seats);
        for (index, game) in games.iter().enumerate() {
            paused.copy_from(index, &game.driven.state);
        }
        Self {
            routes: vec![Route::default(); games.len() * seats],
            games,
            heartbeat,
            paused,
            seats,
            waiting: Vec::new(),
            answered: Vec::new(),
            for_whole_games: Vec::new(),
        }
    }

    /// Has a seat's turns go to this slot of a program.
    pub fn route(&mut self, game: usize, seat: usize, program: usize, slot: usize) {
        let turn = self.games[game].driven.state.turn_of(seat);
        self.routes[game * self.seats + turn] =
            Route { program: program as u16, slot: slot as u16 };
        self.waiting.resize(self.waiting.len().max(program + 1), Vec::new());
    }

    /// Plays each game up to a program's turn. Every open seat has its route by now.
    pub fn start(&mut self) {
        for game in 0..self.games.len() {
            self.allow_moves(game);
            self.play_on(WholeTurn { game, action: None });
        }
    }

    /// The program with the most turns waiting.
    pub fn busiest(&self) -> Option<usize> {
        let lengths = self.waiting.iter().map(Vec::len).enumerate();
        let (program, most) = lengths.max_by_key(|&(_, length)| length)?;
        (most > 0).then_some(program)
    }

    pub fn is_waiting(&self, program: usize, slot: usize) -> bool {
        self.waiting[program].iter().any(|turn| usize::from(turn.slot) == slot)
    }

    /// Adds a program's waiting turns to its next exchange.
    pub fn ask(&self, program: usize, session: &mut Session<'_>) {
        let waiting = &self.waiting[program];
        for (row, turn) in waiting.iter().enumerate() {
            look_ahead(waiting, row, TURNS_AHEAD, |later| self.paused.prefetch(later.game.into()));
            let game = usize::from(turn.game);
            session.add_turn(Turn {
                slot: turn.slot.into(),
                step: self.paused.step(game),
                balloon: self.paused.balloon(game),
                positions: self.paused.positions(game),
            });
        }
    }

    /// Journals and plays a program's answers, and queues each game's next turn.
    pub fn play(&mut self, program: usize, replies: &Replies, journal: &mut Journal) {
        let mut answered = std::mem::take(&mut self.answered);
        let mut for_whole_games = std::mem::take(&mut self.for_whole_games);
        std::mem::swap(&mut answered, &mut self.waiting[program]);
        for (row, (turn, action)) in answered.iter().zip(&replies.actions).enumerate() {
            look_ahead(&answered, row, TURNS_AHEAD, |later| self.prefetch_move(later));
            let game = usize::from(turn.game);
            if replies.faults.contains_key(&turn.slot.into()) {
                for_whole_games.push(WholeTurn { game, action: None });
                continue;
            }
            journal.add(game, action);
            if turn.move_turn.is_some() && self.paused.try_move(game, action) {
                self.queue(game);
            } else {
                for_whole_games.push(WholeTurn { game, action: Some(*action) });
            }
        }
        self.play_in_whole_games(&for_whole_games);
        answered.clear();
        for_whole_games.clear();
        self.answered = answered;
        self.for_whole_games = for_whole_games;
    }

    /// Plays on in the games that wait for a program, which has faulted in them.
    pub fn play_on_without(&mut self, program: usize) {
        for turn in std::mem::take(&mut self.waiting[program]) {
            self.play_on(WholeTurn { game: turn.game.into(), action: None });
        }
    }

    pub fn add_fault(&mut self, game: usize, seat: usize, fault: Fault) {
        self.games[game].driven.add_fault(seat, fault);
        self.allow_moves(game);
    }

    /// Only a whole game can record a turn, play a compiled-in bot's, or end one in a fault.
    fn allow_moves(&mut self, index: usize) {
        let game = &self.games[index];
        let state = &game.driven.state;
        let open: Vec<_> = game.open_seats().map(|(seat, _)| state.turn_of(seat)).collect();
        self.paused.allow_moves(index, state, |turn| !game.is_recorded() && open.contains(&turn));
    }

    #[inline(always)]
    fn prefetch_move(&self, waiting: &WaitingTurn) {
        let game = usize::from(waiting.game);
        if let Some(turn) = waiting.move_turn.map(usize::from) {
            self.paused.prefetch_move(game, turn);
            prefetch_index(&self.routes, game * self.seats + turn + 1);
        }
    }

    fn play_in_whole_games(&mut self, turns: &[WholeTurn]) {
        for (row, &turn) in turns.iter().enumerate() {
            // A game's players can be found only once the game itself is loaded.
            look_ahead(turns, row, 2 * GAMES_AHEAD, |&WholeTurn { game, .. }| {
                self.games[game].prefetch();
                self.paused.prefetch(game);
                prefetch_index(&self.routes, game * self.seats);
            });
            look_ahead(turns, row, GAMES_AHEAD, |&WholeTurn { game, .. }| {
                self.games[game].driven.state.prefetch_turn(self.paused.turn(game));
            });
            self.play_on(turn);
        }
    }

    /// Plays a turn, plays on until a program must act, and queues that turn.
    fn play_on(&mut self, WholeTurn { game: index, action }: WholeTurn) {
        let (game, mut observer) = self.games[index].observed(self.heartbeat);
        game.take_moves(&self.paused, index);
        if let Some(action) = action {
            game.play(action, &mut observer);
        }
        let has_paused = game.advance(&mut observer).is_some();
        drop(observer);
        self.paused.copy_from(index, &game.state);
        if has_paused {
            self.queue(index);
        }
    }

    #[inline(always)]
    fn queue(&mut self, game: usize) {
        let turn = self.paused.turn(game);
        let Route { program, slot } = self.routes[game * self.seats + turn];
        let move_turn = self.paused.may_move(game).then_some(turn as u8);
        self.waiting[usize::from(program)].push(WaitingTurn { slot, game: game as u16, move_turn });
    }
}

/// The games may go on in another batch.
impl Drop for TurnQueues<'_, '_> {
    fn drop(&mut self) {
        for (index, game) in self.games.iter_mut().enumerate() {
            game.driven.take_moves(&self.paused, index);
        }
    }
}

/// Called at each row of a list, it shows `prefetch` every item once, `distance` rows early if it can.
#[inline(always)]
fn look_ahead<T>(items: &[T], row: usize, distance: usize, prefetch: impl Fn(&T)) {
    if row == 0 {
        items.iter().take(distance).for_each(&prefetch);
    }
    if let Some(item) = items.get(row + distance) {
        prefetch(item);
    }
}
