//! One running program: a message in and a reply out, within a limit on its own time.

use std::time::Duration;

use super::ending::Ending;
use super::interface::{Process, Received};
use super::meter::OwnTime;
use super::timer::Timer;
use crate::model::Stop;

/// The most of its standard error that is kept between two looks, and of output that is not due.
const KEPT_BYTES: usize = 64 * 1024;
/// How long a program that has closed its output may take to end.
const TIME_TO_EXIT: Duration = Duration::from_secs(5);
/// Its threads are placed after these requests, and then whenever its time is read.
const PLACED_AFTER: [u64; 2] = [8, 64];
/// How often we look whether a program has ended or come to rest, and how long it may take to rest.
const GLANCE: Duration = Duration::from_micros(200);
const TIME_TO_REST: Duration = Duration::from_millis(200);

pub type Exchanged<T = ()> = Result<T, ExchangeError>;

pub enum ExchangeError {
    Ended,
    Stopped,
    Late(Lateness),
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
    pub stop: &'a Stop,
    /// Called whenever its time is read, with the wait so far. An error ends the wait.
    pub on_wait: &'a dyn Fn(Duration, &Connection) -> Exchanged,
}

/// Takes what it can of a program's output. It returns how much, and whether the reply is whole.
pub type ReadReply<'a> = dyn FnMut(&[u8]) -> Result<(usize, bool), String> + 'a;

pub struct Connection {
    pub process: Box<dyn Process>,
    received: Received,
    requests: u64,
    /// Its own time, as of the last reading.
    pub time: Duration,
    /// How long we waited for its latest reply, by the wall clock.
    latest_wait: Duration,
}

impl Connection {
    pub fn new(process: Box<dyn Process>) -> Self {
        let received = Received::default();
        Self { process, received, requests: 0, time: Duration::ZERO, latest_wait: Duration::ZERO }
    }

    fn transfer(&mut self, unsent: &mut &[u8], wait: Duration, is_awaited: bool) -> Duration {
        self.drop_old_errors();
        self.process.transfer(unsent, &mut self.received, wait, is_awaited)
    }

    /// Sends a message, and gives `read` the output until that has the whole reply.
    pub fn request(&mut self, request: &Request<'_>, read: &mut ReadReply<'_>) -> Exchanged {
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

            let longest = if std::mem::take(&mut may_have_reply) { Duration::ZERO } else { slice };
            let wait = self.transfer(&mut unsent, longest, true);
            timer.waited += wait;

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
        self.latest_wait = timer.waited;
        if PLACED_AFTER.contains(&self.requests) {
            self.read_time();
        }
        Ok(())
    }

    #[cold]
    fn check_time(&mut self, request: &Request<'_>, timer: &mut Timer, unsent: &[u8]) -> Exchanged {
        let time = self.read_time();
        (request.on_wait)(timer.waited, self)?;
        if timer.has_time_left(time) {
            return Ok(());
        }
        Err(ExchangeError::Late(if !unsent.is_empty() {
            Lateness::NotReading
        } else if self.received.output.is_empty() {
            Lateness::Silent { is_reading: self.process.is_reading_input() }
        } else {
            Lateness::PartialReply
        }))
    }

    pub fn read_time(&mut self) -> OwnTime {
        let time = self.process.read_time();
        self.time = time.total();
        // Runtimes size their pools of threads as they start, by the cores that they may use.
        if self.requests > 1 {
            self.process.share_core();
        }
        time
    }

    /// Sends a message that has no reply, and listens for a while, at no cost to its time. Returns
    /// what it has written beyond its replies.
    pub fn listen(&mut self, mut message: &[u8], mut time: Duration, stop: &Stop) -> &[u8] {
        while self.is_silent() && !time.is_zero() && !stop.is_stopped() {
            time -= self.transfer(&mut message, time, false);
        }
        self.unasked()
    }

    /// Lets it finish any turn that it is still at, as it is if its replies are a turn late. Returns
    /// what it has written beyond its replies.
    pub fn listen_until_at_rest(&mut self, stop: &Stop) -> &[u8] {
        if self.latest_wait > GLANCE && self.process.is_reading_input() != Some(true) {
            self.listen(&[], 2 * self.latest_wait, stop);
        }
        let mut waited = Duration::ZERO;
        while self.is_silent() && waited < TIME_TO_REST && self.process.is_running() {
            waited += self.transfer(&mut &[][..], GLANCE, false);
        }
        self.read_waiting();
        self.unasked()
    }

    fn is_silent(&self) -> bool {
        self.unasked().is_empty() && !self.received.has_ended
    }

    /// What it has written beyond its replies, as far as that has been read.
    pub fn unasked(&self) -> &[u8] {
        self.received.output.trim_ascii()
    }

    /// Reads what is already waiting in the pipes.
    fn read_waiting(&mut self) {
        let length = |it: &Received| it.output.len() + it.errors.len();
        // A pipe empties in a few reads, unless the program never stops writing.
        for _ in 0..16 {
            let before = length(&self.received);
            self.process.transfer(&mut &[][..], &mut self.received, Duration::ZERO, false);
            if length(&self.received) == before {
                break;
            }
        }
        self.drop_old_errors();
    }

    fn drop_old_errors(&mut self) {
        let errors = &mut self.received.errors;
        errors.drain(..errors.len().saturating_sub(KEPT_BYTES));
    }

    /// What it has written to standard error since the last call.
    pub fn printed(&mut self) -> String {
        self.read_waiting();
        String::from_utf8_lossy(&std::mem::take(&mut self.received.errors)).into_owned()
    }

    /// How it ended, if it has. Meanwhile it is kept from blocking on its output.
    pub fn ending(&mut self) -> Option<Ending> {
        let ending = self.process.ending();
        self.read_waiting();
        self.received.output.truncate(KEPT_BYTES);
        ending
    }

    /// Ends it, and returns what it had printed by then. Its pipes stay open until it is gone, so
    /// that it has no broken pipe to complain of.
    pub fn stop(mut self) -> (Ending, String) {
        let mut waited = Duration::ZERO;
        let mut ending = self.ending();
        while self.received.has_ended && ending.is_none() && waited < TIME_TO_EXIT {
            std::thread::sleep(GLANCE);
            waited += GLANCE;
            ending = self.ending();
        }
        let printed = self.printed();
        (ending.unwrap_or_else(|| self.process.kill()), printed)
    }
}
