//! A program's processes, which are reused from one game to the next.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::time::Duration;

use wbw_engine::{Bot, Fault, Stats};

use super::budget::{Budget, Usage};
use super::failure::{FLUSH, FailedExchange, Failure, Stage, budget_is_spent};
use crate::model::{
    AT_SANDBOX_LIMIT, Cause, EntryError, EntryResult, Error, ErrorKind, FaultNote, Host, Limits,
    Problem, ProgramRecord, Result, Stop,
};
use crate::programs::diagnosis;
use crate::programs::discovery::Source;
use crate::programs::launch::Launch;
use crate::programs::process::affinity::Core;
use crate::programs::process::connection::{Connection, ExchangeError, Request};
use crate::programs::process::meter::Meter;
use crate::programs::process::thread_times::can_measure_own_time;
use crate::programs::protocol::{HELLO, Hello, Protocol};
use crate::text::indented;
use crate::threads::lock;

/// After this long without a hello, the user is told what we wait for.
const SLOW_HELLO: Duration = Duration::from_secs(3);
/// For how many kinds of reply without an action a second line is awaited.
const MOST_KINDS_OF_REPLY: usize = 8;

/// The thread that talks to a program.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    /// Each worker has processes of its own.
    pub worker: usize,
    pub core: &'a Core,
    pub stop: &'a Stop,
}

pub(super) struct BotProcess {
    pub connection: Connection,
    /// The time on its meter that the budget has heard of, or never will.
    pub charged: Duration,
    pub has_played: bool,
    /// Whether it has had its chance to warm up.
    pub is_warm: bool,
    /// The worker that it has played for, while it is between games.
    worker: Option<usize>,
    /// Whether it was left in the middle of a game.
    was_called_off: bool,
}

impl BotProcess {
    pub fn take_uncharged(&mut self) -> Duration {
        let time = self.connection.meter().time();
        time - std::mem::replace(&mut self.charged, time)
    }
}

