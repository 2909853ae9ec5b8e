//! A program's processes, which are reused from one game to the next.

use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use wbw_engine::{Bot, Fault, FaultCause, Stats};

use super::budget::{Budget, Usage};
use super::failure::{Asked, Failure, Stage, end_failed};
use crate::model::{
    AT_SANDBOX_LIMIT, Cause, EntryError, EntryResult, Error, ErrorKind, FaultNote, Host, Limits,
    Problem, Stop,
};
use crate::programs::diagnosis;
use crate::programs::discovery::Source;
use crate::programs::launch::Launch;
use crate::programs::process::connection::{Connection, ExchangeError, Exchanged, Request};
use crate::programs::protocol::{HELLO, Hello, Identity};
use crate::text::indented;
use crate::threads::lock;

/// After this long without a hello, the user is told what we wait for.
const SLOW_HELLO: Duration = Duration::from_secs(3);

/// The thread that talks to a program.
#[derive(Clone, Default)]
pub struct Caller {
    /// Each worker has processes of its own.
    pub worker: usize,
    pub stop: Stop,
}

pub(super) struct BotProcess {
    pub connection: Connection,
    /// The time on its meter that the budget has heard of, or never will.
    pub charged: Duration,
    pub has_played: bool,
    /// The worker that it has played for, while it is between games.
    worker: Option<usize>,
}

impl BotProcess {
    pub fn take_uncharged(&mut self) -> Duration {
        let time = self.connection.read_time().total();
        time - std::mem::replace(&mut self.charged, time)
    }
}

#[derive(Default)]
pub struct Program {
    /// How to name it on the command line.
    pub spec: String,
    pub launch: Launch,
    /// Known once it has said hello.
    declared: Option<(Hello, Bot)>,
    pub(super) limits: Limits,
    /// Whether the user wants to see all that it prints.
    pub echoes: bool,
    host: Host,
    pub budget: Budget,
    idle: Mutex<Vec<BotProcess>>,
    /// Processes that take no more games, and wait to end with the rest.
    retired: Mutex<Vec<BotProcess>>,
    /// How many processes have failed, and have not yet been replaced.
    lost: AtomicUsize,
    /// Whether a line that looked stray has turned out to be its way to wait.
    pub(super) waits_with_other_keys: AtomicBool,
    /// Why a process first had to be replaced, where that was no fault in a game.
    restart: OnceLock<String>,
    has_faulted: AtomicBool,
    /// Its fault in every game, if it has nothing to start.
    pub(super) lasting_fault: Option<Fault>,
}

impl Program {
    pub fn new(spec: &str, limits: Limits, host: &Host) -> Self {
        let budget = Budget::new(limits);
        Self { spec: spec.into(), limits, host: host.clone(), budget, ..Self::default() }
    }

    /// Starts it once, to learn its name and stats. That process then plays its first game. If its
    /// `hello` is known, nothing starts yet, and a failure to start will be a game's fault.
    pub fn start(&mut self, source: &Source, base: &Path, hello: Option<&str>) -> EntryResult {
        self.launch = Launch::prepare(source, base, self.limits, &self.host)?;
        if let Some(hello) = hello.and_then(|line| Hello::read(line.as_bytes()).ok()) {
            return self.learn(hello);
        }
        let started = self.start_process(&self.host.stop);
        let (process, hello) = started.map_err(|failure| self.cannot_start(failure))?;
        lock(&self.idle).push(process);
        self.learn(hello)
    }

    /// For an entry that said this `hello` at a round's check-in, and now has a `problem`, as when
    /// its build fails on another machine. The round goes on, and the entry faults.
    pub fn fault_in_each_game(&mut self, hello: &str, problem: Problem) -> EntryResult {
        let mut fault = Fault::new(FaultCause::Crash, "it passed check-in, and no longer builds");
        fault.place = Stage::Start.place();
        fault.evidence.clone_from(&problem.text);
        self.lasting_fault = Some(fault);
        self.learn(Hello::read(hello.as_bytes()).map_err(|_| problem)?)
    }

    fn cannot_start(&self, failure: Failure) -> EntryError {
        let failed = match failure {
            Failure::Fault(failed) => failed,
            Failure::Fatal(error) => return error.into(),
        };
        let mut fault = FaultNote::new(0, &failed.fault);
        if failed.ended_well {
            fault.message += " before it named its bot";
            let why = self.launch.why_it_ended_early(&fault.evidence);
            fault.message.extend(why.map(|it| format!(". {it}")));
        }
        let place = failed.fault.place.as_deref();
        let evidence = std::mem::replace(&mut fault.evidence, failed.printed);
        let advice = self.limits.advice_on(&fault.cause, place).map(Into::into);
        let hint = self.launch.hint(&evidence).or(advice);
        let text = format!(
            "cannot start: {}{}{}",
            fault.message,
            indented(&self.launch.with_short_paths(&evidence)),
            hint.map_or(String::new(), |hint| format!("\n{hint}"))
        );
        let cause =
            if place == Some(AT_SANDBOX_LIMIT) { Cause::SandboxLimit } else { Cause::Start };
        let found = diagnosis::of_fault(&fault, None, self.launch.entry.main_file.as_deref());
        Problem::new(cause, text).with_diagnosis(found).into()
    }

