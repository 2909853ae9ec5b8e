//! A turn in protocol 1. Its replies do not say which turn they answer, so one line too many would
//! make each later reply a turn late. These are the checks against that.

use std::time::Duration;

use wbw_engine::Action;

use super::Program;
use super::clock::Clock;
use super::process::{Process, Trouble};
use crate::programs::protocol::v1::{
    DEBUGGING, describe_unasked, excerpt, foreign_keys, read_action,
};
use crate::threads::lock;

/// How long a new process is watched for an answer to `game`.
const LISTEN_MS: u64 = 30;
/// The longest wait for a second line, and for how many kinds of reply it is made.
const DOUBT_MS: u64 = 2000;
const MAX_DOUBTS: usize = 8;

/// The action for one turn, and the time that it took. `opening` is empty after a game's first.
pub fn ask(
    program: &Program,
    process: &mut Process,
    opening: &[u8],
    turn: &[u8],
    clock: &mut Clock<'_>,
) -> Result<(Action, Duration), Trouble> {
    if let Some(text) = process.unasked() {
        return Err(Trouble::Mistake(describe_unasked(text)));
    }
    let line = if opening.is_empty() {
        process.ask(turn, clock)?
    } else if process.has_played {
        process.ask(&[opening, turn].concat(), clock)?
    } else if let Ok(line) = process.ask(opening, &mut Clock::new(LISTEN_MS, "", clock.stop)) {
        return Err(Trouble::Mistake(describe_unasked(&line)));
    } else {
        *clock = Clock::new(program.limits.turn_ms, clock.flag, clock.stop);
        process.ask(turn, clock)?
    };
    let (action, used) = (read_action(&line).map_err(Trouble::Mistake)?, clock.used());
    if action == Action::Wait && line.trim_ascii() != b"{}" {
        refuse_stray_line(program, process, &line, clock)?;
    }
    Ok((action, used))
}

/// A line such as `{"debug":5}` is a legal way to wait, unless the real reply follows it.
fn refuse_stray_line(
    program: &Program,
    process: &mut Process,
    line: &[u8],
    clock: &Clock<'_>,
) -> Result<(), Trouble> {
    let keys = foreign_keys(line);
    let is_settled = |known: &std::collections::BTreeSet<_>| {
        keys.is_empty() || known.contains(&keys) || known.len() >= MAX_DOUBTS
    };
    if is_settled(&lock(&program.harmless_keys)) {
        return Ok(());
    }
    let mut clock = Clock::new(program.limits.turn_ms.min(DOUBT_MS), "", clock.stop);
    if process.peek(&mut clock).is_some_and(|next| next.starts_with(b"{")) {
        let stray = excerpt(line);
        return Err(Trouble::Mistake(format!(
            "it wrote an extra line, {stray}, as well as its reply to one turn. {DEBUGGING}"
        )));
    }
    lock(&program.harmless_keys).insert(keys);
    Ok(())
}
