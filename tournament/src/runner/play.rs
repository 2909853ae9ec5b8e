//! A worker's work of playing games: it claims some numbers, plays them, and comes back for more.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::batch::{Batch, Interruption};
use super::driven_game::LoggedGame;
use super::job::Worker;
use super::journal::Journal;
use super::open_game::{GameObserver, OpenGame};
use super::plan::ScheduledGame;
use crate::model::action_log::{ActionLog, state_digest};
use crate::model::{Finished, Result};

/// Claims of compiled-in games grow until they last this long, so that workers seldom meet at the queue.
const CLAIM_TIME: Duration = Duration::from_millis(1);
const MOST_CLAIMED: usize = 4096;
/// Each recording holds open files and buffers.
const MOST_RECORDED: usize = 16;

type Deliver<'a> = dyn FnMut(Finished) + 'a;

pub fn play_games(worker: Worker<'_>, deliver: &mut Deliver<'_>) -> Result {
    let job = worker.job;
    if job.plan.has_programs() {
        let mut journal = Journal::default();
        while let Some(numbers) = worker.claim(job.sizer.games()) {
            play_in_batches(worker, numbers, &mut journal, deliver)?;
        }
        return Ok(());
    }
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

/// A game that needs no process.
fn play_alone(worker: Worker<'_>, game: ScheduledGame<'_>) -> Result<Finished> {
    let mut recording = worker.job.plan.start_recording(&game)?;
    let mut strayed_from_log = false;
    let outcome = match (game.log, recording.as_mut()) {
        (Some(log), recording) => {
            let mut observer = GameObserver::new(worker.heartbeat, game.number, recording);
            let mut logged = LoggedGame::start(&game, log, &mut observer);
            logged.advance_to(None, &mut observer);
            strayed_from_log = state_digest(logged.game.state.game()) != log.ending;
            logged.game.finish(&mut observer)
        }
        (None, None) => {
            game.lineup().play(&game.deal, game.steps, &mut worker.heartbeat.writer(game.number))
        }
        (None, recording) => {
            let mut observer = GameObserver::new(worker.heartbeat, game.number, recording);
            game.lineup().play(&game.deal, game.steps, &mut observer)
        }
    };
    recording.map_or(Ok(()), |recording| recording.finish())?;
    Ok(Finished { strayed_from_log, ..game.finished(outcome) })
}

/// Games share a batch if they have as many seats, and their programs take as many at once.
fn play_in_batches(
    worker: Worker<'_>,
    numbers: Range<u64>,
    journal: &mut Journal,
    deliver: &mut Deliver<'_>,
) -> Result {
    let claimed = (numbers.end - numbers.start) as usize;
    let mut groups: BTreeMap<_, Vec<ScheduledGame<'_>>> = BTreeMap::new();
    for game in numbers.map(|number| worker.job.plan.game(number)) {
        match game.programs().map(|(_, program)| program.batch_limit()).min() {
            Some(most) if game.log.is_none() => {
                groups.entry((most.min(claimed), game.seats())).or_default().push(game);
            }
            _ => deliver(play_alone(worker, game)?),
        }
    }
    for ((most, _), games) in groups {
        let mut batch = Vec::new();
        let mut recorded = 0;
        let mut games = games.into_iter().peekable();
        while let Some(game) = games.next() {
            recorded += usize::from(game.is_recorded);
            batch.push(OpenGame::start(game, worker)?);
            if batch.len() == most || recorded == MOST_RECORDED || games.peek().is_none() {
                // Like games then follow each other, so the processor predicts more of their branches.
                batch.sort_by_cached_key(OpenGame::turn_cycle);
                play_batch(worker, std::mem::take(&mut batch), journal, deliver)?;
                journal.clear();
                recorded = 0;
            }
        }
    }
    Ok(())
}

fn play_batch<'a>(
    worker: Worker<'a>,
    mut games: Vec<OpenGame<'a>>,
    journal: &mut Journal,
    deliver: &mut Deliver<'_>,
) -> Result {
    match Batch::new(worker, &mut games, journal).play() {
        Ok(()) => finish(worker, games, journal, deliver),
        Err(Interruption::Fatal(error)) => Err(error),
        Err(Interruption::Split(size)) => {
            let count = games.len();
            let mut games = games.into_iter();
            for first in (0..count).step_by(size) {
                let part = games.by_ref().take(size).collect();
                play_batch(worker, part, &mut journal.part(first..first + size)?, deliver)?;
            }
            Ok(())
        }
    }
}

fn finish(
    worker: Worker<'_>,
    games: Vec<OpenGame<'_>>,
    journal: &mut Journal,
    deliver: &mut Deliver<'_>,
) -> Result {
    let ended = games.into_iter().map(|game| game.finish(worker.heartbeat));
    let (games, logs): (Vec<Finished>, Vec<ActionLog>) = ended.collect::<Result<_>>()?;
    let is_kept = worker.job.plan.keeps_actions_of(&games);
    let actions = journal.actions(&is_kept)?;
    worker.heartbeat.set_games_in_play(0);
    for (((mut game, log), actions), is_kept) in
        games.into_iter().zip(logs).zip(actions).zip(is_kept)
    {
        game.log = is_kept.then(|| Arc::new(ActionLog { actions, ..log }));
        deliver(game);
    }
    Ok(())
}
