//! One game of a batch, from its start to its outcome.

use std::cell::OnceCell;

use serde_json::value::RawValue;
use wbw_engine::{Action, Fault, Game, Match, Observer, PlayerState, View};

use super::driven_game::{DrivenGame, LoggedGame};
use super::journal::Journal;
use super::plan::ScheduledGame;
use super::recording::Recording;
use super::watchdog::{Heartbeat, HeartbeatWriter};
use crate::model::action_log::{ActionLog, write_action};
use crate::model::{Finished, Result};
use crate::programs::protocol::{GameStart, players_json};

/// A game that waits for a learner or a program, or is over. It cannot leave its thread, since a
/// compiled-in bot cannot.
pub struct OpenGame {
    pub(super) driven: DrivenGame,
    recording: Option<Box<dyn Recording>>,
    number: u64,
    /// Apart, since no turn needs it.
    pub(super) scheduled: Box<ScheduledGame>,
    /// It is written when a program first needs it.
    players: OnceCell<Box<RawValue>>,
}

/// The heartbeat, and the recording if there is one.
pub struct GameObserver<'a> {
    heartbeat: HeartbeatWriter<'a>,
    recording: Option<&'a mut Box<dyn Recording>>,
}

impl OpenGame {
    /// The game as it stands at the end of a log.
    pub(crate) fn start(
        scheduled: ScheduledGame,
        log: &ActionLog,
        mut recording: Option<Box<dyn Recording>>,
        heartbeat: &Heartbeat,
    ) -> Self {
        let number = scheduled.number;
        let mut observer = GameObserver::new(heartbeat, number, recording.as_mut());
        let mut logged = LoggedGame::start(&scheduled, log, &mut observer);
        logged.advance_to(None, &mut observer);
        drop(observer);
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
        let mut observer = GameObserver::new(heartbeat, self.number, self.recording.as_mut());
        if let Some(action) = action {
            self.driven.play(action, &mut observer);
        }
        self.driven.advance(&mut observer)
    }

    pub(super) fn is_recorded(&self) -> bool {
        self.recording.is_some()
    }

    pub(super) fn share_played(&self) -> f64 {
        f64::from(self.state().game().step()) / f64::from(self.scheduled.steps)
    }

    /// Its first program's place in the turn order, and the seats in the order that they play from there.
    pub(super) fn turn_cycle(&self) -> (usize, Vec<usize>) {
        let state = self.state();
        let mut seats: Vec<_> = state.game().players().iter().map(PlayerState::entrant).collect();
        let turn = self.scheduled.programs().next().map_or(0, |(seat, _)| state.turn_of(seat));
        seats.rotate_left(turn);
        (turn, seats)
    }

    /// What a seat's program is told as this game begins.
    pub(super) fn game_start(&self, seat: usize) -> GameStart<'_> {
        let players = self.players.get_or_init(|| players_json(self.state().game()));
        let recorded = self.recording.as_ref().is_some_and(|recording| recording.wants_marks());
        GameStart { recorded, ..self.scheduled.game_start(self.state(), players, seat) }
    }

    pub(super) fn pass_on_printed(&mut self, seat: usize, text: &str) {
        if let Some(recording) = &mut self.recording {
            recording.printed(seat, text);
        }
    }

    pub(super) fn finish(mut self, heartbeat: &Heartbeat) -> Result<Finished> {
        let mut observer = GameObserver::new(heartbeat, self.number, self.recording.as_mut());
        let outcome = self.driven.finish(&mut observer);
        drop(observer);
        self.recording.map_or(Ok(()), |recording| recording.finish())?;
        Ok(self.scheduled.finished(outcome))
    }
}

impl<'a> GameObserver<'a> {
    #[inline]
    pub fn new(
        heartbeat: &'a Heartbeat,
        number: u64,
        recording: Option<&'a mut Box<dyn Recording>>,
    ) -> Self {
        Self { heartbeat: heartbeat.writer(number), recording }
    }
}

impl Observer for GameObserver<'_> {
    fn wants_marks(&self) -> bool {
        self.recording.as_ref().is_some_and(|recording| recording.wants_marks())
    }

    // The heartbeat comes first, since a recording may wait on a disk.
    #[inline]
    fn frame(&mut self, game: &Game) {
        self.heartbeat.frame(game);
        if let Some(recording) = &mut self.recording {
            recording.frame(game);
        }
    }

    #[inline]
    fn stepping(&mut self, step: u32) {
        self.heartbeat.stepping(step);
    }

    #[inline]
    fn acting(&mut self, seat: usize) {
        self.heartbeat.acting(seat);
    }

    #[inline]
    fn turn(&mut self, seat: usize, view: &View<'_>) {
        if let Some(recording) = &mut self.recording {
            recording.turn(seat, view);
        }
    }

    fn seating(&mut self, seat: usize) {
        self.heartbeat.seating(seat);
    }

    fn fault(&mut self, seat: usize, fault: &mut Fault) {
        self.heartbeat.fault(seat, fault);
    }
}
