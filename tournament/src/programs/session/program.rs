//! A program's processes, which are reused from one game to the next.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::thread::sleep;
use std::time::{Duration, Instant};

use wbw_engine::{Bot, Fault, FaultCause, Stats};

use super::clock::Clock;
use super::process::{Process, Trouble, evidence};
use crate::model::{Error, ErrorKind, Host, Limits, ProgramRecord, Result, Stop};
use crate::programs::diagnosis;
use crate::programs::discovery::Source;
use crate::programs::launch::Launch;
use crate::programs::process::child::Ending;
use crate::programs::protocol::v1;
use crate::programs::protocol::v1::{HELLO, Hello};
use crate::text::indented;
use crate::threads::lock;

const FLUSH: &str = "flush standard output after each reply";
/// After this long without a hello, the user is told what we wait for.
const SLOW_HELLO_MS: u64 = 3000;
/// How long all bots have, together, to save their files and end.
const TIME_TO_END: Duration = Duration::from_secs(3);
const TIME_TO_END_WHEN_STOPPED: Duration = Duration::from_millis(300);
/// The statuses for SIGHUP, SIGINT and SIGTERM, which a scheduler sends to us and to the bots alike.
const ASKED_TO_END: [i32; 3] = [129, 130, 143];

/// Why a process is of no more use.
pub enum Break {
    Fault {
        fault: Box<Fault>,
        /// Whether the program ended by itself, with status 0.
        ended_well: bool,
        /// All that it had printed.
        printed: String,
    },
    /// It is no bot's fault, and the contest cannot go on.
    Fatal(Error),
}

impl From<Error> for Break {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

pub struct Program {
    spec: String,
    record: ProgramRecord,
    launch: Launch,
    /// Known once it has said hello.
    declared: Option<Bot>,
    hello: String,
    /// The most games at once, if it speaks protocol 2.
    pub(super) batch: Option<usize>,
    pub(super) limits: Limits,
    pub(super) echo: bool,
    host: Host,
    /// Processes between games.
    pub(super) idle: Mutex<Vec<Process>>,
    /// Processes whose games were called off, which wait to end with the rest.
    pub(super) retired: Mutex<Vec<Process>>,
    /// The keys of replies without an action that have turned out to be real replies.
    pub(super) harmless_keys: Mutex<BTreeSet<Vec<String>>>,
    nanoseconds: AtomicU64,
    turns: AtomicU64,
    warned_of_restarts: Once,
}

impl Program {
    /// Starts a program once, to learn its name and stats. That process then plays its first game.
    /// If its hello is known, nothing starts yet, and a failure to start will be a game's fault.
    pub fn start(
        source: &Source,
        base: &Path,
        limits: Limits,
        host: &Host,
        echo: bool,
        known_hello: Option<&str>,
    ) -> Result<Self> {
        let (launch, record) = Launch::prepare(source, base, limits, host)?;
        let mut program = Self {
            spec: source.spec(),
            record,
            launch,
            declared: None,
            hello: String::new(),
            batch: None,
            limits,
            echo,
            host: host.clone(),
            idle: Mutex::default(),
            retired: Mutex::default(),
            harmless_keys: Mutex::default(),
            nanoseconds: 0.into(),
            turns: 0.into(),
            warned_of_restarts: Once::new(),
        };
        if let Some(hello) = known_hello.and_then(|it| v1::read_hello(it.as_bytes()).ok()) {
            return program.learn(hello).map(|()| program);
        }
        let (process, hello) = program.spawn(&host.stop).map_err(|it| program.cannot_start(it))?;
        program.learn(hello)?;
        lock(&program.idle).push(process);
        Ok(program)
    }

