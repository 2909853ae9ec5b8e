//! The batches of games in which the caller plays some of the seats, as a training environment does.
//! They all move together, so the parts of a split batch keep their processes side by side.

use std::ops::Range;
use std::sync::Arc;

use wbw_engine::{Deal, Lineup, Observer};

use super::batch::{Batch, Interruption, PARTS_AFTER_A_FAILURE, Played};
use super::driven_game::LoggedGame;
use super::journal::Journal;
use super::open_game::OpenGame;
use super::plan::ScheduledGame;
use super::recording::OptionalRecording;
use super::turns::Games;
use super::watchdog::Heartbeat;
use crate::entrants::Field;
use crate::model::{Result, Stop, usage};
use crate::programs::session::{Caller, end_together};

/// For a program that takes only a few games at once.
const MOST_PROCESSES: usize = 256;
/// Batches beyond this many hand their processes on, and must catch up at each turn.
const MOST_BATCHES_KEPT: usize = 64;
/// A batch numbers its games in 16 bits.
const MOST_GAMES: usize = 1 << 15;

/// Any bots, for games in which you play the other entrants, the learners. Programs play many games
/// at once, and fault just as in a tournament. They end when it is dropped.
///
/// ```
/// use wbw::{Deal, Entrant, Journal, OpponentsBuilder, Stats};
///
/// let me = Entrant::driven("Me", Stats::new(4.0, 2.0, 4.0));
/// let mut opponents = OpponentsBuilder::new(wbw::roster(), ["Weakling"]).start(vec![me])?;
/// let mut journals = [Journal::default()];
/// let mut games = [opponents.open(Deal::shuffled(1, 0), &journals[0])];
/// opponents.play(&mut games, &mut journals)?;
/// while games[0].mover().is_some() {
///     let action = games[0].state().view().flee();
///     games[0].play(action, &mut journals[0]);
///     opponents.play(&mut games, &mut journals)?;
/// }
/// assert!(games[0].score(0) > games[0].score(1));
/// # Ok::<(), wbw::Error>(())
/// ```
pub struct Opponents {
    field: Arc<Field>,
    steps: u32,
    /// The games of each batch, and the batch if it has processes.
    parts: Vec<(Range<usize>, Option<Batch>)>,
    is_closed: bool,
}

impl Opponents {
    pub(crate) fn new(field: Arc<Field>, steps: u32) -> Self {
        Self { field, steps, parts: Vec::new(), is_closed: false }
    }

    /// Your own entrants, and then the opponents.
    pub fn lineup(&self) -> &Lineup {
        &self.field.lineup
    }

    /// Without any, [`play`](Self::play) has nothing to do.
    pub fn has_programs(&self) -> bool {
        self.field.programs() > 0
    }

    /// A game as it stands after the turns in its journal, which for a new game is empty.
    pub fn open(&self, deal: Deal, journal: &Journal) -> OpenGame {
        let game = ScheduledGame::of(&self.field, deal, self.steps);
        OpenGame::start(game, &journal.log, OptionalRecording(None), &Heartbeat::default())
    }

    /// Shows an observer the same.
    pub fn show(&self, deal: Deal, journal: &Journal, observer: &mut impl Observer) {
        let game = ScheduledGame::of(&self.field, deal, self.steps);
        LoggedGame::start(&game, &journal.log, observer).advance_to(None, observer);
    }

    /// Call it when any game is replaced. The programs are then shown the others again, which is slow.
    pub fn forget(&mut self) {
        self.parts.drain(..).filter_map(|(_, batch)| batch).for_each(|batch| drop(batch.close()));
    }

    /// Ends the programs.
    pub fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.forget();
            let programs = self.field.members.iter().flat_map(|member| member.program.clone());
            end_together(&programs.collect::<Vec<_>>(), &Stop::new());
        }
    }

    /// Has the programs play until each game waits for a learner, or is over. Each call must have the
    /// same games in the same order, unless you [`forget`](Self::forget) them.
    ///
    /// # Panics
    /// If a game lacks its journal.
    pub fn play(&mut self, open: &mut [OpenGame], journals: &mut [Journal]) -> Result {
        if self.is_closed {
            return Err(usage!("the environment is closed: make another"));
        }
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
            let kept = self.parts.iter().chain(&waiting).flat_map(|it| &it.1).count();
            match batch.pause(&mut games).and(played) {
                Err(Interruption::Fatal(error)) => return Err(error),
                Err(Interruption::Split(_)) => {
                    batch.close();
                    let size = range.len().div_ceil(PARTS_AFTER_A_FAILURE);
                    waiting.extend(split(range, size));
                }
                Ok(()) if kept < MOST_BATCHES_KEPT => self.parts.push((range, Some(batch))),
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
                member.program.as_ref().map_or(0, |it| games.div_ceil(it.hello().games_at_once));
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

impl Drop for Opponents {
    fn drop(&mut self) {
        self.close();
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
