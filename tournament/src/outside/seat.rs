//! A program as a seat in a game, with its processes reused from one game to the next.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use wbw_engine::{BotSeed, Fault, FaultCause, Played, Seat, Turn};

use super::Conditions;
use super::launch::Launch;
use super::process::{Process, Trouble};
use super::protocol::{self, HELLO, Hello};
use crate::files::lock;
use crate::terminal;

const FLUSH: &str = "flush standard output after each reply";

pub struct Program {
    /// Processes between games.
    idle: Mutex<Vec<Process>>,
    launch: Launch,
    conditions: Conditions,
    echo: bool,
}

impl Program {
    pub fn new(launch: Launch, conditions: Conditions, echo: bool) -> Self {
        Self { idle: Mutex::default(), launch, conditions, echo }
    }

    /// Starts the first process, and tells the user if that is taking long.
    pub fn introduce(&self, spec: &str) -> Result<Hello, Box<Fault>> {
        let (_started, waiting) = mpsc::channel::<()>();
        let note = format!("Waiting for {spec} to answer hello. It must {FLUSH}.");
        thread::spawn(move || {
            if waiting.recv_timeout(Duration::from_secs(3)) == Err(mpsc::RecvTimeoutError::Timeout)
            {
                terminal::note(&note);
            }
        });
        let (process, hello) = self.start()?;
        lock(&self.idle).push(process);
        Ok(hello)
    }

    fn start(&self) -> Result<(Process, Hello), Box<Fault>> {
        let mut process = Process::spawn(&self.launch, self.conditions.sandbox_mib, self.echo)
            .map_err(|error| {
                Fault::new(FaultCause::Crash, format!("no process started: {error}"))
            })?;
        let limit = (self.conditions.start_ms, "--start-timeout");
        let hello = exchange(&mut process, HELLO, limit, protocol::read_hello)?;
        Ok((process, hello))
    }

    fn process(&self) -> Result<Process, Box<Fault>> {
        let idle = lock(&self.idle).pop();
        idle.map_or_else(|| Ok(self.start()?.0), Ok)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // So that they all end at once, and not one after another.
        lock(&self.idle).iter_mut().for_each(Process::hang_up);
    }
}

/// One question and its answer. A fault ends the process.
fn exchange<T>(
    process: &mut Process,
    message: &[u8],
    (limit_ms, flag): (u64, &str),
    read: fn(&[u8]) -> Result<T, String>,
) -> Result<T, Box<Fault>> {
    let limit = Duration::from_millis(limit_ms);
    let late = |advice: &str| (FaultCause::Timeout, format!("no reply within {limit:?}: {advice}"));
    let (cause, what) = match process.ask(message, limit).map(read) {
        Ok(Ok(reply)) => return Ok(reply),
        Ok(Err(mistake)) => (FaultCause::Protocol, mistake),
        Err(Trouble::Unasked(text)) => (FaultCause::Protocol, protocol::describe_unasked(&text)),
        Err(Trouble::LongLine) => {
            (FaultCause::Protocol, "it wrote a line over the limit of 64 KiB".into())
        }
        Err(Trouble::Silent) => late(&format!("{FLUSH}, or raise {flag} if it is only slow")),
        Err(Trouble::Unterminated) => late(&format!("end each reply with a newline, and {FLUSH}")),
        Err(Trouble::NotReading) => late("it does not read its input"),
        Err(Trouble::Ended) => (FaultCause::Crash, "the program ended".into()),
    };
    let (status, evidence) = process.end();
    let code = status.and_then(|status| status.code()).filter(|_| cause == FaultCause::Crash);
    let mut fault =
        Fault::new(cause, what + &code.map_or(String::new(), |it| format!(" with status {it}")));
    fault.evidence = evidence;
    Err(fault.into())
}

pub struct Remote {
    program: Arc<Program>,
    seed: BotSeed,
    /// None before the first turn, and after a fault.
    process: Option<Process>,
    message: Vec<u8>,
}

impl Remote {
    pub fn new(program: Arc<Program>, seed: BotSeed) -> Self {
        Self { program, seed, process: None, message: Vec::new() }
    }
}

impl Seat for Remote {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Played, Box<Fault>> {
        self.message.clear();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                protocol::write_game(&mut self.message, &turn.view(), self.seed.value());
                self.program.process()?
            }
        };
        protocol::write_turn(&mut self.message, &turn.view());
        let limit = (self.program.conditions.turn_ms, "--turn-timeout");
        let action = exchange(&mut process, &self.message, limit, protocol::read_action)?;
        self.process = Some(process);
        Ok(turn.play(action))
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        lock(&self.program.idle).extend(self.process.take());
    }
}
