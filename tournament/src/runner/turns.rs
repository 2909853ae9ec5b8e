//! The turns of a batch's games. Each waits in its lane, goes out with the others there, and is played
//! when the answer comes. Lanes and games are given by their places in the batch.

use std::hint::black_box;

use wbw_engine::{Action, PausedTurns};

use super::action_buffer::ActionBuffer;
use super::journal::Journal;
use super::open_game::OpenGame;
use super::watchdog::Heartbeat;
use crate::model::Result;
use crate::programs::protocol::{Replies, Turn};

/// So many whole games fit in the processor's first cache.
const PRELOADED_AT_ONCE: usize = 8;

/// A batch's games, with as many seats each. The caller keeps them, since they outlast a batch that
/// fails, and cannot leave their thread as it can.
pub struct Games<'a> {
    pub open: &'a mut [OpenGame],
    pub journals: &'a mut [Journal],
    pub heartbeat: &'a Heartbeat,
}

pub struct Turns {
    /// Within a step it may be some moves ahead of a game, until that is [updated](Self::update).
    paused: PausedTurns,
    seats: usize,
    /// For each game, in turn order. Only a program that is still to play has one.
    routes: Vec<Option<Route>>,
    /// For each lane, the turns that its next exchange asks for.
    waiting: Vec<Vec<WaitingTurn>>,
    pub buffer: ActionBuffer,
}

#[derive(Clone, Copy)]
struct Route {
    lane: u16,
    slot: u16,
    /// Whether the turn before it needs the whole game, since it ends a step or is recorded.
    follows_whole_turn: bool,
}

#[derive(Clone, Copy)]
pub struct WaitingTurn {
    pub slot: u16,
    pub game: u16,
}

impl Turns {
    pub fn new(games: &[OpenGame]) -> Self {
        let seats = games[0].scheduled.seats();
        let paused = PausedTurns::new(seats, games.iter().map(OpenGame::state));
        Self {
            paused,
            seats,
            routes: vec![None; games.len() * seats],
            waiting: Vec::new(),
            buffer: ActionBuffer::default(),
        }
    }

    /// Has a seat's turns go to this slot of a lane.
    pub fn route(&mut self, open: &OpenGame, game: usize, seat: usize, lane: usize, slot: usize) {
        let turn = open.state().turn_of(seat);
        let follows_whole_turn = turn == 0 || open.scheduled.is_recorded;
        self.routes[game * self.seats + turn] =
            Some(Route { lane: lane as u16, slot: slot as u16, follows_whole_turn });
        self.waiting.resize(self.waiting.len().max(lane + 1), Vec::new());
    }

    pub fn unroute(&mut self, open: &OpenGame, game: usize, seat: usize) {
        self.routes[game * self.seats + open.state().turn_of(seat)] = None;
    }

    /// Takes the games as they stand now.
    pub fn resume(&mut self, games: &[OpenGame]) {
        games.iter().enumerate().for_each(|(game, open)| self.paused.copy_from(game, open.state()));
    }

    /// The lane with the most turns waiting.
    pub fn busiest(&self) -> Option<usize> {
        let lengths = self.waiting.iter().map(Vec::len).enumerate();
        let (lane, most) = lengths.max_by_key(|&(_, length)| length)?;
        (most > 0).then_some(lane)
    }

    pub fn has_waiting(&self, lane: usize) -> bool {
        !self.waiting[lane].is_empty()
    }

    pub fn take_waiting(&mut self, lane: usize) -> Vec<WaitingTurn> {
        let room = Vec::with_capacity(self.waiting[lane].capacity());
        std::mem::replace(&mut self.waiting[lane], room)
    }

    /// What a lane's program is told of its waiting turns.
    pub fn waiting_in(&self, lane: usize) -> impl ExactSizeIterator<Item = Turn<'_>> {
        self.waiting[lane].iter().map(|turn| {
            let (step, balloon, positions) = self.paused.seen(turn.game.into());
            Turn { slot: turn.slot.into(), step, balloon, positions }
        })
    }

    /// Records and plays the answers to these turns, and queues each game's next.
    pub fn play(
        &mut self,
        games: &mut Games<'_>,
        turns: &[WaitingTurn],
        replies: &Replies,
    ) -> Result {
        for game in turns.iter().map(|turn| usize::from(turn.game)) {
            self.paused.preload_move(game);
            black_box(self.routes[game * self.seats + self.paused.turn(game)]);
        }
        let mut for_whole_games = Vec::with_capacity(turns.len());
        for (turn, action) in turns.iter().zip(&replies.actions) {
            let game = usize::from(turn.game);
            if replies.faults.contains_key(&turn.slot.into()) {
                for_whole_games.push((game, None));
                continue;
            }
            self.buffer.add(turn.game, action);
            let next = self.routes.get(game * self.seats + self.paused.turn(game) + 1);
            let may_move = matches!(next, Some(Some(Route { follows_whole_turn: false, .. })));
            if may_move && self.paused.try_move(game, action) {
                self.queue(game);
            } else {
                for_whole_games.push((game, Some(action)));
            }
        }
        for group in for_whole_games.chunks(PRELOADED_AT_ONCE) {
            // With one lane the games come in order, and the processor reads ahead by itself.
            for &(game, _) in group.iter().filter(|_| self.waiting.len() > 1) {
                PausedTurns::preload_match(games.open[game].state());
            }
            group.iter().for_each(|&(game, action)| self.play_on(games, game, action.copied()));
        }
        self.buffer.store_if_full()
    }

    /// Plays a turn, plays on until another must come from outside, and queues that if it is a program's.
    #[inline(always)]
    pub fn play_on(&mut self, games: &mut Games<'_>, game: usize, action: Option<Action>) {
        self.update(games, game);
        let has_paused = games.open[game].play_on(action, games.heartbeat).is_some();
        self.paused.copy_from(game, games.open[game].state());
        if has_paused {
            self.queue(game);
        }
    }

    /// Brings all the games and their journals up to date, so that they can go on in another batch.
    pub fn update_all(&mut self, games: &mut Games<'_>) -> Result {
        (0..games.open.len()).for_each(|game| self.update(games, game));
        std::mem::take(&mut self.buffer).copy_to(games.journals, |_| true)
    }

    /// Gives a game the moves that were played without it.
    #[inline]
    pub fn update(&self, games: &mut Games<'_>, game: usize) {
        let driven = &mut games.open[game].driven;
        driven.waiting = self.paused.copy_to(game, &mut driven.state).or(driven.waiting);
    }

    #[inline(always)]
    fn queue(&mut self, game: usize) {
        if let Some(Route { lane, slot, .. }) =
            self.routes[game * self.seats + self.paused.turn(game)]
        {
            self.waiting[usize::from(lane)].push(WaitingTurn { slot, game: game as u16 });
        }
    }
}
