//! One process of a program, borrowed for some games, in whichever protocol it speaks.

use std::time::Duration;

use wbw_engine::{FaultCause, View};

use super::clock::Clock;
use super::process::{Process, Trouble};
use super::{Break, Program, singly};
use crate::model::Stop;
use crate::programs::protocol::v1;
use crate::programs::protocol::v2;
use crate::programs::protocol::v2::{Opening, Replies};
use crate::threads::lock;

/// After a [`Break`] it has no process, and takes no more calls.
pub struct Line<'a> {
    program: &'a Program,
    stop: &'a Stop,
    process: Option<Process>,
    slots: usize,
    /// Protocol 1's `game`, which goes out with the first turn.
    opening: Vec<u8>,
    turns: Vec<u8>,
    rows: usize,
    /// The time that its turns took, and in how many exchanges.
    spent: (Duration, u32),
}

impl<'a> Line<'a> {
    pub fn new(program: &'a Program, stop: &'a Stop) -> Self {
        let (opening, turns, spent) = Default::default();
        Self { program, stop, process: None, slots: 0, opening, turns, rows: 0, spent }
    }

    /// Begins these games, whose slots count from 0.
    pub fn start(&mut self, games: &[Opening<'_>], replies: &mut Replies) -> Result<(), Break> {
        self.slots = games.len();
        replies.expect(0, self.slots);
        if self.program.batch.is_none() {
            v1::write_game(&mut self.opening, &games[0]);
            return Ok(());
        }
        let (frame, program, stop) = (v2::start(games), self.program, self.stop);
        self.take_process(&|| program.start_clock(stop), &mut |process, clock| {
            replies.expect(0, games.len());
            process.exchange(&frame, replies, clock).map(|()| program.count_time(clock.used(), 0))
        })
    }

    /// Adds a turn to those that the next exchange asks for.
    #[inline]
    pub fn add_turn(&mut self, slot: usize, view: &View<'_>) {
        self.rows += 1;
        match self.program.batch {
            Some(_) => v2::add_turn(&mut self.turns, slot, view),
            None => v1::write_turn(&mut self.turns, view),
        }
    }

    /// Asks for all the waiting turns, which together have the time of one.
    pub fn exchange(&mut self, replies: &mut Replies) -> Result<(), Break> {
        let (mut turns, rows) = (std::mem::take(&mut self.turns), std::mem::take(&mut self.rows));
        let (program, stop, opening) = (self.program, self.stop, std::mem::take(&mut self.opening));
        let (clock, mut time) =
            (|| Clock::new(program.limits.turn_ms, "--turn-timeout", stop), None);
        replies.expect(rows, self.slots);
        if program.batch.is_some() {
            v2::seal_turns(&mut turns);
        }
        let mut ask = |process: &mut Process, clock: &mut Clock<'_>| {
            if program.batch.is_some() {
                process.exchange(&turns, replies, clock)?;
                time = Some(clock.used());
            } else {
                let (action, used) = singly::ask(program, process, &opening, &turns, clock)?;
                replies.actions.push(action);
                time = Some(used);
            }
            Ok(())
        };
        match self.process.take() {
            Some(process) => self.attempt(process, &mut clock(), &mut ask)?,
            None => self.take_process(&clock, &mut ask)?,
        }
        let (time, (before, exchanges)) = (time.unwrap_or_default(), self.spent);
        self.spent = (before + time, exchanges + 1);
        program.count_time(time, rows);
        turns.clear();
        self.turns = turns;
        Ok(())
    }

    /// Tells the score of each game that is still open.
    pub fn end(&mut self, scores: &[(usize, i64)], replies: &mut Replies) -> Result<(), Break> {
        replies.expect(0, self.slots);
        let Some(process) = self.process.take_if(|_| self.program.batch.is_some()) else {
            return Ok(());
        };
        let (frame, mut clock) = (v2::end(scores), self.program.start_clock(self.stop));
        self.attempt(process, &mut clock, &mut |it, clock| it.exchange(&frame, replies, clock))?;
        self.program.count_time(clock.used(), 0);
        Ok(())
    }

    /// Gives the process back for other games.
    pub fn release(&mut self) {
        lock(&self.program.idle).extend(self.process.take());
    }

    /// What it has printed since the last call, if the user wants to see all of that.
    pub fn printed(&mut self) -> Option<String> {
        self.process.as_mut().filter(|_| self.program.echo).map(Process::printed)
    }

    pub fn echoes(&self) -> bool {
        self.program.echo
    }

    /// How long an exchange of turns has taken on average.
    pub fn pace(&self) -> Duration {
        self.spent.0 / self.spent.1.max(1)
    }

    /// Has an idle process, or else a new one, answer the first message of its games.
    fn take_process(
        &mut self,
        clock: &dyn Fn() -> Clock<'a>,
        first: &mut dyn FnMut(&mut Process, &mut Clock<'_>) -> Result<(), Trouble>,
    ) -> Result<(), Break> {
        let idle = lock(&self.program.idle).pop();
        if let Some(mut process) = idle {
            let has_played = process.has_played;
            process.catch_up();
            process.forget_printed();
            match self.attempt(process, &mut clock(), first) {
                // What it did as its last games ended is no fault in these, and would not replay.
                Err(Break::Fault { fault, ended_well, .. })
                    if has_played && (ended_well || fault.cause == FaultCause::Protocol) =>
                {
                    // Protocol 2 lets a bot ask for a new process in this way.
                    if !(ended_well && self.program.batch.is_some()) {
                        self.program.warn_of_restart(&fault);
                    }
                }
                answered => return answered,
            }
        }
        let (process, _) = self.program.spawn(self.stop)?;
        self.attempt(process, &mut clock(), first)
    }

    fn attempt(
        &mut self,
        mut process: Process,
        clock: &mut Clock<'_>,
        talk: &mut dyn FnMut(&mut Process, &mut Clock<'_>) -> Result<(), Trouble>,
    ) -> Result<(), Break> {
        if let Err(trouble) = talk(&mut process, clock) {
            return Err(self.program.blame(process, trouble, clock));
        }
        process.has_played = true;
        self.process = Some(process);
        Ok(())
    }
}

impl Drop for Line<'_> {
    fn drop(&mut self) {
        lock(&self.program.retired).extend(self.process.take());
    }
}
