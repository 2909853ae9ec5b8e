//! Games that are played side by side, so that a program gets all its waiting turns at once. A game
//! pauses at a learner's turn, and goes on when the batch is resumed.
//!
//! When a process fails with several games open, nobody knows which of them did it. The batch is then
//! split, and each part goes on from where its games stand. Only a game that fails alone has a fault,
//! so the size of a batch never changes a result, and no action is ever taken back.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use wbw_engine::Fault;

use super::action_buffer::ActionBuffer;
use super::driven_game::attach;
use super::retrace::{RetracedSeat, retrace};
use super::turns::{Games, Turns};
use crate::model::{Error, Result};
use crate::programs::protocol::{GameStart, Replies};
use crate::programs::session::{Asked, Blame, Caller, Failure, Session};

pub const PARTS_AFTER_A_FAILURE: usize = 8;

/// Why a batch cannot go on.
pub enum Interruption {
    /// A process failed that had these games. They must go on in smaller batches.
    Split(Vec<usize>),
    Fatal(Error),
}

pub type Played<T = ()> = Result<T, Interruption>;

pub struct Batch {
    lanes: Vec<Lane>,
    turns: Turns,
    has_begun: bool,
    replies: Replies,
}

/// One process's part in a batch.
struct Lane {
    session: Session,
    /// The game and the seat of each slot.
    slots: Vec<(usize, usize)>,
    /// How many of its games have ended for it.
    ended: usize,
}

