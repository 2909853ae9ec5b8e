use crate::{Fault, Game, View};

/// Watches a game. `()` watches nothing, a pair watches with both, and a method that is left out
/// costs nothing.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Observer {
    /// Whether it reads [`Game::marks`]. It is asked once, before the game.
    fn wants_marks(&self) -> bool {
        false
    }

    /// Called for the start, and after each step.
    fn frame(&mut self, game: &Game) {}

    /// Called as the turns of a step begin, or go on after a pause.
    fn stepping(&mut self, step: u32) {}

    /// Called just before [`turn`](Self::turn), for an observer that needs no view.
    fn acting(&mut self, entrant: usize) {}

    /// Called before each turn, with what the entrant is about to see.
    fn turn(&mut self, entrant: usize, view: &View<'_>) {}

    /// Called before an entrant's code runs outside a turn: to make its seat, or to end it.
    fn seating(&mut self, entrant: usize) {}

    /// Called when an entrant faults, with the chance to add evidence.
    fn fault(&mut self, entrant: usize, fault: &mut Fault) {}
}

impl Observer for () {}

impl<A: Observer + ?Sized, B: Observer + ?Sized> Observer for (&mut A, &mut B) {
    fn wants_marks(&self) -> bool {
        self.0.wants_marks() || self.1.wants_marks()
    }

    #[inline]
    fn frame(&mut self, game: &Game) {
        self.0.frame(game);
        self.1.frame(game);
    }

    #[inline]
    fn stepping(&mut self, step: u32) {
        self.0.stepping(step);
        self.1.stepping(step);
    }

    #[inline]
    fn acting(&mut self, entrant: usize) {
        self.0.acting(entrant);
        self.1.acting(entrant);
    }

    #[inline]
    fn turn(&mut self, entrant: usize, view: &View<'_>) {
        self.0.turn(entrant, view);
        self.1.turn(entrant, view);
    }

    fn seating(&mut self, entrant: usize) {
        self.0.seating(entrant);
        self.1.seating(entrant);
    }

    fn fault(&mut self, entrant: usize, fault: &mut Fault) {
        self.0.fault(entrant, fault);
        self.1.fault(entrant, fault);
    }
}
