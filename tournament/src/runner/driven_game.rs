//! A game whose programs' turns come from outside: from the programs, or from a log of what they did.
//!
//! A program's fault takes effect at its next turn, or at the game's end. So its step alone says
//! where it falls, and a log plays out just as the game did.

use wbw_engine::{Action, Fault, Mark, Match, Observer, Outcome, View};

use super::plan::ScheduledGame;
use crate::model::action_log::{ActionLog, read_action};

pub struct DrivenGame {
    pub state: Match,
    /// The seat whose turn it is, once the game has paused for it.
    pub waiting: Option<usize>,
    /// Faults that are yet to take effect, each from its own step on.
    pub faults: Vec<(usize, Fault)>,
}

impl DrivenGame {
    /// The step of a seat's next turn, or the game's length if it has no more.
    pub fn next_step_of(&self, seat: usize) -> u32 {
        let has_moved = |waiting| self.state.turn_of(seat) < self.state.turn_of(waiting);
        self.state.game().step() + u32::from(self.waiting.is_some_and(has_moved))
    }

    /// Plays on until a seat must act from outside, and returns it: None at the game's end.
    #[inline]
    pub fn advance(&mut self, observer: &mut impl Observer) -> Option<usize> {
        loop {
            self.pause(observer);
            if self.faults.is_empty() || !self.fault_if_due(observer) {
                return self.waiting;
            }
        }
    }

    /// As [`advance`](Self::advance), but it also stops at a turn that ends in a fault.
    #[inline]
    fn pause(&mut self, observer: &mut impl Observer) -> Option<usize> {
        if self.waiting.is_none() {
            self.waiting = self.state.advance(observer);
        }
        self.waiting
    }

    fn due_fault(&self) -> Option<usize> {
        let step = self.state.game().step();
        self.faults
            .iter()
            .position(|(seat, fault)| Some(*seat) == self.waiting && fault.step <= step)
    }

    #[cold]
    fn fault_if_due(&mut self, observer: &mut impl Observer) -> bool {
        let Some(index) = self.due_fault() else { return false };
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
    pub fn start(game: &ScheduledGame, log: &'a ActionLog, observer: &mut impl Observer) -> Self {
        let state = game.lineup().start(&game.deal, game.steps, observer);
        let game = DrivenGame { state, waiting: None, faults: log.faults.clone() };
        Self { game, log, unread: &log.actions }
    }

    /// Plays on to the next turn of a seat, and says whether the log goes so far. With no seat, it
    /// plays all of the log.
    pub fn advance_to(&mut self, wanted: Option<usize>, observer: &mut impl Observer) -> bool {
        while let Some(seat) = self.game.pause(observer)
            && (!self.unread.is_empty() || self.due_fault().is_some())
        {
            if Some(seat) == wanted {
                return true;
            }
            self.play_turn(observer);
        }
        false
    }

    /// The fault that the present turn ended in.
    pub fn due_fault(&self) -> Option<&Fault> {
        self.game.due_fault().map(|index| &self.game.faults[index].1)
    }

    /// Plays the present turn, and returns its action unless it ended in a fault.
    pub fn play_turn(&mut self, observer: &mut impl Observer) -> Option<Action> {
        let view = self.game.state.view();
        if view.is_recorded() {
            let marks = self.log.marks.get(&(view.step(), self.game.waiting?));
            marks.into_iter().flatten().for_each(|mark| attach(&view, mark));
        }
        if !self.game.faults.is_empty() && self.game.fault_if_due(observer) {
            return None;
        }
        let action = read_action(&mut self.unread);
        match action {
            Some(action) => self.game.play(action, observer),
            None => self.unread = &[],
        }
        action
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
