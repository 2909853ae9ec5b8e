//! What watches a game of a plan.

use std::io;

use wbw_engine::{Deal, Game, Observer, View};
use wbw_logs::{Recorder, Sink};

use crate::model::Result;

/// Watches one game. A game may be abandoned, so only `finish` keeps anything.
pub trait Recording: Observer {
    /// Takes what a program printed in its latest turn, where the user asked to see that.
    fn printed(&mut self, _entrant: usize, _text: &str) {}

    fn finish(self: Box<Self>) -> Result;
}

/// Has an observer watch a game's frames, and hands it to `done` at the end.
pub fn observed<O: Observer + 'static>(
    observer: O,
    done: impl FnOnce(O) -> Result + 'static,
) -> Box<dyn Recording> {
    Box::new(Observed { observer, done })
}

/// Feeds a game to a sink, and at its end tells `done` how the sink fared.
pub fn logged(
    deal: &Deal,
    sink: impl Sink + 'static,
    done: impl FnOnce(io::Result<()>) -> Result + 'static,
) -> Box<dyn Recording> {
    observed(Recorder::new(deal, sink), |recorder| done(recorder.finish()))
}

struct Observed<O, F> {
    observer: O,
    done: F,
}

impl<O: Observer, F> Observer for Observed<O, F> {
    fn frame(&mut self, game: &Game) {
        self.observer.frame(game);
    }

    fn wants_marks(&self) -> bool {
        self.observer.wants_marks()
    }
}

impl<O: Observer, F: FnOnce(O) -> Result> Recording for Observed<O, F> {
    fn finish(self: Box<Self>) -> Result {
        (self.done)(self.observer)
    }
}

/// The recording of a game, if it has one.
#[derive(Default)]
pub struct OptionalRecording(pub Option<Box<dyn Recording>>);

impl OptionalRecording {
    pub fn printed(&mut self, entrant: usize, text: &str) {
        self.0.iter_mut().for_each(|it| it.printed(entrant, text));
    }

    pub fn finish(self) -> Result {
        self.0.map_or(Ok(()), |it| it.finish())
    }
}

impl Observer for OptionalRecording {
    fn wants_marks(&self) -> bool {
        self.0.as_ref().is_some_and(|it| it.wants_marks())
    }

    #[inline]
    fn frame(&mut self, game: &Game) {
        self.0.iter_mut().for_each(|it| it.frame(game));
    }

    #[inline]
    fn turn(&mut self, entrant: usize, view: &View<'_>) {
        self.0.iter_mut().for_each(|it| it.turn(entrant, view));
    }
}
