//! A game whose programs' turns come from outside: from the programs, or from a log of what they did.
//!
//! A program's fault takes effect at its next turn, or at the game's end. So its step alone says
//! where it falls, and a log plays out just as the game did.

use std::slice;

use prefetch_index::prefetch_index;
use wbw_engine::{Action, Fault, Mark, Match, Observer, Outcome, PausedTurns, View};

use super::plan::ScheduledGame;
use crate::model::action_log::{ActionLog, read_action};

pub struct DrivenGame {
    pub state: Match,
    /// The seat whose turn it is, once the game has paused for it.
    waiting: Option<usize>,
    /// Faults that are yet to take effect, each from its own step on.
    faults: Vec<(usize, Fault)>,
}

impl DrivenGame {
    pub fn start(game: &ScheduledGame<'_>, observer: &mut impl Observer) -> Self {
        let state = game.lineup().start(&game.deal, game.steps, observer);
        Self { state, waiting: None, faults: Vec::new() }
    }

    /// Only a seat's first fault counts.
    pub fn add_fault(&mut self, seat: usize, fault: Fault) {
        if !self.has_faulted(seat) {
            self.faults.push((seat, fault));
        }
    }

    pub fn has_faulted(&self, seat: usize) -> bool {
        let player = &self.state.game().players()[self.state.turn_of(seat)];
        player.record().fault.is_some() || self.faults.iter().any(|(faulty, _)| *faulty == seat)
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch_index(slice::from_ref(&self.waiting), 0);
        prefetch_index(slice::from_ref(&self.faults), 0);
        self.state.prefetch();
    }

    /// Takes the moves that were played without it, as the game with this index among `paused`.
    #[inline]
    pub fn take_moves(&mut self, paused: &PausedTurns, index: usize) {
        if paused.copy_to(index, &mut self.state) {
            self.waiting = None;
        }
    }

    /// Plays on until a program must act, and returns its seat: None at the game's end.
    #[inline]
    pub fn advance(&mut self, observer: &mut impl Observer) -> Option<usize> {
        loop {
            if self.waiting.is_none() {
                self.waiting = self.state.advance(observer);
            }
            if self.faults.is_empty() || !self.fault_if_due(observer) {
                return self.waiting;
            }
        }
    }

    #[cold]
    fn fault_if_due(&mut self, observer: &mut impl Observer) -> bool {
        let step = self.state.game().step();
        let is_due =
            |(seat, fault): &(usize, Fault)| Some(*seat) == self.waiting && fault.step <= step;
        let Some(index) = self.faults.iter().position(is_due) else { return false };
        let (seat, fault) = self.faults.swap_remove(index);
        self.state.fault(seat, fault, observer);
        self.play(Action::Wait, observer);
        true
    }

    /// Plays the turn that [`advance`](Self::advance) stopped at.
    #[inline]
    pub fn play(&mut self, action: Action, observer: &mut impl Observer) {
        self.waiting = None;
        self.state.play(action, observer);
    }

    pub fn finish(mut self, observer: &mut impl Observer) -> Outcome {
        for (seat, fault) in self.faults {
            self.state.fault(seat, fault, observer);
        }
        self.state.finish(observer)
    }
}

/// A game that follows a log, as far as that goes.
pub struct LoggedGame<'a> {
    pub game: DrivenGame,
    log: &'a ActionLog,
    unread: &'a [u8],
}

impl<'a> LoggedGame<'a> {
    pub fn start(
        game: &ScheduledGame<'_>,
        log: &'a ActionLog,
        observer: &mut impl Observer,
    ) -> Self {
        let mut game = DrivenGame::start(game, observer);
        game.faults.clone_from(&log.faults);
        Self { game, log, unread: &log.actions }
    }

    /// Plays on to the next turn of a seat, and returns its action, which is yet to be played.
    /// With no seat, it plays all of the log.
    pub fn advance_to(
        &mut self,
        wanted: Option<usize>,
        observer: &mut impl Observer,
    ) -> Option<Action> {
        loop {
            let seat = self.advance(observer)?;
            let action = read_action(&mut self.unread)?;
            if Some(seat) == wanted {
                return Some(action);
            }
            self.game.play(action, observer);
        }
    }

    fn advance(&mut self, observer: &mut impl Observer) -> Option<usize> {
        // A turn that ends in a fault has marks too, so they go in before that takes effect.
        loop {
            let seat = self.game.state.advance(observer)?;
            let view = self.game.state.view();
            if view.is_recorded() {
                let marks = self.log.marks.get(&(view.step(), seat));
                marks.into_iter().flatten().for_each(|mark| attach(&view, mark));
            }
            self.game.waiting = Some(seat);
            if self.game.faults.is_empty() || !self.game.fault_if_due(observer) {
                return Some(seat);
            }
        }
    }
}

/// Leaves a program's mark on its turn, as a compiled-in bot would.
pub fn attach(view: &View<'_>, mark: &Mark) {
    match *mark {
        Mark::Note(ref text) => view.note(text),
        Mark::Point(point) => view.draw_point(point),
        Mark::Line(from, to) => view.draw_line(from, to),
        Mark::Circle(centre, radius) => view.draw_circle(centre, radius),
        _ => {}
    }
}
