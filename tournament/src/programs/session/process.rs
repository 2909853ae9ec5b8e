//! One running program: bytes in, and a line or some frames out, within a time limit.

use std::time::{Duration, Instant};

use super::clock::Clock;
use crate::model::{Error, ErrorKind, Result};
use crate::programs::launch::Launch;
use crate::programs::process::child::{Child, Ending};
use crate::programs::process::pipe::{Heard, Pipe};
use crate::programs::protocol::v2::Replies;

const MAX_LINE_BYTES: usize = 64 * 1024;
/// The most of its standard error that is kept between two looks.
const KEPT_BYTES: usize = 64 * 1024;
const EVIDENCE_BYTES: usize = 2000;
const EVIDENCE_LINES: usize = 15;
/// How long a program that has closed its output may take to end.
const PATIENCE: Duration = Duration::from_secs(5);

pub enum Trouble {
    Ended,
    NotReading,
    Silent,
    /// Time ran out in the middle of a line.
    Unterminated,
    /// What it wrote breaks the protocol, in this way.
    Mistake(String),
}

pub struct Process {
    pub has_played: bool,
    child: Child,
    pipe: Pipe,
    heard: Heard,
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<Self> {
        let (child, input, output, errors) = Child::start(launch.invocation())?;
        let pipe = Pipe::new(input, output, errors).map_err(|error| {
            Error::new(ErrorKind::HostLimit, format!("cannot open a pipe to a bot: {error}"))
        })?;
        Ok(Self { has_played: false, child, pipe, heard: Heard::default() })
    }

    fn pump(&mut self, unsent: &mut &[u8], wait: Duration) -> bool {
        let has_read = self.pipe.pump(unsent, &mut self.heard, wait);
        let errors = &mut self.heard.errors;
        errors.drain(..errors.len().saturating_sub(KEPT_BYTES));
        has_read
    }

    /// Sends a message, and returns the next line that is not blank.
    pub fn ask(&mut self, message: &[u8], clock: &mut Clock<'_>) -> Result<Vec<u8>, Trouble> {
        let length = self.await_line(message, clock)?;
        Ok(self.heard.output.drain(..=length).take(length).collect())
    }

    /// The next line, which stays to be read.
    pub fn peek(&mut self, clock: &mut Clock<'_>) -> Option<&[u8]> {
        self.await_line(&[], clock).ok().map(|length| &self.heard.output[..length])
    }

    fn await_line(&mut self, mut unsent: &[u8], clock: &mut Clock<'_>) -> Result<usize, Trouble> {
        loop {
            let output = &mut self.heard.output;
            output.drain(..output.len() - output.trim_ascii_start().len());
            let late = match output.iter().position(|&byte| byte == b'\n') {
                Some(length @ ..=MAX_LINE_BYTES) if unsent.is_empty() => return Ok(length),
                _ if output.len() > MAX_LINE_BYTES => {
                    return Err(Trouble::Mistake(
                        "it wrote a line over the limit of 64 KiB".into(),
                    ));
                }
                _ if self.heard.has_ended => return Err(Trouble::Ended),
                _ if !unsent.is_empty() => Trouble::NotReading,
                _ if output.is_empty() => Trouble::Silent,
                _ => Trouble::Unterminated,
            };
            self.pump(&mut unsent, clock.slice().ok_or(late)?);
        }
    }

    /// Sends a frame, and reads frames into `replies` up to the one with the actions.
    pub fn exchange(
        &mut self,
        mut unsent: &[u8],
        replies: &mut Replies,
        clock: &mut Clock<'_>,
    ) -> Result<(), Trouble> {
        loop {
            let used = replies.read(&self.heard.output).map_err(Trouble::Mistake)?;
            self.heard.output.drain(..used);
            let late = match (replies.is_whole(), unsent.is_empty()) {
                (true, true) => return Ok(()),
                (true, false) => {
                    return Err(Trouble::Mistake("it replied before it had read the frame".into()));
                }
                _ if self.heard.has_ended => return Err(Trouble::Ended),
                (false, true) => Trouble::Silent,
                (false, false) => Trouble::NotReading,
            };
            self.pump(&mut unsent, clock.slice().ok_or(late)?);
        }
    }

    /// What it has written beyond its replies, as far as that has been read.
    pub fn unasked(&self) -> Option<&[u8]> {
        Some(self.heard.output.trim_ascii()).filter(|text| !text.is_empty())
    }

    /// Reads what is already waiting in the pipes.
    pub fn catch_up(&mut self) {
        // A pipe empties in a few reads, unless the program never stops writing.
        for _ in 0..16 {
            if !self.pump(&mut &[][..], Duration::ZERO) {
                break;
            }
        }
    }

    /// What it has written to standard error since the last call.
    pub fn printed(&mut self) -> String {
        self.catch_up();
        String::from_utf8_lossy(&std::mem::take(&mut self.heard.errors)).into_owned()
    }

    /// So that one game's evidence holds nothing from the game before.
    pub fn forget_printed(&mut self) {
        self.heard.errors.clear();
    }

    /// Closes its input, which asks it to end.
    pub fn hang_up(&mut self) {
        self.pipe.hang_up();
    }

    /// How it ended, if it has. Meanwhile it is kept from blocking on its output.
    pub fn ending(&mut self) -> Option<Ending> {
        let ending = self.child.ending();
        self.catch_up();
        self.heard.output.truncate(MAX_LINE_BYTES);
        ending
    }

    /// Ends it, and returns what it had printed by then. Its pipes stay open until it is gone, so
    /// that it has no broken pipe to complain of.
    pub fn stop(mut self) -> (Ending, String) {
        let (start, mut ending) = (Instant::now(), self.ending());
        while self.heard.has_ended && ending.is_none() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(1));
            ending = self.ending();
        }
        let printed = self.printed();
        (ending.unwrap_or_else(|| self.child.kill()), printed)
    }
}

/// The end of what a program printed.
pub fn evidence(printed: &str) -> String {
    let mut starts = printed.len().saturating_sub(EVIDENCE_BYTES)..;
    let tail = starts.find_map(|start| printed.get(start..)).unwrap_or_default();
    let lines: Vec<&str> = tail.trim_end().lines().collect();
    lines[lines.len().saturating_sub(EVIDENCE_LINES)..].join("\n")
}
