//! One process of a program, borrowed for some games.

use std::time::Duration;

use wbw_engine::{FaultCause, View};

use super::budget::Usage;
use super::failure::{Failure, Stage};
use super::program::{BotProcess, Caller, Program};
use crate::programs::process::connection::{ExchangeError, Request};
use crate::programs::protocol::{
    GameStart, Protocol, Replies, StrayLine, Turn, row_bytes, shared_turns_frame, write_row,
};

/// How long a new process is watched for a reply to a message that takes none.
const LISTEN_FOR_REPLY: Duration = Duration::from_millis(30);
/// The longest wait for a second line after one that may be stray.
const LISTEN_FOR_SECOND_LINE: Duration = Duration::from_secs(2);
/// Games that end sooner than this after a reading of the program's time get none of their own.
const READ_EVERY: Duration = Duration::from_millis(20);

/// After a [`Failure`] it has no process, and can only be closed.
pub struct Session<'a> {
    program: &'a Program,
    protocol: &'a dyn Protocol,
    caller: Caller<'a>,
    process: Option<BotProcess>,
    slots: usize,
    /// The time for all its games, if there is a budget.
    allowance: Option<Duration>,
    /// The next message, as far as it is written.
    message: Vec<u8>,
    /// The bytes at its start that take no reply.
    unanswered: usize,
    /// How much of the next message is in the process's shared memory instead.
    shared_bytes: usize,
    waiting_turns: usize,
    turns: u64,
}

/// A session between two exchanges, for a caller that cannot hold a borrow meanwhile.
#[derive(Default)]
pub struct PausedSession {
    process: Option<BotProcess>,
    slots: usize,
    message: Vec<u8>,
    unanswered: usize,
}

impl PausedSession {
    pub fn resume<'a>(self, program: &'a Program, caller: Caller<'a>) -> Session<'a> {
        let mut session = Session::new(program, caller);
        session.process = self.process;
        session.slots = self.slots;
        session.message = self.message;
        session.unanswered = self.unanswered;
        session
    }
}

impl<'a> Session<'a> {
    pub fn new(program: &'a Program, caller: Caller<'a>) -> Self {
        Self {
            program,
            protocol: program.protocol(),
            caller,
            process: None,
            slots: 0,
            allowance: None,
            message: Vec::new(),
            unanswered: 0,
            shared_bytes: 0,
            waiting_turns: 0,
            turns: 0,
        }
    }

    /// It must have no turns waiting, and its program no budget.
    pub fn pause(mut self) -> PausedSession {
        PausedSession {
            process: self.process.take(),
            slots: self.slots,
            message: std::mem::take(&mut self.message),
            unanswered: self.unanswered,
        }
    }

