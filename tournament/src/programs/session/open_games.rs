//! One process of a program, borrowed for some games.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use wbw_engine::FaultCause;

use super::budget::Usage;
use super::failure::{Asked, Blame, Failure, Stage, over_budget};
use super::program::{BotProcess, Caller, Program};
use crate::programs::process::connection::{Connection, ExchangeError, Exchanged, Request};
use crate::programs::protocol::{
    GameStart, ONE_LINE, Replies, Turn, row_bytes, shared_turns_frame, starts_with_reply, write_row,
};

/// How long a new process is watched for a reply to a message that takes none.
const LISTEN_FOR_REPLY: Duration = Duration::from_millis(30);
/// The longest wait for a second line after one that may be stray.
const LISTEN_FOR_SECOND_LINE: Duration = Duration::from_secs(2);

/// After a [`Failure`] it has no process. It can then be closed, or started again in a new one.
pub struct Session {
    pub program: Arc<Program>,
    caller: Caller,
    process: Option<BotProcess>,
    /// Whether its process had other games before these.
    has_used_process: bool,
    /// Its own time in these games, as of the last reading.
    pub time: Duration,
    has_failed: bool,
    /// Whether it is sent what it has answered before, which costs it nothing.
    is_repeating: bool,
    slots: usize,
    /// The next message, as far as it is written.
    message: Vec<u8>,
    /// The bytes at its start that take no reply.
    unanswered: usize,
}

impl Session {
    pub fn new(program: &Arc<Program>, caller: Caller) -> Self {
        Self {
            program: Arc::clone(program),
            caller,
            process: None,
            has_used_process: false,
            time: Duration::ZERO,
            has_failed: false,
            is_repeating: false,
            slots: 0,
            message: Vec::new(),
            unanswered: 0,
        }
    }

    /// Says whether the messages from here on are ones that the program has answered before.
    pub fn set_repeating(&mut self, is_repeating: bool) {
        if is_repeating != self.is_repeating {
            self.charge();
            self.is_repeating = is_repeating;
        }
    }

    /// Begins these games, whose slots count from 0.
    pub fn start(&mut self, games: &[GameStart<'_>], replies: &mut Replies) -> Asked {
        if self.program.budget.is_spent(Usage::default()) {
            return Err(over_budget(self.program.limits));
        } else if let Some(fault) = &self.program.lasting_fault {
            return Err(fault.clone().into());
        }
        self.slots = games.len();
        self.message.clear();
        if !self.program.hello().protocol.write_start(&mut self.message, games) {
            self.unanswered = self.message.len();
            replies.expect(0, self.slots);
            return Ok(());
        }
        let sent = self.send(Stage::Start, 0, replies);
        // It may be far larger than any later message.
        self.message = Vec::new();
        sent
    }

    /// Asks for these turns, which together have the time of one.
    pub fn exchange<'a>(
        &mut self,
        turns: impl ExactSizeIterator<Item = Turn<'a>>,
        replies: &mut Replies,
    ) -> Asked {
        let count = turns.len();
        let mut turns = turns.peekable();
        let length = count * turns.peek().map_or(0, |&turn| row_bytes(turn));
        let memory = self.process.as_mut().and_then(|it| it.connection.process.shared_memory());
        if let Some(memory) = memory.and_then(|memory| memory.get_mut(..length)) {
            turns.fold(0, |written, turn| written + write_row(&mut memory[written..], turn));
            self.message.extend(shared_turns_frame(length));
        } else {
            self.program.hello().protocol.write_turns(&mut self.message, &mut turns);
        }
        self.send(Stage::Turns, count, replies)
    }

    /// Tells the scores of games that have ended.
    pub fn end(&mut self, scores: &[(usize, i64)], replies: &mut Replies) -> Asked {
        replies.expect(0, self.slots);
        let Some(process) = &mut self.process else { return Ok(()) };
        if self.program.hello().protocol.write_end(&mut self.message, scores) {
            self.send(Stage::End, 0, replies)?;
        } else if starts_with_reply(process.connection.listen_until_at_rest(&self.caller.stop)) {
            // Its replies have been a turn late since it wrote one too many.
            return Err(self.fail(Stage::Turns, extra_line()));
        }
        if self.program.limits.game_ms.is_some() { self.review() } else { Ok(()) }
    }

    /// Reads the program's time, with what it has computed between turns, and holds it to its budget.
    pub fn review(&mut self) -> Asked {
        self.charge();
        if self.process.is_some() && self.program.budget.is_spent(Usage::default()) {
            return Err(self.fail(Stage::Turns, ExchangeError::OverBudget));
        }
        Ok(())
    }

    /// Gives its process back, once its games have ended.
    pub fn close(mut self) {
        let games = if self.is_repeating { 0 } else { self.slots as u64 };
        self.program.budget.charge(Usage { games, ..Usage::default() });
        self.put_back();
    }

    /// Gives its process back in the middle of its games. One that cannot be told so is ended.
    pub fn call_off(mut self) {
        self.charge();
        self.process.take_if(|_| !self.program.hello().protocol.has_ends());
        self.put_back();
    }

    fn put_back(&mut self) {
        if let Some(process) = self.process.take() {
            self.program.put_back(process, self.caller.worker);
        }
    }

    /// What it has printed since the last call, if the user wants to see all of that.
    pub fn printed(&mut self) -> Option<String> {
        let process = self.process.as_mut().filter(|_| self.program.echoes)?;
        Some(process.connection.printed())
    }

    fn charge(&mut self) {
        let time = self.process.as_mut().map_or(Duration::ZERO, BotProcess::take_uncharged);
        self.program.budget.charge(self.usage(time));
        self.time += time;
    }