    fn cannot_start(&self, cause: Break) -> Error {
        let (fault, ended_well) = match cause {
            Break::Fault { fault, ended_well, .. } => (fault, ended_well),
            Break::Fatal(error) => return error,
        };
        let hint = if ended_well {
            ", and never answered hello. If it is a helper and not a bot, put it in a folder with its bot"
        } else {
            ""
        };
        let (spec, why, evidence) = (&self.spec, &fault.message, indented(&fault.evidence));
        let message = format!("{spec} cannot start: {why}{hint}{evidence}");
        let hints = self.launch.hint(&fault.evidence);
        let found =
            diagnosis::of_fault(fault.cause.key(), &format!("{why}{hint}"), &fault.evidence);
        let error = Error::new(ErrorKind::BotCannotStart, message).with_diagnosis(found);
        hints.iter().fold(error, |error, hint| error.with_hint(hint))
    }

    fn learn(&mut self, hello: Hello) -> Result {
        let stats = Stats::try_new(hello.speed, hello.strength, hello.luck).map_err(|error| {
            Error::new(ErrorKind::BotCannotStart, format!("{}: {error}", self.spec))
        })?;
        self.batch = hello.batches.as_ref().map(|it| it.games.map_or(usize::MAX, usize::from));
        let parameters = hello.batches.into_iter().flat_map(|batches| batches.parameters);
        let parameters = parameters.map(|it| (it.name, it.default, it.min..=it.max)).collect();
        let name = self.launch.name().unwrap_or(&hello.name);
        self.declared = Some(Bot::driven(name, stats, parameters));
        self.hello = hello.line;
        Ok(())
    }

    /// How to name it on the command line.
    pub fn spec(&self) -> &str {
        &self.spec
    }

    pub fn record(&self) -> &ProgramRecord {
        &self.record
    }

    pub fn declared(&self) -> Bot {
        self.declared.expect("`start` heard its hello")
    }

    pub fn hello(&self) -> &str {
        &self.hello
    }

    /// Has its next games played by new processes.
    pub fn renew(&self) {
        let idle = std::mem::take(&mut *lock(&self.idle));
        lock(&self.retired).extend(idle);
    }

    pub fn takes_overrides(&self) -> bool {
        self.batch.is_some()
    }

    pub fn games_at_once(&self) -> usize {
        self.batch.unwrap_or(1)
    }

    /// How long it has taken over the messages that it answered, and how many turns they had.
    pub fn time_spent(&self) -> (Duration, u64) {
        (Duration::from_nanos(self.nanoseconds.load(Relaxed)), self.turns.load(Relaxed))
    }

    pub(super) fn count_time(&self, time: Duration, turns: usize) {
        self.nanoseconds.fetch_add(time.as_nanos() as u64, Relaxed);
        self.turns.fetch_add(turns as u64, Relaxed);
    }

