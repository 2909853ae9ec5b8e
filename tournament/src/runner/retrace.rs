//! Shows a program its turns in games that have been played, at least in part. The games follow
//! their logs, whatever it answers now.
//!
//! This brings a new process up to where an old one was, and tells whether a bot repeats itself.

use wbw_engine::{Action, FaultCause, PlayerState};

use super::driven_game::LoggedGame;
use super::plan::ScheduledGame;
use super::watchdog::Heartbeat;
use crate::model::action_log::ActionLog;
use crate::programs::protocol::{Replies, Turn};
use crate::programs::session::{Asked, Session};

/// One slot of a session.
pub struct RetracedSeat<'a> {
    pub logged: LoggedGame<'a>,
    heartbeat: &'a Heartbeat,
    number: u64,
    seat: usize,
}

impl<'a> RetracedSeat<'a> {
    pub fn new(
        game: &ScheduledGame,
        seat: usize,
        log: &'a ActionLog,
        heartbeat: &'a Heartbeat,
    ) -> Self {
        let logged = LoggedGame::start(game, log, &mut heartbeat.writer(game.number));
        Self { logged, heartbeat, number: game.number, seat }
    }

    pub fn play_the_rest(&mut self) {
        self.logged.advance_to(None, &mut self.heartbeat.writer(self.number));
    }
}

/// One turn, as it was and as the program answers it now.
pub struct RetracedTurn {
    pub slot: usize,
    pub step: u32,
    /// None if it crashed. Such a turn is shown for the sake of its marks.
    pub logged: Option<Action>,
    pub answered: Action,
}

/// The session has started these seats' games, in this order. A slot for which `take` returns false
/// gets no more turns. `take` also has the rest of the turn's reply.
pub fn retrace(
    session: &mut Session,
    seats: &mut [RetracedSeat<'_>],
    mut slots: Vec<usize>,
    mut take: impl FnMut(RetracedTurn, &mut Replies) -> bool,
) -> Asked {
    let mut replies = Replies::default();
    loop {
        let mut seen = Vec::new();
        let mut actions = Vec::new();
        for slot in slots.drain(..) {
            let RetracedSeat { logged, heartbeat, number, seat } = &mut seats[slot];
            let mut observer = heartbeat.writer(*number);
            let is_shown = |cause| matches!(cause, FaultCause::Crash | FaultCause::Panic);
            if logged.advance_to(Some(*seat), &mut observer)
                && logged.due_fault().is_none_or(|fault| is_shown(fault.cause))
            {
                let game = logged.game.state.game();
                let positions: Vec<_> = game.players().iter().map(PlayerState::position).collect();
                seen.push((slot, game.step(), game.balloon(), positions));
                actions.push(logged.play_turn(&mut observer));
            }
        }
        if seen.is_empty() {
            return Ok(());
        }
        let turns = seen.iter().map(|&(slot, step, balloon, ref positions)| Turn {
            slot,
            step,
            balloon,
            positions,
        });
        session.exchange(turns.clone(), &mut replies)?;
        for (row, Turn { slot, step, .. }) in turns.enumerate() {
            let turn =
                RetracedTurn { slot, step, logged: actions[row], answered: replies.actions[row] };
            slots.extend(take(turn, &mut replies).then_some(slot));
        }
    }
}
