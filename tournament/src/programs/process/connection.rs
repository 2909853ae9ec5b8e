//! One running program: a message in and a reply out, within a limit on its own time.

use std::time::{Duration, Instant};

use super::affinity::Core;
use super::child::Child;
use super::ending::Ending;
use super::invocation::Invocation;
use super::meter::Meter;
use super::pipe::{Pipe, Received};
use super::shared_memory::SharedMemory;
use super::timer::Timer;
use crate::model::{Error, ErrorKind, Result, Stop};

/// The most of its standard error that is kept between two looks, and of output that is not due.
const KEPT_BYTES: usize = 64 * 1024;
/// How long a program that has closed its output may take to end.
const TIME_TO_EXIT: Duration = Duration::from_secs(5);
/// Its threads are placed after these requests, and then whenever its time is read.
const PLACED_AFTER: [u64; 2] = [8, 64];
/// With less processor time than this between two readings, they say too little to place a thread.
const LEAST_ACTIVITY: Duration = Duration::from_micros(10);

pub enum ExchangeError {
    Ended,
    Stopped,
    Late(Lateness),
    /// Its time in all has passed [`Request::budget`].
    OverBudget,
    /// What it wrote is wrong, in this way.
    Mistake(String),
}

/// What a program was doing when its time ran out.
pub enum Lateness {
    /// It had not taken the whole message.
    NotReading,
    PartialReply,
    /// It had written nothing, and was reading its input, if that could be told.
    Silent {
        is_reading: Option<bool>,
    },
}

pub struct Request<'a> {
    pub message: &'a [u8],
    /// Its own time for the reply.
    pub limit: Duration,
    /// The most that its meter may show.
    pub budget: Option<Duration>,
    pub stop: &'a Stop,
    pub core: &'a Core,
    /// Called whenever its time is read, with the wait so far.
    pub on_wait: &'a dyn Fn(Duration, &Meter),
}

/// Takes what it can of a program's output. It returns how much, and whether the reply is whole.
pub type ReadReply<'a> = dyn FnMut(&[u8]) -> Result<(usize, bool), String> + 'a;

pub struct Connection {
    child: Child,
    pipe: Pipe,
    received: Received,
    meter: Meter,
    requests: u64,
    /// The thread that shares its worker's core, and that core.
    pinned: Option<(i32, usize)>,
}

impl Connection {
    pub fn start(invocation: &Invocation) -> Result<Self> {
        let (child, input, output, errors) = Child::start(invocation)?;
        let pipe = Pipe::new(input, output, errors).map_err(|error| {
            Error::new(ErrorKind::HostLimit, format!("cannot open a pipe to a bot: {error}"))
        })?;
        let meter = Meter::new(child.root());
        Ok(Self { child, pipe, received: Received::default(), meter, requests: 0, pinned: None })
    }

    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    /// Memory that it can read, if it has any. Write there only between its reply and the next message.
    #[inline]
    pub fn shared_memory(&mut self) -> Option<&mut [u8]> {
        self.child.shared_memory().map(SharedMemory::bytes)
    }

    fn transfer(&mut self, unsent: &mut &[u8], wait: Duration) -> bool {
        let has_read = self.pipe.transfer(unsent, &mut self.received, wait);
        let errors = &mut self.received.errors;
        errors.drain(..errors.len().saturating_sub(KEPT_BYTES));
        has_read
    }

    /// Sends a message, and gives `read` the output until that has the whole reply.
    pub fn request(
        &mut self,
        request: &Request<'_>,
        read: &mut ReadReply<'_>,
    ) -> Result<(), ExchangeError> {
        let mut unsent = request.message;
        let mut timer = Timer::new(request.limit);
        // A reply may have come early, and is then not waited for.
        let mut may_have_reply = !self.received.output.is_empty();
        loop {
            if request.stop.is_stopped() {
                return Err(ExchangeError::Stopped);
            }
            let Some(slice) = timer.slice() else {
                self.check_time(request, &mut timer, unsent)?;
                continue;
            };

            let start = Instant::now();
            let longest = if std::mem::take(&mut may_have_reply) { Duration::ZERO } else { slice };
            self.transfer(&mut unsent, longest);
            let wait = start.elapsed().min(slice);
            timer.add_wait(wait);
            self.meter.add_wait(wait);

            let (used, is_whole) = read(&self.received.output).map_err(ExchangeError::Mistake)?;
            self.received.output.drain(..used);
            if is_whole && unsent.is_empty() {
                break;
            } else if is_whole {
                let mistake = "it replied before it had read the whole message";
                return Err(ExchangeError::Mistake(mistake.into()));
            } else if self.received.has_ended {
                return Err(ExchangeError::Ended);
            }
        }
        self.requests += 1;
        let may_be_over = request.budget.is_some_and(|budget| self.meter.estimate() > budget);
        if may_be_over || PLACED_AFTER.contains(&self.requests) {
            self.read_time(request.core, false);
        }
        self.check_budget(request.budget)
    }

