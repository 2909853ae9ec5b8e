//! One game of a batch, from its start to its outcome.

use std::cell::OnceCell;

use serde_json::value::RawValue;
use wbw_engine::{Action, Match, Observer};

use super::driven_game::{DrivenGame, LoggedGame};
use super::journal::Journal;
use super::plan::ScheduledGame;
use super::recording::OptionalRecording;
use super::watchdog::Heartbeat;
use crate::model::action_log::{ActionLog, write_action};
use crate::model::{Finished, Result};
use crate::programs::protocol::{GameStart, players_json};

/// A game that waits for a learner or a program, or is over. It cannot leave its thread, since a
/// compiled-in bot cannot.
pub struct OpenGame {
    pub(super) driven: DrivenGame,
    pub(super) recording: OptionalRecording,
    number: u64,
    /// Apart, since no turn needs it.
    pub(super) scheduled: Box<ScheduledGame>,
    /// It is written when a program first needs it.
    players: OnceCell<Box<RawValue>>,
}

impl OpenGame {
    /// The game as it stands at the end of a log.
    pub(crate) fn start(
        scheduled: ScheduledGame,
        log: &ActionLog,
        mut recording: OptionalRecording,
        heartbeat: &Heartbeat,
    ) -> Self {
        let number = scheduled.number;
        let observer = &mut (&mut heartbeat.writer(number), &mut recording);
        let mut logged = LoggedGame::start(&scheduled, log, observer);
        logged.advance_to(None, observer);
        let scheduled = Box::new(scheduled);
        Self { driven: logged.game, recording, number, scheduled, players: OnceCell::new() }
    }

    /// All of the game.
    #[inline]
    pub fn state(&self) -> &Match {
        &self.driven.state
    }

    /// The place in the line-up of the learner or program whose turn it is, unless the game is over.
    #[inline]
    pub fn mover(&self) -> Option<usize> {
        self.driven.waiting
    }

    /// The score so far at a place in the line-up.
    #[inline]
    pub fn score(&self, entrant: usize) -> i64 {
        self.state().game().players()[self.state().turn_of(entrant)].record().score()
    }

    /// Plays a learner's turn, and the compiled-in bots' turns that follow it.
    #[inline]
    pub fn play(&mut self, action: Action, journal: &mut Journal) {
        write_action(&mut journal.log.actions, &action);
        self.driven.play(action, &mut ());
        self.driven.advance(&mut ());
    }

    /// Plays a program's turn, if it has an action, and returns the next [mover](Self::mover).
    #[inline(always)]
    pub(super) fn play_on(
        &mut self,
        action: Option<Action>,
        heartbeat: &Heartbeat,
    ) -> Option<usize> {
        let observer = &mut (&mut heartbeat.writer(self.number), &mut self.recording);
        if let Some(action) = action {
            self.driven.play(action, observer);
        }
        self.driven.advance(observer)
    }

    pub(super) fn share_played(&self) -> f64 {
        f64::from(self.state().game().step()) / f64::from(self.scheduled.steps)
    }

    /// What a seat's program is told as this game begins.
    pub(super) fn game_start(&self, seat: usize) -> GameStart<'_> {
        let players = self.players.get_or_init(|| players_json(self.state().game()));
        let recorded = self.recording.wants_marks();
        GameStart { recorded, ..self.scheduled.game_start(self.state(), players, seat) }
    }

    pub(super) fn finish(mut self, heartbeat: &Heartbeat) -> Result<Finished> {
        let outcome =
            self.driven.finish(&mut (&mut heartbeat.writer(self.number), &mut self.recording));
        self.recording.finish()?;
        Ok(self.scheduled.finished(outcome))
    }
}
