//! Games that one worker plays side by side, so that a program gets all its waiting turns at once.
//!
//! When a process fails with several games open, nobody knows which of them did it. The batch is then
//! split, and each part goes on from where its games stand. Only a game that fails alone has a fault,
//! so the size of a batch never changes a result, and no action is ever taken back.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wbw_engine::Fault;

use super::driven_game::attach;
use super::job::Worker;
use super::journal::Journal;
use super::open_game::OpenGame;
use super::retrace::{RetracedSeat, retrace};
use super::turn_queues::TurnQueues;
use crate::model::{Error, Result};
use crate::programs::protocol::{GameStart, Replies};
use crate::programs::session::{Failure, Program, Session};

/// How often a batch reads its programs' time and reports its progress, unless that takes more than
/// a hundredth of the time.
const REVIEW_EVERY: Duration = Duration::from_millis(250);
/// A batch's pace is measured over a stretch in which some program, or the worker, took this long.
/// The first stretch is warm-up.
const STRETCH: Duration = Duration::from_millis(1500);
const PARTS_AFTER_A_FAILURE: usize = 4;

/// Why a batch did not reach its end.
pub enum Interruption {
    /// Its games must go on in batches of this size.
    Split(usize),
    Fatal(Error),
}

impl From<Error> for Interruption {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

type Played<T = ()> = Result<T, Interruption>;

pub struct Batch<'a, 'b> {
    worker: Worker<'a>,
    turns: TurnQueues<'a, 'b>,
    journal: &'b mut Journal,
    programs: Vec<ProgramSlots<'a>>,
    replies: Replies,
    /// Where the stretch began that is being measured, and how many have ended.
    stretch: Option<Progress>,
    stretches: u32,
}

/// One program's part in a batch.
struct ProgramSlots<'a> {
    program: &'a Arc<Program>,
    session: Session<'a>,
    /// The game and the seat of each slot.
    slots: Vec<(u16, u16)>,
    has_failed: bool,
}

/// How far a batch has come at some moment.
struct Progress {
    /// The games' steps, in units of whole games.
    games: f64,
    at: Instant,
    /// For each program.
    waited: Vec<Duration>,
}