    fn usage(&self, time: Duration) -> Usage {
        if self.is_repeating {
            return Usage { repeating: time, ..Usage::default() };
        }
        Usage { playing: time, ..Usage::default() }
    }

    fn send(&mut self, stage: Stage, turns: usize, replies: &mut Replies) -> Asked {
        let sent = match self.process {
            Some(_) => self.request(stage, turns, replies).map_err(|error| self.fail(stage, error)),
            None => self.send_first(stage, turns, replies),
        };
        self.message.clear();
        self.unanswered = 0;
        for fault in replies.faults.values_mut() {
            self.program.note_fault();
            fault.place = fault.place.take().or(stage.place());
        }
        sent
    }

    /// Has an idle process, or else a new one, answer the first message of these games.
    fn send_first(&mut self, stage: Stage, turns: usize, replies: &mut Replies) -> Asked {
        if !self.has_failed
            && let Some(mut process) = self.program.take_idle(self.caller.worker)
        {
            self.has_used_process = process.has_played;
            // So that one game's evidence holds nothing from the game before.
            process.connection.printed();
            self.process = Some(process);
            let Err(error) = self.request(stage, turns, replies) else { return Ok(()) };
            // What it did as its last games ended is no fault in these.
            let is_from_before = matches!(error, ExchangeError::Ended | ExchangeError::Mistake(_));
            if !(self.has_used_process && is_from_before) {
                return Err(self.fail(stage, error));
            }
            let process = self.process.take().expect("a request keeps its process");
            match self.program.end_failed(process, stage, error) {
                Failure::Fault(failed)
                    if failed.ended_well && self.program.hello().protocol.has_ends() => {}
                Failure::Fault(failed) => self.program.note_restart(&failed.fault),
                fatal => return Err(fatal),
            }
        }
        self.has_used_process = false;
        let started = self.program.start_process(&self.caller.stop);
        self.process = Some(started.map_err(|failure| self.assign_blame(failure))?.0);
        self.request(stage, turns, replies).map_err(|error| self.fail(stage, error))
    }

    /// Ends its process, and says what follows for its games.
    #[cold]
    fn fail(&mut self, stage: Stage, error: ExchangeError) -> Failure {
        let mut process = self.process.take().expect("only a process can fail");
        let time = process.take_uncharged();
        let failure = self.assign_blame(self.program.end_failed(process, stage, error));
        let is_fault =
            matches!(&failure, Failure::Fault(failed) if failed.blame == Blame::TheseGames);
        let no_fault = Usage { repeating: time, ..Usage::default() };
        self.program.budget.charge(if is_fault { self.usage(time) } else { no_fault });
        failure
    }

    /// A game has a fault only if it fails alone. Its process may have died for lack of memory that
    /// earlier games took, so a crash must also happen in a new process.
    fn assign_blame(&mut self, failure: Failure) -> Failure {
        let Failure::Fault(mut failed) = failure else { return failure };
        self.has_failed = true;
        let is_crash = failed.fault.cause == FaultCause::Crash;
        failed.blame = match failed.fault.cause {
            FaultCause::Budget => Blame::TheseGames,
            _ if self.slots > 1 => Blame::SomeOfThem,
            _ if is_crash && self.has_used_process => Blame::PerhapsEarlierGames,
            _ => Blame::TheseGames,
        };
        if failed.blame == Blame::TheseGames {
            self.program.note_fault();
        } else if is_crash {
            self.program.note_restart(&failed.fault);
        }
        Failure::Fault(failed)
    }

    fn request(&mut self, stage: Stage, turns: usize, replies: &mut Replies) -> Exchanged {
        let Self { program, caller: Caller { stop, .. }, is_repeating, .. } = self;
        let protocol = program.hello().protocol;
        let process = self.process.as_mut().expect("it has started");
        let connection = &mut process.connection;
        let mut message = &self.message[..];
        if !std::mem::replace(&mut process.has_played, true) && self.unanswered > 0 {
            connection.listen(&message[..self.unanswered], LISTEN_FOR_REPLY, stop);
            message = &message[self.unanswered..];
        }
        if let Some(mistake) = protocol.mistake_in_unasked(connection.unasked()) {
            return Err(ExchangeError::Mistake(mistake));
        }

        let on_wait = |_, connection: &Connection| {
            let playing = connection.time - process.charged;
            let more = Usage { playing, ..Usage::default() };
            let is_over = !*is_repeating && program.budget.is_spent(more);
            if is_over { Err(ExchangeError::OverBudget) } else { Ok(()) }
        };
        let limit = stage.time_limit(program.limits);
        replies.expect(turns, self.slots);
        connection
            .request(&Request { message, limit, stop, on_wait: &on_wait }, &mut |output| {
                Ok((protocol.read(output, replies)?, replies.is_whole()))
            })?;

        if !protocol.has_ends() && connection.process.unread_input() >= message.len() {
            return Err(extra_line());
        }
        if let Some(mistake) = replies.maybe_stray.take()
            && !program.waits_with_other_keys.load(Relaxed)
        {
            if connection.listen(&[], limit.min(LISTEN_FOR_SECOND_LINE), stop).starts_with(b"{") {
                return Err(ExchangeError::Mistake(mistake));
            }
            program.waits_with_other_keys.store(true, Relaxed);
        }
        Ok(())
    }
}

fn extra_line() -> ExchangeError {
    ExchangeError::Mistake(format!("it wrote more replies than it had turns. {ONE_LINE}"))
}

/// A process whose games were left unfinished takes no more, and waits to end with the rest.
impl Drop for Session {
    fn drop(&mut self) {
        self.process.take().into_iter().for_each(|process| self.program.retire(process));
    }
}
