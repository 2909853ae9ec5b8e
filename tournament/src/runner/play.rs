//! A worker's work of playing games that need no process, one at a time.

use std::time::{Duration, Instant};

use super::driven_game::LoggedGame;
use super::job::Worker;
use super::plan::ScheduledGame;
use crate::model::action_log::state_digest;
use crate::model::{Finished, Result};

/// Claims of compiled-in games grow until they last this long, so that workers seldom meet at the queue.
const CLAIM_TIME: Duration = Duration::from_millis(1);
const MOST_CLAIMED: usize = 4096;

pub type Deliver<'a> = dyn FnMut(Finished) + 'a;

pub fn play_games(worker: Worker<'_>, deliver: &mut Deliver<'_>) -> Result {
    let job = worker.job;
    let mut wanted = 1;
    while let Some(numbers) = worker.claim(wanted) {
        let start = Instant::now();
        for number in numbers.take_while(|_| !job.halt.is_stopped()) {
            deliver(play_alone(worker, job.plan.game(number))?);
        }
        wanted = if start.elapsed() < CLAIM_TIME { 2 * wanted } else { wanted.div_ceil(2) };
        wanted = wanted.min(MOST_CLAIMED);
    }
    Ok(())
}

pub fn play_alone(worker: Worker<'_>, game: ScheduledGame) -> Result<Finished> {
    let mut recording = worker.job.plan.start_recording(&game)?;
    let mut strayed_from_log = false;
    let mut heartbeat = worker.heartbeat.writer(game.number);
    let outcome = match &game.log {
        Some(log) => {
            let observer = &mut (&mut heartbeat, &mut recording);
            let mut logged = LoggedGame::start(&game, log, observer);
            logged.advance_to(None, observer);
            strayed_from_log = state_digest(logged.game.state.game()) != log.ending;
            logged.game.finish(observer)
        }
        None if recording.0.is_none() => game.lineup().play(&game.deal, game.steps, &mut heartbeat),
        None => game.lineup().play(&game.deal, game.steps, &mut (&mut heartbeat, &mut recording)),
    };
    drop(heartbeat);
    recording.finish()?;
    Ok(Finished { strayed_from_log, ..game.finished(outcome) })
}