impl<'a, 'b> Batch<'a, 'b> {
    /// The games have as many seats each, and the journal has what was played of them before.
    pub fn new(
        worker: Worker<'a>,
        games: &'b mut [OpenGame<'a>],
        journal: &'b mut Journal,
    ) -> Self {
        let mut turns = TurnQueues::new(games, worker.heartbeat);
        let mut programs = Vec::new();
        let mut places = BTreeMap::new();
        for game in 0..turns.games.len() {
            for (seat, program) in Vec::from_iter(turns.games[game].open_seats()) {
                let place = *places.entry(Arc::as_ptr(program)).or_insert_with(|| {
                    programs.push(ProgramSlots::new(program, worker));
                    programs.len() - 1
                });
                let slots = &mut programs[place].slots;
                turns.route(game, seat, place, slots.len());
                slots.push((game as u16, seat as u16));
            }
        }
        Self {
            worker,
            turns,
            journal,
            programs,
            replies: Replies::default(),
            stretch: None,
            stretches: 0,
        }
    }

    /// Plays every turn, and tells the programs their scores.
    pub fn play(mut self) -> Played {
        let played = self.play_to_the_end();
        let is_split = matches!(played, Err(Interruption::Split(_)));
        for ProgramSlots { program, session, has_failed, .. } in self.programs {
            match played {
                Ok(()) if has_failed => session.close(),
                Ok(()) => {
                    program.note_finished_batch(self.turns.games.len());
                    session.close();
                }
                Err(_) if is_split => session.discard(),
                Err(_) => {}
            }
        }
        played
    }

    fn play_to_the_end(&mut self) -> Played {
        let start = Instant::now();
        let is_new = self.journal.is_empty();
        (0..self.programs.len()).try_for_each(|program| self.start(program))?;
        if !is_new {
            self.catch_up()?;
        }
        self.stretch = Some(self.progress());
        self.turns.start();

        let mut next_review = Instant::now() + REVIEW_EVERY;
        while let Some(program) = self.turns.busiest() {
            self.exchange(program)?;
            let now = Instant::now();
            if now > next_review {
                self.review()?;
                next_review = now + REVIEW_EVERY.max(100 * now.elapsed()).min(4 * REVIEW_EVERY);
            }
        }
        (0..self.programs.len()).try_for_each(|program| self.end(program))?;

        if is_new && self.stretches < 2 && self.programs.iter().all(|it| !it.has_failed) {
            self.worker.job.sizer.learn(self.turns.games.len(), start.elapsed());
        }
        self.worker.core.leave_if_crowded();
        Ok(())
    }

    fn start(&mut self, index: usize) -> Played {
        let program = &mut self.programs[index];
        let starts = program.slots.iter().enumerate().map(|(slot, &(game, seat))| {
            let game = &self.turns.games[usize::from(game)];
            let details = &game.details;
            let start =
                details.scheduled.game_start(&game.driven.state, &details.players, seat.into());
            GameStart { slot, recorded: game.wants_marks(), ..start }
        });
        let answered = program.session.start(&starts.collect::<Vec<_>>(), &mut self.replies);
        self.settle(index, answered)
    }

    /// Shows each program the turns that it has had in these games.
    fn catch_up(&mut self) -> Played {
        let actions = self.journal.actions(&vec![true; self.turns.games.len()])?;
        let logs: Vec<_> =
            self.turns.games.iter().zip(actions).map(|(game, all)| game.log(all)).collect();
        let heartbeat = self.worker.heartbeat;
        for index in 0..self.programs.len() {
            let ProgramSlots { session, slots, .. } = &mut self.programs[index];
            let place = |slot: usize| (usize::from(slots[slot].0), usize::from(slots[slot].1));
            let seats = (0..slots.len()).map(place).map(|(game, seat)| {
                RetracedSeat::new(
                    &self.turns.games[game].details.scheduled,
                    seat,
                    &logs[game],
                    heartbeat,
                )
            });
            let mut seats: Vec<_> = seats.collect();
            let is_open =
                |&slot: &usize| !self.turns.games[place(slot).0].driven.has_faulted(place(slot).1);
            let open = (0..slots.len()).filter(is_open).collect();

            let mut faults = BTreeMap::new();
            let answered = retrace(session, &mut seats, open, heartbeat, |turn, replies| {
                faults.extend(replies.faults.remove_entry(&turn.slot));
                !faults.contains_key(&turn.slot)
            });
            self.replies.faults = faults;
            self.settle(index, answered)?;
        }
        Ok(())
    }

    fn exchange(&mut self, index: usize) -> Played {
        let program = &mut self.programs[index];
        self.turns.ask(index, &mut program.session);
        let answered = program.session.exchange(&mut self.replies);
        if answered.is_err() {
            return self.settle(index, answered);
        }

        // A mark or a fault in a game that is not waiting here would fall on a step that the batch chose.
        let was_asked = |slot: usize| self.turns.is_waiting(index, slot);
        for (&slot, marks) in self.replies.marks.iter().filter(|(slot, _)| was_asked(**slot)) {
            let view = self.turns.games[usize::from(program.slots[slot].0)].driven.state.view();
            marks.iter().for_each(|mark| attach(&view, mark));
        }
        self.replies.faults.retain(|&slot, _| was_asked(slot));
        self.settle(index, answered)?;

        self.turns.play(index, &self.replies, self.journal);
        Ok(self.journal.store_if_full()?)
    }

    fn end(&mut self, index: usize) -> Played {
        let program = &mut self.programs[index];
        let scores = program.slots.iter().enumerate().filter_map(|(slot, &(game, seat))| {
            let game = &self.turns.games[usize::from(game)];
            (!game.driven.has_faulted(seat.into())).then(|| (slot, game.score(seat.into())))
        });
        let answered = program.session.end(&scores.collect::<Vec<_>>(), &mut self.replies);
        self.settle(index, answered)?;
        for &(game, seat) in &self.programs[index].slots {
            self.turns.games[usize::from(game)].details.ended_seats.push(seat.into());
        }
        Ok(())
    }

    /// Holds the programs to their budgets, and the batch to a length that a stop can afford.
    fn review(&mut self) -> Played {
        self.replies.faults.clear();
        for index in 0..self.programs.len() {
            let reviewed = self.programs[index].session.review();
            self.settle(index, reviewed)?;
        }
        self.worker.core.leave_if_crowded();
        let now = self.progress();
        self.worker.heartbeat.set_games_in_play(now.games as u64);

        let Some(start) = self.stretch.take_if(|start| now.longest_share_since(start) > STRETCH)
        else {
            return Ok(());
        };
        let games = self.turns.games.len();
        let share = (now.games - start.games) / games as f64;
        let time = (now.at - start.at).div_f64(share.max(1e-6));
        // A split begins every game again for the programs, so it pays only near the start.
        let is_early = now.games < games as f64 / 4.0;
        self.stretch = Some(now);
        self.stretches += 1;
        let sizer = &self.worker.job.sizer;
        if self.stretches > 1 && sizer.learn(games, time) && is_early {
            return Err(Interruption::Split(sizer.games().min(games / 2)));
        }
        Ok(())
    }

    fn progress(&self) -> Progress {
        let states = self.turns.games.iter().map(|game| game.driven.state.game());
        Progress {
            games: states.map(|game| f64::from(game.step()) / f64::from(game.steps())).sum(),
            at: Instant::now(),
            waited: self.programs.iter().map(|program| program.session.waited()).collect(),
        }
    }

    /// Passes on what a program printed, and gives its faults to their games.
    #[inline]
    fn settle(&mut self, index: usize, answered: Result<(), Failure>) -> Played {
        let program = &mut self.programs[index];
        if let Err(failure) = answered {
            return self.fail(index, failure);
        }
        if let Some(text) = program.session.printed() {
            let (game, seat) = program.slots[0];
            self.turns.games[usize::from(game)].pass_on_printed(seat.into(), &text);
        }
        for (slot, fault) in self.replies.faults.clone() {
            let (game, seat) = self.programs[index].slots[slot];
            self.turns.add_fault(game.into(), seat.into(), fault);
        }
        Ok(())
    }

    #[cold]
    fn fail(&mut self, index: usize, failure: Failure) -> Played {
        let mut failed = match failure {
            Failure::Fault(failed) => failed,
            Failure::Fatal(error) => return Err(error.into()),
        };
        let program = &mut self.programs[index];
        program.has_failed = true;
        program.program.note_failed_batch(self.turns.games.len());
        let (first_game, first_seat) = program.slots[0];
        if !failed.is_in_all_games && program.slots.iter().any(|&(game, _)| game != first_game) {
            return Err(Interruption::Split(
                self.turns.games.len().div_ceil(PARTS_AFTER_A_FAILURE),
            ));
        }
        if program.program.echoes() {
            self.turns.games[usize::from(first_game)]
                .pass_on_printed(first_seat.into(), &failed.printed);
            failed.fault.evidence.clear();
        }
        for (game, seat) in program.slots.clone() {
            self.turns.add_fault(game.into(), seat.into(), Fault::clone(&failed.fault));
        }
        self.turns.play_on_without(index);
        Ok(())
    }
}

impl<'a> ProgramSlots<'a> {
    fn new(program: &'a Arc<Program>, worker: Worker<'a>) -> Self {
        let session = Session::new(program, worker.as_caller());
        Self { program, session, slots: Vec::new(), has_failed: false }
    }
}

impl Progress {
    /// The most time that one program, or the worker itself, has taken.
    fn longest_share_since(&self, start: &Self) -> Duration {
        let waits =
            self.waited.iter().zip(&start.waited).map(|(now, then)| now.saturating_sub(*then));
        let own = (self.at - start.at).saturating_sub(waits.clone().sum());
        waits.fold(own, Duration::max)
    }
}