    /// Begins these games, whose slots count from 0.
    pub fn start(&mut self, games: &[GameStart<'_>], replies: &mut Replies) -> Result<(), Failure> {
        self.slots = games.len();
        self.message.clear();
        self.allowance = self.program.budget().allowance(games.len());
        if !self.protocol.write_start(&mut self.message, games) {
            self.unanswered = self.message.len();
            replies.expect(0, self.slots);
            return Ok(());
        }
        let sent = self.send(Stage::Start, replies);
        // It may be far larger than any later message.
        self.message = Vec::new();
        sent
    }

    /// Adds a turn to those that the next exchange asks for.
    #[inline(always)]
    pub fn add_turn(&mut self, turn: Turn<'_>) {
        self.waiting_turns += 1;
        let memory = self.process.as_mut().and_then(|it| it.connection.shared_memory());
        // All of a session's games have as many seats, so either every row fits or none is put there.
        match memory.filter(|memory| self.slots * row_bytes(turn) <= memory.len()) {
            Some(memory) => {
                self.shared_bytes += write_row(&mut memory[self.shared_bytes..], turn);
            }
            None => self.protocol.write_turn(&mut self.message, turn),
        }
    }

    /// The same for the turn of a whole game.
    pub fn add_view(&mut self, slot: usize, view: &View<'_>) {
        let positions: Vec<_> = view.players().map(|player| player.position()).collect();
        self.add_turn(Turn {
            slot,
            step: view.step(),
            balloon: view.balloon(),
            positions: &positions,
        });
    }

    /// Asks for all the waiting turns, which together have the time of one.
    pub fn exchange(&mut self, replies: &mut Replies) -> Result<(), Failure> {
        match std::mem::take(&mut self.shared_bytes) {
            0 => self.protocol.finish_turns(&mut self.message),
            length => self.message = shared_turns_frame(length),
        }
        self.turns += self.waiting_turns as u64;
        self.send(Stage::Turns, replies)
    }

    /// Tells the score of each game that is still open.
    pub fn end(&mut self, scores: &[(usize, i64)], replies: &mut Replies) -> Result<(), Failure> {
        replies.expect(0, self.slots);
        let interval = self.allowance.map_or(READ_EVERY, |time| READ_EVERY.min(time / 16));
        if self.process.as_ref().is_some_and(|it| it.connection.meter().since_reading() > interval)
        {
            self.review()?;
        }
        if self.process.is_some() && self.protocol.write_end(&mut self.message, scores) {
            self.send(Stage::End, replies)?;
        }
        Ok(())
    }

    /// Reads the program's time, with what it has computed between turns, and holds it to its budget.
    pub fn review(&mut self) -> Result<(), Failure> {
        let Some(mut process) = self.process.take() else { return Ok(()) };
        process.connection.read_time(self.caller.core, false);
        let checked = process.connection.check_budget(self.budget_of(&process));
        self.keep_or_blame(process, Stage::Turns, checked)
    }

    /// Charges the program for its games, which have ended, and gives its process back.
    pub fn close(mut self) {
        let time = self.process.as_mut().map_or(Duration::ZERO, BotProcess::take_uncharged);
        self.program.budget().charge(Usage { time, games: self.slots as u32, turns: self.turns });
        self.discard();
    }

    /// Gives its process back at no cost, since its games will begin again.
    pub fn discard(mut self) {
        if let Some(mut process) = self.process.take() {
            process.take_uncharged();
            process.is_warm = true;
            self.program.put_back(process, self.caller.worker);
        }
    }

    /// What it has printed since the last call, if the user wants to see all of that.
    pub fn printed(&mut self) -> Option<String> {
        let process = self.process.as_mut().filter(|_| self.program.echoes())?;
        Some(process.connection.printed())
    }

    /// How long its process has been waited for, by the wall clock.
    pub fn waited(&self) -> Duration {
        self.process.as_ref().map_or(Duration::ZERO, |it| it.connection.meter().waited())
    }

    pub fn slots(&self) -> usize {
        self.slots
    }

    fn send(&mut self, stage: Stage, replies: &mut Replies) -> Result<(), Failure> {
        let sent = match self.process.take() {
            Some(process) => self.send_to(process, stage, replies),
            None => self.send_first(stage, replies),
        };
        self.message.clear();
        self.unanswered = 0;
        self.waiting_turns = 0;
        for fault in replies.faults.values_mut().filter(|fault| fault.place.is_none()) {
            fault.place = stage.place();
        }
        sent
    }

    /// Has an idle process, or else a new one, answer the first message of these games.
    fn send_first(&mut self, stage: Stage, replies: &mut Replies) -> Result<(), Failure> {
        if let Some(mut process) = self.program.take_idle(self.caller.worker) {
            let has_played = process.has_played;
            // So that one game's evidence holds nothing from the game before.
            process.connection.printed();
            match self.send_to(process, stage, replies) {
                // What it did as its last games ended is no fault in these, and would not replay.
                Err(Failure::Fault(failed))
                    if has_played
                        && (failed.ended_well || failed.fault.cause == FaultCause::Protocol) =>
                {
                    if !(failed.ended_well && self.protocol.allows_exit()) {
                        self.program.warn_of_restart(&failed.fault);
                    }
                }
                answered => return answered,
            }
        }
        let (process, _) = self.program.start_process(self.caller)?;
        self.send_to(process, stage, replies)
    }

    fn send_to(
        &mut self,
        mut process: BotProcess,
        stage: Stage,
        replies: &mut Replies,
    ) -> Result<(), Failure> {
        let answered = self.request(&mut process, stage, replies);
        process.has_played = true;
        self.keep_or_blame(process, stage, answered)
    }

    fn keep_or_blame(
        &mut self,
        process: BotProcess,
        stage: Stage,
        outcome: Result<(), ExchangeError>,
    ) -> Result<(), Failure> {
        if let Err(error) = outcome {
            return Err(self.program.blame(process, stage, error));
        }
        self.process = Some(process);
        Ok(())
    }

    /// The most that a process's meter may show.
    fn budget_of(&self, process: &BotProcess) -> Option<Duration> {
        // A runtime warms up in its first games, which costs what a restart does not win back.
        let warm_up = self.program.budget().per_game().filter(|_| !process.is_warm);
        Some(process.charged + self.allowance? + warm_up.unwrap_or_default())
    }

    fn request(
        &self,
        process: &mut BotProcess,
        stage: Stage,
        replies: &mut Replies,
    ) -> Result<(), ExchangeError> {
        let Caller { stop, core, .. } = self.caller;
        let budget = self.budget_of(process);
        let connection = &mut process.connection;
        let mut message = &self.message[..];
        if self.unanswered > 0 && !process.has_played {
            connection.listen(&message[..self.unanswered], LISTEN_FOR_REPLY, stop);
            message = &message[self.unanswered..];
        }
        if let Some(mistake) = self.protocol.mistake_in_unasked(connection.unasked()) {
            return Err(ExchangeError::Mistake(mistake));
        }

        let limit = stage.time_limit(self.program.limits());
        let request = Request { message, limit, budget, stop, core, on_wait: &|_, _| {} };
        replies.expect(self.waiting_turns, self.slots);
        connection.request(&request, &mut |output| {
            Ok((self.protocol.read(output, replies)?, replies.is_whole()))
        })?;

        if let Some(StrayLine { keys, mistake }) = replies.maybe_stray.take()
            && !self.program.is_known_reply(&keys)
        {
            if connection.listen(&[], limit.min(LISTEN_FOR_SECOND_LINE), stop).starts_with(b"{") {
                return Err(ExchangeError::Mistake(mistake));
            }
            self.program.add_known_reply(keys);
        }
        Ok(())
    }
}

/// A process whose games were called off takes no more, and waits to end with the rest.
impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.process.take().into_iter().for_each(|process| self.program.retire(process));
    }
}
