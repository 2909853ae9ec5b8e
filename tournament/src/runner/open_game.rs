//! One game of a batch, from its start to its outcome. It is never begun again.

use std::sync::Arc;

use serde_json::value::RawValue;
use wbw_engine::{Fault, Game, Observer, PlayerState, View};

use super::driven_game::DrivenGame;
use super::job::Worker;
use super::plan::ScheduledGame;
use super::recording::Recording;
use super::watchdog::{Heartbeat, HeartbeatWriter};
use crate::model::action_log::{ActionLog, state_digest};
use crate::model::{Finished, Result};
use crate::programs::protocol::players_json;
use crate::programs::session::Program;

pub struct OpenGame<'a> {
    pub driven: DrivenGame,
    recording: Option<Box<dyn Recording>>,
    number: u64,
    /// Apart, since no turn needs it.
    pub details: Box<Details<'a>>,
}

pub struct Details<'a> {
    pub scheduled: ScheduledGame<'a>,
    pub players: Box<RawValue>,
    /// The seats whose programs have heard their scores, and answered.
    pub ended_seats: Vec<usize>,
}

/// The heartbeat, and the recording if there is one.
pub struct GameObserver<'a> {
    heartbeat: HeartbeatWriter<'a>,
    recording: Option<&'a mut Box<dyn Recording>>,
}

impl<'a> OpenGame<'a> {
    pub fn start(scheduled: ScheduledGame<'a>, worker: Worker<'_>) -> Result<Self> {
        let mut recording = worker.job.plan.start_recording(&scheduled)?;
        let number = scheduled.number;
        let mut observer = GameObserver::new(worker.heartbeat, number, recording.as_mut());
        let driven = DrivenGame::start(&scheduled, &mut observer);
        drop(observer);
        let players = players_json(driven.state.game());
        let details = Box::new(Details { scheduled, players, ended_seats: Vec::new() });
        Ok(Self { driven, recording, number, details })
    }

    #[inline]
    pub fn observed<'s>(
        &'s mut self,
        heartbeat: &'s Heartbeat,
    ) -> (&'s mut DrivenGame, GameObserver<'s>) {
        (&mut self.driven, GameObserver::new(heartbeat, self.number, self.recording.as_mut()))
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch_index::prefetch_index(std::slice::from_ref(&self.recording), 0);
        self.driven.prefetch();
    }

    /// The programs that have yet to finish this game, each with its seat.
    pub fn open_seats(&self) -> impl Iterator<Item = (usize, &'a Arc<Program>)> {
        let programs = self.details.scheduled.programs();
        programs.filter(|(seat, _)| {
            !self.driven.has_faulted(*seat) && !self.details.ended_seats.contains(seat)
        })
    }

    /// Its first program's place in the turn order, and the seats in the order that they play from there.
    pub fn turn_cycle(&self) -> (usize, Vec<usize>) {
        let state = &self.driven.state;
        let mut seats: Vec<_> = state.game().players().iter().map(PlayerState::entrant).collect();
        let first_program = self.details.scheduled.programs().next();
        let turn = first_program.map_or(0, |(seat, _)| state.turn_of(seat));
        seats.rotate_left(turn);
        (turn, seats)
    }

    pub fn is_recorded(&self) -> bool {
        self.recording.is_some()
    }

    pub fn wants_marks(&self) -> bool {
        self.recording.as_ref().is_some_and(|recording| recording.wants_marks())
    }

    pub fn pass_on_printed(&mut self, seat: usize, text: &str) {
        if let Some(recording) = &mut self.recording {
            recording.printed(seat, text);
        }
    }

    pub fn score(&self, seat: usize) -> i64 {
        let state = &self.driven.state;
        state.game().players()[state.turn_of(seat)].record().score()
    }

    /// The log of the game so far.
    pub fn log(&self, actions: Vec<u8>) -> ActionLog {
        let state = &self.driven.state;
        let faults = self.details.scheduled.programs().filter_map(|(seat, _)| {
            let fault = state.game().players()[state.turn_of(seat)].record().fault.as_deref()?;
            Some((seat, fault.clone()))
        });
        ActionLog { actions, faults: faults.collect(), ..ActionLog::default() }
    }

    /// Returns the outcome, and the log of the game but for its actions.
    pub fn finish(mut self, heartbeat: &Heartbeat) -> Result<(Finished, ActionLog)> {
        let ending = state_digest(self.driven.state.game());
        let mut observer = GameObserver::new(heartbeat, self.number, self.recording.as_mut());
        let outcome = self.driven.finish(&mut observer);
        drop(observer);
        self.recording.map_or(Ok(()), |recording| recording.finish())?;

        let scheduled = self.details.scheduled;
        let faults = scheduled.programs().filter_map(|(seat, _)| {
            let mut fault = outcome.records[seat].fault.as_deref()?.clone();
            // It may differ between equal runs.
            fault.evidence.clear();
            Some((seat, fault))
        });
        let log = ActionLog { faults: faults.collect(), ending, ..ActionLog::default() };
        Ok((scheduled.finished(outcome), log))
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
