//! Games that are played side by side, so that a program gets all its waiting turns at once. A game
//! pauses at a learner's turn, and goes on when the batch is resumed.
//!
//! When a process fails with several games open, nobody knows which of them did it. The batch is then
//! split, and each part goes on from where its games stand. Only a game that fails alone has a fault,
//! so the size of a batch never changes a result, and no action is ever taken back.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use wbw_engine::{Action, Fault};

use super::driven_game::attach;
use super::journal::Journal;
use super::open_game::OpenGame;
use super::retrace::{RetracedSeat, retrace};
use super::watchdog::Heartbeat;
use crate::model::{Error, Result};
use crate::programs::protocol::{GameStart, Replies};
use crate::programs::session::{Blame, Caller, Failure, Session};

pub const PARTS_AFTER_A_FAILURE: usize = 8;

/// Why a batch cannot go on.
pub enum Interruption {
    /// A process failed that had these games. They must go on in smaller batches.
    Split(Vec<usize>),
    Fatal(Error),
}

pub type Played<T = ()> = Result<T, Interruption>;

/// A batch's games, with as many seats each. The caller keeps them, since they outlast a batch that
/// fails, and cannot leave their thread as it can.
pub struct Games<'a> {
    pub open: &'a mut [OpenGame],
    pub journals: &'a mut [Journal],
    pub heartbeat: &'a Heartbeat,
}

pub struct Batch {
    lanes: Vec<Lane>,
    /// For each game and seat, the lane and the slot of its program, if that is still to play.
    routes: Vec<Option<(u16, u16)>>,
    seats: usize,
    has_begun: bool,
    replies: Replies,
}

/// One process's part in a batch.
struct Lane {
    session: Session,
    /// The game and the seat of each slot.
    slots: Vec<(usize, usize)>,
    /// The slot and the game of each turn that its next exchange asks for.
    waiting: Vec<(u16, u16)>,
    /// How many of its games have ended for it.
    ended: usize,
}