    fn learn(&mut self, hello: Hello) -> EntryResult {
        let Identity { ref name, speed, strength, luck, .. } = hello.identity;
        let stats = Stats::try_new(speed, strength, luck).map_err(|error| {
            Problem::new(Cause::Stats([speed, strength, luck]), format!("cannot play: {error}"))
        })?;
        let parameters = hello.parameters.iter();
        let parameters = parameters.map(|it| (it.name.clone(), it.default, it.min..=it.max));
        let name = self.launch.entry.name.as_deref().unwrap_or(name);
        let bot = Bot::driven(name, stats, parameters.collect());
        self.declared = Some((hello, bot));
        Ok(())
    }

    pub fn hello(&self) -> &Hello {
        &self.declared.as_ref().expect("`start` heard its hello").0
    }

    pub fn declared(&self) -> Bot {
        self.declared.as_ref().expect("`start` heard its hello").1.clone()
    }

    /// Has its next games played by new processes.
    pub fn renew(&self) {
        let idle = std::mem::take(&mut *lock(&self.idle));
        lock(&self.retired).extend(idle);
    }

    /// The worker's own idle process, or else one that is nobody's yet.
    pub(super) fn take_idle(&self, worker: usize) -> Option<BotProcess> {
        let mut idle = lock(&self.idle);
        let of = |worker| idle.iter().position(|process| process.worker == worker);
        let index = of(Some(worker)).or_else(|| of(None))?;
        Some(idle.swap_remove(index))
    }

    pub(super) fn put_back(&self, process: BotProcess, worker: usize) {
        lock(&self.idle).push(BotProcess { worker: Some(worker), ..process });
    }

    pub(super) fn retire(&self, process: BotProcess) {
        lock(&self.retired).push(process);
    }

    pub(super) fn take_processes(&self) -> Vec<BotProcess> {
        self.renew();
        std::mem::take(&mut lock(&self.retired))
    }

    /// A new process that has said hello.
    pub(super) fn start_process(&self, stop: &Stop) -> Asked<(BotProcess, Hello)> {
        if self.launch.has_changed() {
            let message = format!("{} was edited during the run: put it back", self.spec);
            return Err(Error::new(ErrorKind::BotEdited, message).into());
        }
        let mut process = BotProcess {
            connection: Connection::new(self.launch.start()?),
            charged: Duration::ZERO,
            has_played: false,
            worker: None,
        };
        let hello = self.greet(&mut process.connection, stop);
        let repeating = process.take_uncharged();
        // How many first processes it needs is the host's choice.
        if self.lost.fetch_update(Relaxed, Relaxed, |lost| lost.checked_sub(1)).is_ok() {
            self.budget.charge(Usage { repeating, ..Usage::default() });
        }
        match hello {
            Ok(hello) => {
                self.pass_on_printed(&mut process);
                Ok((process, hello))
            }
            Err(error) => Err(self.end_failed(process, Stage::Start, error)),
        }
    }

    fn greet(&self, connection: &mut Connection, stop: &Stop) -> Exchanged<Hello> {
        let has_told = Cell::new(self.declared.is_some());
        let on_wait = |waited, connection: &Connection| {
            if waited > SLOW_HELLO && !has_told.replace(true) {
                let advice = match connection.process.is_reading_input() {
                    Some(true) => format!(" It waits for input: {}.", Hello::ADVICE.on_reading),
                    _ => String::new(),
                };
                self.host.note(format!("Waiting for {} to start.{advice}", self.spec));
            }
            Ok(())
        };
        let limit = Stage::Start.time_limit(self.limits);
        let request = Request { message: HELLO, limit, stop, on_wait: &on_wait };
        let mut hello = None;
        connection.request(&request, &mut |output| {
            let used;
            (used, hello) = Hello::read_line(output)?;
            Ok((used, hello.is_some()))
        })?;
        hello.ok_or(ExchangeError::Ended)
    }

    pub(super) fn pass_on_printed(&self, process: &mut BotProcess) {
        if self.echoes {
            for line in process.connection.printed().lines() {
                self.host.note(format!("{} prints: {line}", self.spec));
            }
        }
    }

    /// Ends a process whose exchange failed, and says what went wrong.
    pub(super) fn end_failed(
        &self,
        process: BotProcess,
        stage: Stage,
        error: ExchangeError,
    ) -> Failure {
        if matches!(error, ExchangeError::Stopped) {
            self.retire(process);
            return Error::stopped().into();
        }
        self.lost.fetch_add(1, Relaxed);
        let advice =
            if process.has_played { self.hello().protocol.advice() } else { Hello::ADVICE };
        end_failed(process.connection, error, stage, self.limits, advice, &self.host.stop)
    }

    pub(super) fn note_restart(&self, fault: &Fault) {
        self.restart.get_or_init(|| fault.message.clone());
    }

    pub(super) fn note_fault(&self) {
        self.has_faulted.store(true, Relaxed);
    }

    /// Call it once its processes have ended. A worker that is stuck may hold it until we exit.
    pub(super) fn finish(&self) {
        // Its faults are reported with the results, and explain its restarts.
        if let Some(why) = self.restart.get().filter(|_| !self.has_faulted.load(Relaxed)) {
            self.host.warn(format!("{} had to be restarted, which is slow: {why}", self.spec));
        }
        self.launch.finish(&self.host);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Result;
    use crate::programs::process::interface::Process;

    impl Program {
        pub fn simulated(
            start: impl Fn() -> Result<Box<dyn Process>> + Send + Sync + 'static,
            limits: Limits,
        ) -> Self {
            let launch = Launch::simulated(Box::new(start));
            let mut program = Self { launch, ..Self::new("", limits, &Host::default()) };
            let (process, hello) = program.start_process(&Stop::new()).ok().unwrap();
            program.learn(hello).ok().unwrap();
            lock(&program.idle).push(process);
            program
        }
    }
}