    pub(super) fn start_clock<'a>(&self, stop: &'a Stop) -> Clock<'a> {
        Clock::new(self.limits.start_ms, "--start-timeout", stop)
    }

    /// A new process that has said hello.
    pub(super) fn spawn(&self, stop: &Stop) -> Result<(Process, Hello), Break> {
        let spec = &self.spec;
        if self.launch.has_changed() {
            let message = format!("{spec} was edited during the run: put it back");
            return Err(Error::new(ErrorKind::BotEdited, message).into());
        }
        let (mut process, clock) = (Process::spawn(&self.launch)?, self.start_clock(stop));
        let mut brief = Clock::new(SLOW_HELLO_MS.min(self.limits.start_ms), "", stop);
        let mut line = process.ask(HELLO, &mut brief);
        if let Err(Trouble::Silent | Trouble::Unterminated) = line
            && self.limits.start_ms > SLOW_HELLO_MS
            && !stop.is_stopped()
        {
            if self.declared.is_none() {
                self.host.note(format!("Waiting for {spec} to answer hello. It must {FLUSH}."));
            }
            line =
                process.ask(&[], &mut Clock::new(self.limits.start_ms - SLOW_HELLO_MS, "", stop));
        }
        match line.and_then(|line| v1::read_hello(&line).map_err(Trouble::Mistake)) {
            Ok(hello) => {
                self.pass_on(&mut process);
                Ok((process, hello))
            }
            Err(trouble) => Err(self.blame(process, trouble, &clock)),
        }
    }

    fn pass_on(&self, process: &mut Process) {
        let printed = if self.echo { process.printed() } else { String::new() };
        printed.lines().for_each(|line| self.host.note(line));
    }

    /// Ends a process that is in trouble, and says whose fault that is.
    pub(super) fn blame(&self, process: Process, trouble: Trouble, clock: &Clock<'_>) -> Break {
        if clock.stop.is_stopped() {
            lock(&self.retired).push(process);
            return Error::stopped().into();
        }
        let (ending, printed) = process.stop();
        // The same signal ends a keeper, which then counts as lost.
        if matches!(ending, Ending::Exited(status) if ASKED_TO_END.contains(&status))
            || matches!(ending, Ending::HostLimit(_))
        {
            sleep(TIME_TO_END_WHEN_STOPPED);
        }
        let (limit, flag) = (clock.limit, clock.flag);
        let late =
            |advice: &str| (FaultCause::Timeout, format!("no reply within {limit:?}: {advice}"));
        let ended_well = matches!((&trouble, &ending), (Trouble::Ended, Ending::Exited(0)));
        let (cause, message) = match (trouble, ending) {
            _ if self.host.stop.is_stopped() => return Error::stopped().into(),
            (_, Ending::HostLimit(error)) => return error.into(),
            (Trouble::Mistake(mistake), _) => (FaultCause::Protocol, mistake),
            (_, Ending::Excess(what)) => {
                (FaultCause::Crash, format!("stopped by the sandbox: {what}"))
            }
            (_, Ending::Exited(status)) => {
                (FaultCause::Crash, format!("the program ended with status {status}"))
            }
            (Trouble::Ended, _) => (FaultCause::Crash, "the program closed its output".into()),
            (Trouble::Silent, _) => late(&format!("{FLUSH}, or raise {flag} if it is only slow")),
            (Trouble::Unterminated, _) => {
                late(&format!("end each reply with a newline, and {FLUSH}"))
            }
            (Trouble::NotReading, _) => late("it does not read its input"),
        };
        let mut fault = Box::new(Fault::new(cause, message));
        fault.evidence = evidence(&printed);
        Break::Fault { fault, ended_well, printed }
    }

    pub(super) fn warn_of_restart(&self, fault: &Fault) {
        let (spec, why) = (&self.spec, &fault.message);
        let warning = format!("{spec} had to be restarted between two games, which is slow: {why}");
        self.warned_of_restarts.call_once(|| self.host.warn(warning));
    }

    /// Only now that it has ended is it certain whether it wrote more replies than it had turns.
    fn take_leave(&self, process: &mut Process, was_idle: bool) {
        self.pass_on(process);
        let extra = process.unasked().filter(|text| text.starts_with(b"{"));
        if let Some(line) = extra.filter(|_| was_idle && self.batch.is_none()) {
            let (spec, what) = (&self.spec, v1::describe_unasked(line));
            let warning = format!("{spec} may have answered each turn one turn late: {what}");
            self.warned_of_restarts.call_once(|| self.host.warn(warning));
        }
    }
}

/// Asks every process to end, and kills those that have not when their time is up.
pub fn end_together(programs: &[std::sync::Arc<Program>], stop: &Stop) {
    let mut running = Vec::new();
    for program in programs {
        for (list, was_idle) in [(&program.idle, true), (&program.retired, false)] {
            running.extend(lock(list).drain(..).map(|process| (program, process, was_idle)));
        }
    }
    running.iter_mut().for_each(|(_, process, _)| process.hang_up());
    let start = Instant::now();
    while !running.is_empty() {
        let limit = if stop.is_stopped() { TIME_TO_END_WHEN_STOPPED } else { TIME_TO_END };
        let is_time_up = start.elapsed() > limit;
        sleep(Duration::from_millis(1));
        running.retain_mut(|(program, process, was_idle)| {
            let is_over = process.ending().is_some() || is_time_up;
            if is_over {
                program.take_leave(process, *was_idle);
            }
            !is_over
        });
    }
}
