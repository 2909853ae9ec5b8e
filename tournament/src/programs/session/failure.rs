//! Whose fault it is when a process is of no more use, and the words for that.

use std::time::{Duration, Instant};

use wbw_engine::{Fault, FaultCause};

use crate::model::{AT_GAME_OVER, AT_SANDBOX_LIMIT, AT_START, Error, ErrorKind, Limits, Stop};
use crate::programs::diagnosis;
use crate::programs::process::connection::{Connection, ExchangeError, Lateness};
use crate::programs::process::ending::{Ending, describe_status};
use crate::programs::protocol::Advice;

const EVIDENCE_BYTES: usize = 2000;
const EVIDENCE_LINES: usize = 15;
/// The statuses for SIGHUP, SIGINT and SIGTERM, which a scheduler sends to us and to the bots alike.
const ASKED_TO_END: [i32; 3] = [129, 130, 143];
/// How long our own signal may take to follow a bot's.
const SIGNAL_DELAY: Duration = Duration::from_millis(300);

pub type Asked<T = ()> = Result<T, Failure>;

#[derive(derive_more::From)]
pub enum Failure {
    Fault(Box<ProcessFault>),
    /// It is no bot's fault, and the contest cannot go on.
    Fatal(Error),
}

pub struct ProcessFault {
    pub fault: Fault,
    /// Whether the program ended by itself, with status 0.
    pub ended_well: bool,
    pub blame: Blame,
    /// All that it had printed.
    pub printed: String,
}

/// Which games a process's failure belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Blame {
    /// It is a fault in each game that was open.
    TheseGames,
    /// Those games must go on in smaller groups.
    SomeOfThem,
    /// Its one game must go on in a new process.
    PerhapsEarlierGames,
}

/// The kind of message that a reply was due for.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Hello, or the start of games.
    Start,
    Turns,
    End,
}

impl Stage {
    pub fn time_limit(self, limits: Limits) -> Duration {
        Duration::from_millis(if self == Self::Turns { limits.turn_ms } else { limits.start_ms })
    }

    /// The place of a fault whose line is not known.
    pub fn place(self) -> Option<String> {
        match self {
            Self::Start => Some(AT_START.into()),
            Self::Turns => None,
            Self::End => Some(AT_GAME_OVER.into()),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let printed = String::new();
        Self::Fault(
            ProcessFault { fault, ended_well: false, blame: Blame::TheseGames, printed }.into(),
        )
    }
}

/// Ends a process whose exchange failed, and says what went wrong.
pub fn end_failed(
    connection: Connection,
    error: ExchangeError,
    stage: Stage,
    limits: Limits,
    advice: Advice,
    stop: &Stop,
) -> Failure {
    let (ending, printed) = connection.stop();
    // The same signal ends a supervisor, which then counts as lost.
    if matches!(ending, Ending::Exited(status) if ASKED_TO_END.contains(&status))
        || matches!(ending, Ending::HostLimit(_))
    {
        let start = Instant::now();
        while !stop.is_stopped() && start.elapsed() < SIGNAL_DELAY {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    let ended_well = matches!((&error, &ending), (ExchangeError::Ended, Ending::Exited(0)));
    let crash = |message: String| Fault::new(FaultCause::Crash, message);
    let is_over_cap = matches!(ending, Ending::OverCap(_));
    let mut fault = match (&error, ending) {
        _ if stop.is_stopped() => return Error::stopped().into(),
        (ExchangeError::Stopped, _) => return Error::stopped().into(),
        (_, Ending::HostLimit(why)) => return Error::new(ErrorKind::HostLimit, why).into(),
        (ExchangeError::OverBudget, _) => return over_budget(limits),
        (ExchangeError::Mistake(mistake), _) => Fault::new(FaultCause::Protocol, mistake),
        (_, Ending::OverCap(what)) => crash(format!("stopped by the sandbox: {what}")),
        (_, Ending::Exited(status)) => {
            crash(format!("the program ended {}", describe_status(status)))
        }
        (ExchangeError::Ended, _) => crash("the program closed its output".into()),
        (ExchangeError::Late(lateness), _) => timeout(lateness, stage.time_limit(limits), advice),
    };
    fault.evidence = last_lines(&diagnosis::without_internal_frames(&printed));
    fault.place = match fault.cause {
        FaultCause::Crash if is_over_cap => Some(AT_SANDBOX_LIMIT.into()),
        FaultCause::Crash => diagnosis::place_of_exception(&fault.evidence).or(stage.place()),
        _ => stage.place(),
    };
    Failure::Fault(ProcessFault { fault, ended_well, blame: Blame::TheseGames, printed }.into())
}

fn timeout(lateness: &Lateness, limit: Duration, advice: Advice) -> Fault {
    let advice = match lateness {
        Lateness::NotReading => ": it does not read its input".into(),
        Lateness::PartialReply => format!(": {}", advice.on_partial_reply),
        Lateness::Silent { is_reading: Some(true) } => {
            format!(", and it waits for input: {}", advice.on_reading)
        }
        Lateness::Silent { is_reading: Some(false) } => String::new(),
        Lateness::Silent { is_reading: None } => {
            advice.on_silence.map_or(String::new(), |advice| format!(": {advice}"))
        }
    };

    Fault::new(FaultCause::Timeout, format!("no reply within {limit:?}{advice}"))
}

/// The failure of a program that has used all its time for a round.
pub fn over_budget(limits: Limits) -> Failure {
    let seconds = limits.game_ms.unwrap_or(0) as f64 / 1e3;
    let message =
        format!("on average it takes more than the time budget of {seconds} s for a game");
    Fault::new(FaultCause::Budget, message).into()
}

fn last_lines(printed: &str) -> String {
    let mut starts = printed.len().saturating_sub(EVIDENCE_BYTES)..;
    let tail = starts.find_map(|start| printed.get(start..)).unwrap_or_default();
    let lines: Vec<&str> = tail.trim_end().lines().collect();
    lines[lines.len().saturating_sub(EVIDENCE_LINES)..].join("\n")
}
