//! A worker's work of playing games that have programs, batch by batch.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::action_buffer::ActionBuffer;
use super::batch::{Batch, Interruption, PARTS_AFTER_A_FAILURE, Played};
use super::job::Worker;
use super::journal::Journal;
use super::open_game::OpenGame;
use super::play::{Deliver, play_alone};
use super::turns::Games;
use crate::model::action_log::{ActionLog, state_digest};
use crate::model::{Finished, Result};
use crate::programs::process::meter::thread_time;
use crate::threads::lock;

/// How often a batch reads its programs' time and reports its progress, unless that takes more than
/// a hundredth of the time.
const REVIEW_EVERY: Duration = Duration::from_millis(250);
/// Each recording holds open files and buffers.
const MOST_RECORDED: usize = 16;

type Game = (OpenGame, Journal);

struct Claim<'a, 'b> {
    worker: Worker<'a>,
    /// What the sizer gave when these games were claimed.
    size: usize,
    deliver: &'a mut Deliver<'b>,
}

pub fn play_in_batches(worker: Worker<'_>, deliver: &mut Deliver<'_>) -> Result {
    let most = worker.job.plan.games_at_once();
    loop {
        let size = worker.job.sizer.games();
        let Some(games) = worker.claim_games(size.min(most)) else { return Ok(()) };
        Claim { worker, size, deliver }.play(games)?;
    }
}

impl Claim<'_, '_> {
    /// Games share a batch if they have as many seats, and their programs take as many at once.
    fn play(&mut self, claimed: Vec<(u64, Journal)>) -> Result {
        let Worker { job, heartbeat, .. } = self.worker;
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let count = claimed.len();
        for (number, journal) in claimed {
            let game = job.plan.game(number);
            match game.programs().map(|(_, program)| program.hello().games_at_once).min() {
                Some(most) if game.log.is_none() => {
                    groups
                        .entry((most.min(count), game.seats()))
                        .or_default()
                        .push((game, journal));
                }
                _ => (self.deliver)(play_alone(self.worker, game)?),
            }
        }
        for ((most, _), games) in groups {
            let mut batch = Vec::new();
            let mut recorded = 0;
            let mut games = games.into_iter().peekable();
            while let Some((game, journal)) = games.next() {
                recorded += usize::from(game.is_recorded);
                let recording = job.plan.start_recording(&game)?;
                batch.push((OpenGame::start(game, &journal.log, recording, heartbeat), journal));
                if batch.len() == most || recorded == MOST_RECORDED || games.peek().is_none() {
                    self.play_batch(std::mem::take(&mut batch))?;
                    recorded = 0;
                }
            }
        }
        Ok(())
    }

    fn play_batch(&mut self, games: Vec<Game>) -> Result {
        // Once batches have shrunk, other workers may take a share of the games.
        if 2 * self.worker.job.sizer.games() < self.size {
            self.give_back(games);
            return Ok(());
        }
        let (mut open, mut journals): (Vec<_>, Vec<_>) = games.into_iter().unzip();
        let heartbeat = self.worker.heartbeat;
        let mut games = Games { open: &mut open, journals: &mut journals, heartbeat };
        let mut batch = Batch::new(&games, &self.worker.as_caller());
        let played = self.play_while_worthwhile(&mut batch, &mut games);
        if let Err(Interruption::Fatal(error)) = played {
            return Err(error);
        }
        let buffer = batch.close();
        let games = open.into_iter().zip(journals).collect();
        match played {
            Ok(true) => return self.finish(games, buffer),
            Err(Interruption::Split(suspects)) => return self.play_apart(games, &suspects),
            _ => self.give_back(games),
        }
        Ok(())
    }

    /// Returns whether the batch has ended, and was not cut for being too long.
    fn play_while_worthwhile(&self, batch: &mut Batch, games: &mut Games<'_>) -> Played<bool> {
        let Worker { job, heartbeat, .. } = self.worker;
        let count = games.open.len() as f64;
        let start = (job.clock)();
        let computed_before = thread_time();
        // Waiting for a core is left out, since smaller batches would only make a busy machine busier.
        let time_taken = |batch: &Batch| match thread_time().zip(computed_before) {
            Some((now, before)) => now - before + batch.time_of_programs(),
            None => (job.clock)() - start,
        };
        batch.resume(games)?;
        let mut next_review = (job.clock)() + REVIEW_EVERY;
        while batch.exchange(games)? {
            let review_start = (job.clock)();
            if review_start < next_review {
                continue;
            }
            batch.review(games)?;
            let played: f64 = games.open.iter().map(OpenGame::share_played).sum();
            heartbeat.games_in_play.store(played as u64, Relaxed);
            let review_time = (job.clock)() - review_start;
            next_review = review_start + (100 * review_time).clamp(REVIEW_EVERY, 4 * REVIEW_EVERY);
            let time = time_taken(batch);
            if count > 1.0 && job.sizer.is_overdue(played / count, time) {
                job.sizer.learn(played, time);
                return batch.pause(games).map(|()| false);
            }
        }
        batch.end(games)?;
        job.sizer.learn(count, time_taken(batch));
        Ok(true)
    }

    /// The suspects go on in the order of their numbers, so a bot that always fails is soon known.
    fn play_apart(&mut self, mut games: Vec<Game>, suspects: &[usize]) -> Result {
        let mut are_suspects = (0..).map(|index| suspects.binary_search(&index).is_ok());
        let mut suspects: Vec<Game> =
            games.extract_if(.., |_| are_suspects.next() == Some(true)).collect();
        suspects.sort_by_key(|(game, _)| game.scheduled.number);
        let size = suspects.len().div_ceil(PARTS_AFTER_A_FAILURE);
        let mut suspects = suspects.into_iter();
        while suspects.len() > 0 {
            self.play_batch(suspects.by_ref().take(size).collect())?;
        }
        if games.is_empty() { Ok(()) } else { self.play_batch(games) }
    }

    fn give_back(&self, games: Vec<Game>) {
        let games = games.into_iter().map(|(game, journal)| (game.scheduled.number, journal));
        lock(&self.worker.job.returned).extend(games);
    }

    fn finish(&mut self, games: Vec<Game>, buffer: ActionBuffer) -> Result {
        let heartbeat = self.worker.heartbeat;
        let ended = games.into_iter().map(|(game, mut journal)| {
            journal.log.ending = state_digest(game.state().game());
            Ok((game.finish(heartbeat)?, journal))
        });
        let (games, mut journals): (Vec<Finished>, Vec<Journal>) = ended.collect::<Result<_>>()?;
        let is_kept = self.worker.job.plan.keeps_actions_of(&games);
        if is_kept.contains(&true) {
            buffer.copy_to(&mut journals, |game| is_kept[game])?;
        }
        heartbeat.games_in_play.store(0, Relaxed);
        for ((mut game, journal), is_kept) in games.into_iter().zip(journals).zip(is_kept) {
            game.log = is_kept.then(|| Arc::new(same_on_every_run(journal.log)));
            (self.deliver)(game);
        }
        Ok(())
    }
}

fn same_on_every_run(mut log: ActionLog) -> ActionLog {
    log.faults.sort_by_key(|&(seat, _)| seat);
    log.faults.iter_mut().for_each(|(_, fault)| fault.evidence.clear());
    log
}
