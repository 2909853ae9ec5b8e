//! The batches of games in which the caller plays some of the seats, as a training environment does.
//! They all move together, so the parts of a split batch keep their processes side by side.

use std::ops::Range;
use std::sync::Arc;

use wbw_engine::{Deal, Observer};

use super::batch::{Batch, Interruption, PARTS_AFTER_A_FAILURE, Played};
use super::driven_game::LoggedGame;
use super::journal::Journal;
use super::open_game::OpenGame;
use super::plan::ScheduledGame;
use super::turns::Games;
use super::watchdog::Heartbeat;
use crate::entrants::Field;
use crate::model::{Result, usage};
use crate::programs::session::Caller;

/// For a program that takes only a few games at once.
const MOST_PROCESSES: usize = 256;
/// Batches beyond this many hand their processes on, and must catch up at each turn.
const MOST_BATCHES_KEPT: usize = 64;
/// A batch numbers its games in 16 bits.
const MOST_GAMES: usize = 1 << 15;

pub struct LearnerBatches {
    pub field: Arc<Field>,
    steps: u32,
    /// The games of each batch, and the batch if it has processes.
    parts: Vec<(Range<usize>, Option<Batch>)>,
}

impl LearnerBatches {
    pub fn new(field: Arc<Field>, steps: u32) -> Self {
        Self { field, steps, parts: Vec::new() }
    }

    pub fn open(&self, deal: Deal, journal: &Journal) -> OpenGame {
        let game = ScheduledGame::of(&self.field, deal, self.steps);
        OpenGame::start(game, &journal.log, None, &Heartbeat::default())
    }

    pub fn show(&self, deal: Deal, journal: &Journal, observer: &mut impl Observer) {
        let game = ScheduledGame::of(&self.field, deal, self.steps);
        LoggedGame::start(&game, &journal.log, observer).advance_to(None, observer);
    }

    /// Gives all processes back, so that the next games may be any.
    pub fn close(&mut self) {
        self.parts.drain(..).filter_map(|(_, batch)| batch).for_each(|batch| drop(batch.close()));
    }

    /// Plays on until each game waits for a learner, or is over.
    pub fn play(&mut self, open: &mut [OpenGame], journals: &mut [Journal]) -> Result {
        let mut waiting = std::mem::take(&mut self.parts);
        if waiting.is_empty() {
            self.refuse_too_many_processes(open.len())?;
            waiting.extend(split(0..open.len(), MOST_GAMES));
        }
        let heartbeat = &Heartbeat::default();
        while let Some((range, batch)) = waiting.pop() {
            let journals = &mut journals[range.clone()];
            let mut games = Games { open: &mut open[range.clone()], journals, heartbeat };
            let mut batch = batch.unwrap_or_else(|| Batch::new(&games, &Caller::default()));
            let played = play_to_a_pause(&mut batch, &mut games);
            match batch.pause(&mut games).and(played) {
                Err(Interruption::Fatal(error)) => return Err(error),
                Err(Interruption::Split(_)) => {
                    batch.close();
                    let size = range.len().div_ceil(PARTS_AFTER_A_FAILURE);
                    waiting.extend(split(range, size));
                }
                Ok(())
                    if self.parts.iter().chain(&waiting).flat_map(|it| &it.1).count()
                        < MOST_BATCHES_KEPT =>
                {
                    self.parts.push((range, Some(batch)));
                }
                Ok(()) => {
                    batch.close();
                    self.parts.push((range, None));
                }
            }
        }
        Ok(())
    }

    fn refuse_too_many_processes(&self, games: usize) -> Result {
        for member in &self.field.members {
            let processes =
                member.program.as_ref().map_or(0, |it| games.div_ceil(it.games_at_once()));
            if processes > MOST_PROCESSES {
                return Err(usage!(
                    "{} would need {processes} processes for these games, and the limit is \
                     {MOST_PROCESSES}: play fewer at once, or write it with a kit",
                    member.record.name
                ));
            }
        }
        Ok(())
    }
}

fn play_to_a_pause(batch: &mut Batch, games: &mut Games<'_>) -> Played {
    batch.resume(games)?;
    while batch.exchange(games)? {}
    batch.end(games)
}

fn split(games: Range<usize>, size: usize) -> impl Iterator<Item = (Range<usize>, Option<Batch>)> {
    games.clone().step_by(size).map(move |first| (first..games.end.min(first + size), None))
}
