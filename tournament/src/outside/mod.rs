//! Bots that are programs, in any language, behind the line protocol.

mod java;
#[cfg(unix)]
pub mod keeper;
mod launch;
mod pipe;
mod process;
mod program;
mod protocol;
mod sandbox;
mod seat;
mod source;
mod stderr;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use process::shut_down;
use serde::{Deserialize, Serialize};
pub use source::Source;
use wbw_engine::{Entrant, Stats};

use self::launch::Launch;
use self::program::Program;
use self::seat::Remote;
use crate::failure::{Result, usage};
use crate::field::Member;
use crate::warnings::indented;

/// The fault of a program that was edited after it entered.
pub const FILE_CHANGED: &str = "its file has changed since it entered";

/// The limits that outside bots play under.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub turn_ms: u64,
    pub start_ms: u64,
    /// The cap on memory, when bots run in the sandbox.
    pub sandbox_mib: Option<u64>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { turn_ms: 1000, start_ms: 20_000, sandbox_mib: None }
    }
}

impl Conditions {
    pub fn turn_limit(self) -> Duration {
        Duration::from_millis(self.turn_ms)
    }

    /// The flags that ask for these conditions, each after a space.
    pub fn flags(self) -> String {
        let usual = Self::default();
        let flags = [
            (self.turn_ms != usual.turn_ms).then(|| format!(" --turn-timeout {}ms", self.turn_ms)),
            (self.start_ms != usual.start_ms)
                .then(|| format!(" --start-timeout {}ms", self.start_ms)),
            self.sandbox_mib.map(|cap| format!(" --sandbox --memory {cap}")),
        ];
        flags.into_iter().flatten().collect()
    }
}

pub fn check_sandbox(conditions: Conditions) -> Result {
    conditions.sandbox_mib.map_or(Ok(()), |_| sandbox::check())
}

/// Starts a program once, to learn its name and stats. That process then plays its first game.
pub fn start(source: &Source, base: &Path, conditions: Conditions, echo: bool) -> Result<Member> {
    let (launch, record) = Launch::prepare(source, base, conditions)?;
    let spec = source.spec();
    let program = Arc::new(Program::new(spec.clone(), launch, conditions, echo));
    let hello = program.introduce().map_err(|fault| {
        let (why, evidence) = (&fault.message, indented(&fault.evidence));
        let hint = if why.ends_with("status 0") {
            ", and never answered hello. If it is a helper and not a bot, move it to a subfolder"
        } else {
            ""
        };
        usage!("{spec} cannot start: {why}{hint}{evidence}")
    })?;
    let stats = Stats::try_new(hello.speed, hello.strength, hello.luck)
        .map_err(|error| usage!("{spec}: {error}"))?;
    let seat = move |seed| Box::new(Remote::new(Arc::clone(&program), seed)) as _;
    Ok(Member::outside(&spec, Entrant::new(hello.name, stats, seat), record))
}