pub struct Program {
    spec: String,
    record: ProgramRecord,
    launch: Launch,
    /// Known once it has said hello.
    declared: Option<(Hello, Bot)>,
    limits: Limits,
    echoes: bool,
    host: Host,
    budget: Budget,
    idle: Mutex<Vec<BotProcess>>,
    /// Processes that take no more games, and wait to end with the rest.
    retired: Mutex<Vec<BotProcess>>,
    /// How many processes have failed, and have not yet been replaced.
    lost: AtomicUsize,
    /// The most games in a batch with it, which is few after a failure.
    batch_limit: AtomicUsize,
    /// The keys of replies without an action that have turned out to be real replies.
    known_replies: Mutex<BTreeSet<Vec<String>>>,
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
    ) -> EntryResult<Self> {
        let (launch, record) = Launch::prepare(source, base, limits, host)?;
        if !can_measure_own_time() {
            host.note_once(
                "This system does not tell a bot's own time from its wait for a core, so bots are \
                 timed by the wall clock. Keep the machine idle for games that count.",
            );
        }
        let mut program = Self {
            spec: source.spec(),
            record,
            launch,
            declared: None,
            limits,
            echoes: echo,
            host: host.clone(),
            budget: Budget::new(limits),
            idle: Mutex::default(),
            retired: Mutex::default(),
            lost: 0.into(),
            batch_limit: usize::MAX.into(),
            known_replies: Mutex::default(),
            warned_of_restarts: Once::new(),
        };
        if let Some(hello) = known_hello.and_then(|line| Hello::read(line.as_bytes()).ok()) {
            return program.learn(hello).map(|()| program);
        }
        let started =
            program.start_process(Caller { worker: 0, core: &Core::any(), stop: &host.stop });
        let (process, hello) = started.map_err(|failure| program.cannot_start(failure))?;
        program.learn(hello)?;
        lock(&program.idle).push(process);
        Ok(program)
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
        let found = diagnosis::of_fault(&fault, None, self.launch.main_file.as_deref());
        Problem::new(cause, text).with_diagnosis(found).into()
    }

    fn learn(&mut self, hello: Hello) -> EntryResult {
        let stats = Stats::try_new(hello.speed, hello.strength, hello.luck).map_err(|error| {
            let cause = Cause::Stats([hello.speed, hello.strength, hello.luck]);
            Problem::new(cause, format!("cannot play: {error}"))
        })?;
        let parameters = hello.parameters.iter();
        let parameters = parameters.map(|it| (it.name.clone(), it.default, it.min..=it.max));
        let name = self.launch.name().unwrap_or(&hello.name);
        let bot = Bot::driven(name, stats, parameters.collect());
        self.declared = Some((hello, bot));
        Ok(())
    }

    /// How to name it on the command line.
    pub fn spec(&self) -> &str {
        &self.spec
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    pub fn record(&self) -> &ProgramRecord {
        &self.record
    }

    fn declaration(&self) -> &(Hello, Bot) {
        self.declared.as_ref().expect("`start` heard its hello")
    }

    pub fn declared(&self) -> Bot {
        self.declaration().1
    }

    pub fn hello(&self) -> &str {
        &self.declaration().0.line
    }

    pub(super) fn protocol(&self) -> &dyn Protocol {
        &*self.declaration().0.protocol
    }

    pub fn takes_overrides(&self) -> bool {
        self.protocol().takes_overrides()
    }

    pub(super) fn limits(&self) -> Limits {
        self.limits
    }

    /// Whether the user wants to see all that it prints.
    pub fn echoes(&self) -> bool {
        self.echoes
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn games_at_once(&self) -> usize {
        self.protocol().games_at_once()
    }

    /// How many turns it answers well within the limit for one, at its usual speed.
    pub fn safe_turns_at_once(&self) -> usize {
        (self.limits.turn_limit() / 8).div_duration_f64(self.budget.time_per_turn()) as usize
    }

    /// The most games in a batch with it.
    pub fn batch_limit(&self) -> usize {
        self.batch_limit.load(Relaxed).min(self.games_at_once())
    }

    /// After a failure the other games of a batch must begin again, so its batches get smaller.
    pub fn note_failed_batch(&self, games: usize) {
        self.batch_limit.store((games / 4).next_power_of_two(), Relaxed);
    }

    pub fn note_finished_batch(&self, games: usize) {
        self.batch_limit.fetch_max(2 * games.next_power_of_two(), Relaxed);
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
        lock(&self.retired).push(BotProcess { was_called_off: true, ..process });
    }

    pub(super) fn take_processes(&self) -> Vec<BotProcess> {
        self.renew();
        std::mem::take(&mut lock(&self.retired))
    }

    /// A new process that has said hello. Its time is charged if it replaces one that failed.
    pub(super) fn start_process(&self, caller: Caller<'_>) -> Result<(BotProcess, Hello), Failure> {
        if self.launch.has_changed() {
            let message = format!("{} was edited during the run: put it back", self.spec);
            return Err(Error::new(ErrorKind::BotEdited, message).into());
        } else if self.budget.is_spent() {
            return Err(budget_is_spent(self.limits));
        }
        let is_restart =
            self.lost.fetch_update(Relaxed, Relaxed, |lost| lost.checked_sub(1)).is_ok();
        let mut process = BotProcess {
            connection: caller.core.unpinned(|| Connection::start(self.launch.invocation()))?,
            charged: Duration::ZERO,
            has_played: false,
            is_warm: is_restart,
            worker: None,
            was_called_off: false,
        };
        let hello = match self.greet(&mut process.connection, caller) {
            Ok(hello) => hello,
            Err(error) => return Err(self.blame(process, Stage::Start, error)),
        };
        process.connection.read_time(&Core::any(), false);
        let time = process.take_uncharged();
        if is_restart {
            self.budget.charge(Usage { time, ..Usage::default() });
        }
        self.pass_on_printed(&mut process);
        Ok((process, hello))
    }

    fn greet(
        &self,
        connection: &mut Connection,
        caller: Caller<'_>,
    ) -> Result<Hello, ExchangeError> {
        let has_told = Cell::new(self.declared.is_some());
        let on_wait = |waited, meter: &Meter| {
            if waited > SLOW_HELLO && !has_told.replace(true) {
                let advice = match meter.is_reading_input() {
                    Some(true) => format!(" It waits for input, and must {FLUSH}."),
                    _ => String::new(),
                };
                self.host.note(format!("Waiting for {} to answer hello.{advice}", self.spec));
            }
        };
        let request = Request {
            message: HELLO,
            limit: Stage::Start.time_limit(self.limits),
            budget: None,
            stop: caller.stop,
            // Runtimes size their pools of threads as they start, by the cores that they may use.
            core: &Core::any(),
            on_wait: &on_wait,
        };
        let mut hello = None;
        connection.request(&request, &mut |output| {
            let used;
            (used, hello) = Hello::read_line(output)?;
            Ok((used, hello.is_some()))
        })?;
        hello.ok_or(ExchangeError::Ended)
    }

    fn pass_on_printed(&self, process: &mut BotProcess) {
        if self.echoes {
            process.connection.printed().lines().for_each(|line| self.host.note(line));
        }
    }

    /// Ends a process whose exchange failed, and says whose fault that is.
    pub(super) fn blame(
        &self,
        mut process: BotProcess,
        stage: Stage,
        error: ExchangeError,
    ) -> Failure {
        if matches!(error, ExchangeError::Stopped) {
            self.retire(process);
            return Error::stopped().into();
        }
        process.connection.read_time(&Core::any(), true);
        self.budget.charge(Usage { time: process.take_uncharged(), ..Usage::default() });
        self.lost.fetch_add(1, Relaxed);
        let advice_on_partial_reply = match &self.declared {
            Some((hello, _)) if process.has_played => hello.protocol.advice_on_partial_reply(),
            _ => Hello::ADVICE_ON_PARTIAL_REPLY,
        };
        let failed = FailedExchange { error, stage, limits: self.limits, advice_on_partial_reply };
        failed.blame(process.connection, &self.host.stop)
    }

    pub(super) fn is_known_reply(&self, keys: &[String]) -> bool {
        let known = lock(&self.known_replies);
        known.contains(keys) || known.len() >= MOST_KINDS_OF_REPLY
    }

    pub(super) fn add_known_reply(&self, keys: Vec<String>) {
        lock(&self.known_replies).insert(keys);
    }

    pub(super) fn warn_of_restart(&self, fault: &Fault) {
        let why = &fault.message;
        self.warn_once(format!("had to be restarted between two games, which is slow: {why}"));
    }

    /// Only now that it has ended is it certain whether it wrote more replies than it had turns.
    pub(super) fn report_last_output(&self, process: &mut BotProcess) {
        self.pass_on_printed(process);
        let extra = process.connection.unasked();
        if extra.starts_with(b"{")
            && !process.was_called_off
            && let Some(mistake) = self.protocol().mistake_in_unasked(extra)
        {
            self.warn_once(format!("may have answered each turn one turn late: {mistake}"));
        }
    }

    fn warn_once(&self, what: String) {
        self.warned_of_restarts.call_once(|| self.host.warn(format!("{} {what}", self.spec)));
    }
}
