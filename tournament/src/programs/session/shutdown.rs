//! Ending the processes of a contest.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::program::Program;
use crate::model::Stop;

/// How long all bots have, together, to save their files and end.
const TIME_TO_END: Duration = Duration::from_secs(3);
const TIME_TO_END_WHEN_STOPPED: Duration = Duration::from_millis(300);

/// Asks every process to end, and kills those that have not when their time is up.
pub fn end_together(programs: &[Arc<Program>], stop: &Stop) {
    let mut running = Vec::new();
    for program in programs {
        running.extend(program.take_processes().into_iter().map(|process| (program, process)));
    }
    running.iter_mut().for_each(|(_, process)| process.connection.process.close_input());
    let start = Instant::now();
    while !running.is_empty() {
        let limit = if stop.is_stopped() { TIME_TO_END_WHEN_STOPPED } else { TIME_TO_END };
        let is_time_up = start.elapsed() > limit;
        std::thread::sleep(Duration::from_millis(1));
        running.retain_mut(|(program, process)| {
            let is_over = process.connection.ending().is_some() || is_time_up;
            if is_over {
                program.pass_on_printed(process);
            }
            !is_over
        });
    }
    programs.iter().for_each(|program| program.finish());
}
