//! What watches a game of a plan.

use std::io;

use wbw_engine::{Deal, Game, Observer};
use wbw_logs::{Recorder, Sink};

use crate::model::Result;

/// Watches one game. A game may be abandoned, so only `finish` keeps anything.
pub trait Recording: Observer {
    /// Takes what a program printed in its latest turn, where the user asked to see that.
    fn printed(&mut self, _entrant: usize, _text: &str) {}

    fn finish(self: Box<Self>) -> Result;
}

/// Feeds a game to a sink, and at its end tells `done` how the sink fared.
pub fn logged(
    deal: &Deal,
    sink: impl Sink + 'static,
    done: impl FnOnce(io::Result<()>) -> Result + 'static,
) -> Box<dyn Recording> {
    Box::new(Logged { recorder: Recorder::new(deal, sink), done })
}

struct Logged<S, F> {
    recorder: Recorder<S>,
    done: F,
}

impl<S: Sink, F> Observer for Logged<S, F> {
    fn frame(&mut self, game: &Game) {
        self.recorder.frame(game);
    }

    fn wants_marks(&self) -> bool {
        self.recorder.wants_marks()
    }
}

impl<S: Sink, F: FnOnce(io::Result<()>) -> Result> Recording for Logged<S, F> {
    fn finish(self: Box<Self>) -> Result {
        (self.done)(self.recorder.finish())
    }
}
