//! A program in a process of this system.

use std::time::{Duration, Instant};

use super::affinity;
use super::child::Child;
use super::ending::Ending;
use super::interface::{Process, Received};
use super::invocation::Invocation;
use super::meter::{Meter, OwnTime};
use super::pipe::Pipe;
use crate::model::{Error, ErrorKind, Result};

pub struct SystemProcess {
    child: Child,
    pipe: Pipe,
    meter: Meter,
    /// The thread that shares its worker's core, and how many threads there were then.
    placed: (Option<i32>, usize),
}

impl SystemProcess {
    pub fn start(invocation: &Invocation) -> Result<Box<dyn Process>> {
        let (child, input, output, errors) = affinity::unpinned(|| Child::start(invocation))?;
        let pipe = Pipe::new(input, output, errors).map_err(|error| {
            Error::new(ErrorKind::HostLimit, format!("cannot open a pipe to a bot: {error}"))
        })?;
        let meter = Meter::new(child.running.root);
        Ok(Box::new(Self { child, pipe, meter, placed: (None, 0) }))
    }
}

impl Process for SystemProcess {
    fn transfer(
        &mut self,
        unsent: &mut &[u8],
        received: &mut Received,
        wait: Duration,
        is_awaited: bool,
    ) -> Duration {
        let wait = wait.min(self.meter.until_look());
        let start = Instant::now();
        let has_read = self.pipe.transfer(unsent, received, wait);
        if !is_awaited {
            return start.elapsed().min(wait);
        }
        let unsent_before = unsent.len();
        let waits_for_us = || {
            has_read
                || self.pipe.transfer(unsent, received, Duration::ZERO)
                || unsent.len() < unsent_before
        };
        self.meter.add_wait(start, wait, waits_for_us)
    }

    fn read_time(&mut self) -> OwnTime {
        self.meter.read()
    }

    fn share_core(&mut self) {
        let placed = (self.meter.lone_answering_thread(), self.meter.threads().count());
        if std::mem::replace(&mut self.placed, placed) != placed {
            affinity::place(self.meter.threads(), placed.0);
        }
    }

    fn is_running(&self) -> bool {
        self.meter.is_answering_thread_runnable()
    }

    fn is_reading_input(&self) -> Option<bool> {
        self.meter.is_reading_input()
    }

    fn unread_input(&self) -> usize {
        self.pipe.unread_input()
    }

    fn shared_memory(&mut self) -> Option<&mut [u8]> {
        self.child.running.shared_memory.as_deref_mut()
    }

    fn close_input(&mut self) {
        self.pipe.close_input();
    }

    fn ending(&mut self) -> Option<Ending> {
        self.child.ending()
    }

    fn kill(&mut self) -> Ending {
        self.child.kill()
    }
}