/// Something that a lane's process is asked.
type Request = fn(&mut Batch, usize, &mut Games<'_>) -> Result<(), Failure>;

impl Batch {
    /// A program gets as many processes as it needs for these games.
    pub fn new(games: &Games<'_>, caller: &Caller) -> Self {
        let seats = games.open[0].scheduled.seats();
        let mut routes = vec![None; games.open.len() * seats];
        let mut lanes: Vec<Lane> = Vec::new();
        let mut lanes_of: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (game, (open, journal)) in games.open.iter().zip(&*games.journals).enumerate() {
            for (seat, program) in open.scheduled.programs().filter(|it| journal.is_open(it.0)) {
                let own = lanes_of.entry(Arc::as_ptr(program)).or_default();
                let lane = own.iter().copied().find(|&lane| lanes[lane].has_room_for(game));
                let lane = lane.unwrap_or_else(|| {
                    let session = Session::new(program, caller.clone());
                    own.push(lanes.len());
                    lanes.push(Lane { session, slots: Vec::new(), waiting: Vec::new(), ended: 0 });
                    lanes.len() - 1
                });
                routes[game * seats + seat] = Some((lane as u16, lanes[lane].slots.len() as u16));
                lanes[lane].slots.push((game, seat));
            }
        }
        Self { lanes, routes, seats, has_begun: false, replies: Replies::default() }
    }

    /// Has the programs know the games, and plays each up to a turn that no compiled-in bot plays.
    pub fn resume(&mut self, games: &mut Games<'_>) -> Played {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.ask_all(games, Self::begin)?;
        }
        (0..games.open.len()).for_each(|game| self.play_on(games, game, None));
        Ok(())
    }

    /// Plays the turns of the program that has the most waiting. False if none has any.
    pub fn exchange(&mut self, games: &mut Games<'_>) -> Played<bool> {
        let lengths = self.lanes.iter().map(|lane| lane.waiting.len()).enumerate();
        let Some((lane, 1..)) = lengths.max_by_key(|&(_, length)| length) else { return Ok(false) };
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

    /// Gives the processes back.
    pub fn close(self) {
        for Lane { session, slots, ended, .. } in self.lanes {
            if ended == slots.len() { session.close() } else { session.call_off() }
        }
    }

    /// Whether its processes had games before these, in which to warm up.
    pub fn is_warm(&self) -> bool {
        self.lanes.iter().any(|lane| lane.session.has_used_process)
    }

    /// How long each process has been waited for.
    pub fn waits(&self) -> Vec<Duration> {
        self.lanes.iter().map(|lane| lane.session.waited()).collect()
    }

    fn ask_all(&mut self, games: &mut Games<'_>, request: Request) -> Played {
        (0..self.lanes.len()).try_for_each(|lane| self.ask(lane, games, request))
    }

    /// Makes a request, and deals with its failure.
    fn ask(&mut self, lane: usize, games: &mut Games<'_>, request: Request) -> Played {
        let mut failed = match request(self, lane, games) {
            Ok(()) => return Ok(()),
            Err(Failure::Fatal(error)) => return Err(Interruption::Fatal(error)),
            Err(Failure::Fault(failed)) => failed,
        };
        let Lane { session, slots, waiting, .. } = &mut self.lanes[lane];
        let waiting = std::mem::take(waiting);
        match failed.blame {
            Blame::SomeOfThem => {
                return Err(Interruption::Split(slots.iter().map(|&(game, _)| game).collect()));
            }
            // Its waiting turn is asked for again below, and a score by the caller.
            Blame::PerhapsEarlierGames => self.ask(lane, games, Self::begin)?,
            Blame::TheseGames => {
                if session.program.echoes() {
                    let (game, seat) = slots[0];
                    games.open[game].pass_on_printed(seat, &failed.printed);
                    failed.fault.evidence.clear();
                }
                for slot in 0..slots.len() {
                    self.add_fault(lane, slot, games, failed.fault.clone());
                }
            }
        }
        waiting.into_iter().for_each(|(_, game)| self.play_on(games, game.into(), None));
        self.ask(lane, games, Self::tell_scores)
    }

    /// Starts a lane's games, and shows its program the turns that it has had in them.
    fn begin(&mut self, lane: usize, games: &mut Games<'_>) -> Result<(), Failure> {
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
        if slots.iter().any(|&(game, _)| games.journals[game].has_actions()) {
            self.catch_up(lane, games)?;
        }
        self.lanes[lane].session.set_repeating(false);
        self.settle(lane, games);
        Ok(())
    }

    fn catch_up(&mut self, lane: usize, games: &Games<'_>) -> Result<(), Failure> {
        let Lane { session, slots, .. } = &mut self.lanes[lane];
        let logs = slots.iter().map(|&(game, _)| games.journals[game].whole_log());
        let logs: Vec<_> = logs.collect::<Result<_>>()?;
        let seats = slots.iter().zip(&logs).map(|(&(game, seat), log)| {
            RetracedSeat::new(&games.open[game].scheduled, seat, log, games.heartbeat)
        });
        let faults = &mut self.replies.faults;
        let open = (0..slots.len()).filter(|slot| !faults.contains_key(slot)).collect();
        retrace(session, &mut seats.collect::<Vec<_>>(), open, games.heartbeat, |turn, replies| {
            faults.extend(replies.faults.remove_entry(&turn.slot));
            !faults.contains_key(&turn.slot)
        })
    }

    fn play_turns(&mut self, lane: usize, games: &mut Games<'_>) -> Result<(), Failure> {
        let Lane { session, slots, waiting, .. } = &mut self.lanes[lane];
        session.exchange(&mut self.replies)?;
        let answered = std::mem::replace(waiting, Vec::with_capacity(waiting.len()));

        // A mark or a fault in a game that is not waiting here would fall on a step that the batch chose.
        let was_asked = |slot: usize| answered.iter().any(|turn| usize::from(turn.0) == slot);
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

        for (row, &(slot, game)) in answered.iter().enumerate() {
            let game = usize::from(game);
            let has_faulted = self.replies.faults.contains_key(&slot.into());
            let action = (!has_faulted).then_some(self.replies.actions[row]);
            if let Some(action) = &action {
                games.journals[game].add(action);
                games.journals[game].store_if_full()?;
            }
            self.play_on(games, game, action);
        }
        Ok(())
    }

    /// Plays a turn, plays on until another must come from outside, and queues that if it is a program's.
    #[inline(always)]
    fn play_on(&mut self, games: &mut Games<'_>, game: usize, action: Option<Action>) {
        let open = &mut games.open[game];
        let seat = open.play_on(action, games.heartbeat);
        if let Some((lane, slot)) = seat.and_then(|seat| self.routes[game * self.seats + seat]) {
            let Lane { session, waiting, .. } = &mut self.lanes[usize::from(lane)];
            // The turn is written now, while its game is in the processor's cache.
            session.add_turn(slot.into(), open.driven.state.game());
            waiting.push((slot, game as u16));
        }
    }

    fn tell_scores(&mut self, lane: usize, games: &mut Games<'_>) -> Result<(), Failure> {
        let Lane { session, slots, waiting, .. } = &mut self.lanes[lane];
        let scores = slots.iter().enumerate().filter_map(|(slot, &(game, seat))| {
            let is_due = games.open[game].mover().is_none() && games.journals[game].is_open(seat);
            is_due.then(|| (slot, games.open[game].score(seat)))
        });
        let scores: Vec<_> = scores.collect();
        if scores.is_empty() || !waiting.is_empty() {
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
            games.open[game].pass_on_printed(seat, &text);
        }
        for (slot, fault) in self.replies.faults.clone() {
            self.add_fault(lane, slot, games, fault);
        }
    }

    fn add_fault(&mut self, lane: usize, slot: usize, games: &mut Games<'_>, mut fault: Fault) {
        let (game, seat) = self.lanes[lane].slots[slot];
        if games.journals[game].is_open(seat) {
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
        self.slots.len() < self.session.program.games_at_once()
            && self.slots.last().is_none_or(|&(last, _)| last != game)
    }
}