    #[cold]
    fn check_time(
        &mut self,
        request: &Request<'_>,
        timer: &mut Timer,
        unsent: &[u8],
    ) -> Result<(), ExchangeError> {
        self.read_time(request.core, true);
        (request.on_wait)(timer.waited(), &self.meter);
        if timer.has_time_left(self.meter.time()) {
            return self.check_budget(request.budget);
        }
        Err(ExchangeError::Late(if !unsent.is_empty() {
            Lateness::NotReading
        } else if self.received.output.is_empty() {
            Lateness::Silent { is_reading: self.meter.is_reading_input() }
        } else {
            Lateness::PartialReply
        }))
    }

    /// By the last reading of its time.
    pub fn check_budget(&self, budget: Option<Duration>) -> Result<(), ExchangeError> {
        match budget {
            Some(budget) if self.meter.time() > budget => Err(ExchangeError::OverBudget),
            _ => Ok(()),
        }
    }

    /// Brings its meter up to date, and the thread that answers us to this core.
    pub fn read_time(&mut self, core: &Core, is_awaited: bool) {
        let activity = self.meter.read(is_awaited);
        core.add_bots_time(activity.processor);
        let thread = if activity.processor < LEAST_ACTIVITY {
            self.pinned.map(|(thread, _)| thread)
        } else {
            // A new thread inherits its parent's core, where the threads of one turn would crowd.
            activity.answering_thread.filter(|_| 4 * activity.in_new_threads < activity.processor)
        };
        let pinned = thread.zip(core.number());
        if pinned != self.pinned || (activity.has_new_threads && pinned.is_some()) {
            core.place(self.meter.threads(), thread);
            self.pinned = pinned;
        }
    }

    /// Sends a message that has no reply, and listens for a while, at no cost to its time. Returns
    /// what it has written beyond its replies.
    pub fn listen(&mut self, mut message: &[u8], time: Duration, stop: &Stop) -> &[u8] {
        let start = Instant::now();
        while self.unasked().is_empty() && !self.received.has_ended && !stop.is_stopped() {
            let Some(left) = time.checked_sub(start.elapsed()) else { break };
            self.transfer(&mut message, left.min(Duration::from_millis(50)));
        }
        self.unasked()
    }

    /// What it has written beyond its replies, as far as that has been read.
    pub fn unasked(&self) -> &[u8] {
        self.received.output.trim_ascii()
    }

    /// Reads what is already waiting in the pipes.
    pub fn read_waiting(&mut self) {
        // A pipe empties in a few reads, unless the program never stops writing.
        for _ in 0..16 {
            if !self.transfer(&mut &[][..], Duration::ZERO) {
                break;
            }
        }
    }

    /// What it has written to standard error since the last call.
    pub fn printed(&mut self) -> String {
        self.read_waiting();
        String::from_utf8_lossy(&std::mem::take(&mut self.received.errors)).into_owned()
    }

    /// Closes its input, which asks it to end.
    pub fn close_input(&mut self) {
        self.pipe.close_input();
    }

    /// How it ended, if it has. Meanwhile it is kept from blocking on its output.
    pub fn ending(&mut self) -> Option<Ending> {
        let ending = self.child.ending();
        self.read_waiting();
        self.received.output.truncate(KEPT_BYTES);
        ending
    }

    /// Ends it, and returns what it had printed by then. Its pipes stay open until it is gone, so
    /// that it has no broken pipe to complain of.
    pub fn stop(mut self) -> (Ending, String) {
        let start = Instant::now();
        let mut ending = self.ending();
        while self.received.has_ended && ending.is_none() && start.elapsed() < TIME_TO_EXIT {
            std::thread::sleep(Duration::from_millis(1));
            ending = self.ending();
        }
        let printed = self.printed();
        (ending.unwrap_or_else(|| self.child.kill()), printed)
    }
}