/// Something that a lane's process is asked.
type Request = fn(&mut Batch, usize, &mut Games<'_>) -> Asked;

impl Batch {
    /// A program gets as many processes as it needs for these games.
    pub fn new(games: &Games<'_>, caller: &Caller) -> Self {
        let mut turns = Turns::new(games.open);
        let mut lanes: Vec<Lane> = Vec::new();
        let mut lanes_of: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (game, (open, journal)) in games.open.iter().zip(&*games.journals).enumerate() {
            for (seat, program) in open.scheduled.programs().filter(|it| journal.is_open(it.0)) {
                let own = lanes_of.entry(Arc::as_ptr(program)).or_default();
                let lane = own.iter().copied().find(|&lane| lanes[lane].has_room_for(game));
                let lane = lane.unwrap_or_else(|| {
                    let session = Session::new(program, caller.clone());
                    own.push(lanes.len());
                    lanes.push(Lane { session, slots: Vec::new(), ended: 0 });
                    lanes.len() - 1
                });
                turns.route(open, game, seat, lane, lanes[lane].slots.len());
                lanes[lane].slots.push((game, seat));
            }
        }
        Self { lanes, turns, has_begun: false, replies: Replies::default() }
    }

    /// Has the programs know the games, and plays each up to a turn that no compiled-in bot plays.
    pub fn resume(&mut self, games: &mut Games<'_>) -> Played {
        self.turns.resume(games.open);
        if !std::mem::replace(&mut self.has_begun, true) {
            self.ask_all(games, Self::begin)?;
        }
        (0..games.open.len()).for_each(|game| self.turns.play_on(games, game, None));
        Ok(())
    }

    /// Plays the turns of the program that has the most waiting. False if none has any.
    pub fn exchange(&mut self, games: &mut Games<'_>) -> Played<bool> {
        let Some(lane) = self.turns.busiest() else { return Ok(false) };
        self.ask(lane, games, Self::play_turns).map(|()| true)
    }

    /// Holds the programs to their budgets.
    pub fn review(&mut self, games: &mut Games<'_>) -> Played {
        self.ask_all(games, |batch, lane, _| batch.lanes[lane].session.review())
    }

    /// Tells the programs their scores in the games that are over. No turns may be waiting.
    pub fn end(&mut self, games: &mut Games<'_>) -> Played {
        self.ask_all(games, Self::tell_scores)
    }

    /// Brings the games and their journals up to date.
    pub fn pause(&mut self, games: &mut Games<'_>) -> Played {
        self.turns.update_all(games).map_err(Interruption::Fatal)
    }

    /// Gives the processes back. Returns the actions since the last pause or split.
    pub fn close(self) -> ActionBuffer {
        for Lane { session, slots, ended, .. } in self.lanes {
            if ended == slots.len() { session.close() } else { session.call_off() }
        }
        self.turns.buffer
    }

    /// Its processes' own time, as of their last readings.
    pub fn time_of_programs(&self) -> Duration {
        self.lanes.iter().map(|lane| lane.session.time).sum()
    }

    fn ask_all(&mut self, games: &mut Games<'_>, request: Request) -> Played {
        (0..self.lanes.len()).try_for_each(|lane| self.ask(lane, games, request))
    }

    /// Makes a request, and deals with its failure.
    fn ask(&mut self, lane: usize, games: &mut Games<'_>, request: Request) -> Played {
        let Err(failure) = request(self, lane, games) else { return Ok(()) };
        let mut failed = match failure {
            Failure::Fault(failed) => failed,
            Failure::Fatal(error) => return Err(Interruption::Fatal(error)),
        };
        if failed.blame != Blame::TheseGames {
            self.pause(games)?;
        }
        let Lane { session, slots, .. } = &mut self.lanes[lane];
        let waiting = self.turns.take_waiting(lane);
        match failed.blame {
            Blame::SomeOfThem => {
                return Err(Interruption::Split(slots.iter().map(|&(game, _)| game).collect()));
            }
            // What it left unanswered is asked for again below.
            Blame::PerhapsEarlierGames => self.ask(lane, games, Self::begin)?,
            Blame::TheseGames => {
                if session.program.echoes {
                    let (game, seat) = slots[0];
                    games.open[game].recording.printed(seat, &failed.printed);
                    failed.fault.evidence.clear();
                }
                for slot in 0..slots.len() {
                    self.add_fault(lane, slot, games, failed.fault.clone());
                }
            }
        }
        waiting.into_iter().for_each(|turn| self.turns.play_on(games, turn.game.into(), None));
        self.ask(lane, games, Self::tell_scores)
    }

    /// Starts a lane's games, and shows its program the turns that it has had in them.
    fn begin(&mut self, lane: usize, games: &mut Games<'_>) -> Asked {
        let Lane { session, slots, .. } = &mut self.lanes[lane];
        let is_new =
            |&(game, seat): &(usize, usize)| !games.journals[game].begun_seats.contains(&seat);
        session.set_repeating(!slots.iter().all(is_new));
        let starts = slots
            .iter()
            .enumerate()
            .map(|(slot, &(game, seat))| GameStart { slot, ..games.open[game].game_start(seat) });
        session.start(&starts.collect::<Vec<_>>(), &mut self.replies)?;
        slots.iter().for_each(|&(game, seat)| games.journals[game].begun_seats.push(seat));
        if slots.iter().any(|&(game, _)| !games.journals[game].actions().is_empty()) {
            self.catch_up(lane, games)?;
        }
        self.lanes[lane].session.set_repeating(false);
        self.settle(lane, games);
        Ok(())
    }

    fn catch_up(&mut self, lane: usize, games: &Games<'_>) -> Asked {
        let Lane { session, slots, .. } = &mut self.lanes[lane];
        let seats = slots.iter().map(|&(game, seat)| {
            RetracedSeat::new(
                &games.open[game].scheduled,
                seat,
                &games.journals[game].log,
                games.heartbeat,
            )
        });
        let faults = &mut self.replies.faults;
        let open = (0..slots.len()).filter(|slot| !faults.contains_key(slot)).collect();
        retrace(session, &mut seats.collect::<Vec<_>>(), open, |turn, replies| {
            faults.extend(replies.faults.remove_entry(&turn.slot));
            !faults.contains_key(&turn.slot)
        })
    }

    fn play_turns(&mut self, lane: usize, games: &mut Games<'_>) -> Asked {
        let Lane { session, slots, .. } = &mut self.lanes[lane];
        session.exchange(self.turns.waiting_in(lane), &mut self.replies)?;
        let answered = self.turns.take_waiting(lane);

        // A mark or a fault in a game that is not waiting here would fall on a step that the batch chose.
        let was_asked = |slot: usize| answered.iter().any(|turn| usize::from(turn.slot) == slot);
        self.replies.faults.retain(|&slot, _| was_asked(slot));
        for (slot, marks) in std::mem::take(&mut self.replies.marks) {
            let (game, seat) = slots[slot];
            let view = games.open[game].driven.state.view();
            if view.is_recorded() && was_asked(slot) {
                marks.iter().for_each(|mark| attach(&view, mark));
                games.journals[game].log.marks.insert((view.step(), seat), marks);
            }
        }
        self.settle(lane, games);
        Ok(self.turns.play(games, &answered, &self.replies)?)
    }

    fn tell_scores(&mut self, lane: usize, games: &mut Games<'_>) -> Asked {
        let Lane { session, slots, .. } = &mut self.lanes[lane];
        let scores = slots.iter().enumerate().filter_map(|(slot, &(game, seat))| {
            let is_due = games.open[game].mover().is_none() && games.journals[game].is_open(seat);
            is_due.then(|| (slot, games.open[game].score(seat)))
        });
        let scores: Vec<_> = scores.collect();
        if scores.is_empty() || self.turns.has_waiting(lane) {
            return Ok(());
        }
        session.end(&scores, &mut self.replies)?;
        self.replies.faults.retain(|slot, _| scores.iter().any(|(told, _)| told == slot));
        self.settle(lane, games);
        for (slot, _) in scores {
            let (game, seat) = self.lanes[lane].slots[slot];
            self.lanes[lane].ended += usize::from(games.journals[game].is_open(seat));
            games.journals[game].ended_seats.push(seat);
        }
        Ok(())
    }

    /// Passes on what a program printed, and gives the faults of its reply to their games.
    fn settle(&mut self, lane: usize, games: &mut Games<'_>) {
        let Lane { session, slots, .. } = &mut self.lanes[lane];
        if let Some(text) = session.printed() {
            let (game, seat) = slots[0];
            games.open[game].recording.printed(seat, &text);
        }
        for (slot, fault) in self.replies.faults.clone() {
            self.add_fault(lane, slot, games, fault);
        }
    }

    fn add_fault(&mut self, lane: usize, slot: usize, games: &mut Games<'_>, mut fault: Fault) {
        let (game, seat) = self.lanes[lane].slots[slot];
        if games.journals[game].is_open(seat) {
            self.turns.update(games, game);
            self.turns.unroute(&games.open[game], game, seat);
            let driven = &mut games.open[game].driven;
            fault.step = driven.next_step_of(seat);
            driven.faults.push((seat, fault.clone()));
            games.journals[game].log.faults.push((seat, fault));
            self.lanes[lane].ended += 1;
        }
    }
}

impl Lane {
    /// Two seats of one game never share a process, so that a slot that fails alone is a game that does.
    fn has_room_for(&self, game: usize) -> bool {
        self.slots.len() < self.session.program.hello().games_at_once
            && self.slots.last().is_none_or(|&(last, _)| last != game)
    }
}
