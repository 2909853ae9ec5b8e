//! A bot's notes and drawings, which are kept only in a game that somebody records.

use std::fmt::{self, Write as _};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Vec2, View};

const TURN: Allowance = Allowance { marks: 64, characters: 500 };
const GAME: Allowance = Allowance { marks: 64_000, characters: 500_000 };
const TURN_IS_FULL: &str = "(the rest is left out: a turn keeps 64 marks and 500 characters)";
const GAME_IS_FULL: &str =
    "(the rest is left out: a game keeps 64,000 marks and 500,000 characters of each bot)";
const NOT_FINITE: &str = "(a drawing with a NaN or an infinity is left out)";

/// Something that a bot wrote or drew in its turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// Any text.
    Note(String),
    /// A point on the field.
    Point(Vec2),
    /// A line between two points.
    Line(Vec2, Vec2),
    /// A centre and a radius.
    Circle(Vec2, f64),
}

impl View<'_> {
    /// Whether anybody keeps my notes and drawings. Use it only to skip work that is just for them:
    /// a bot that plays differently when watched cannot be replayed.
    #[inline]
    pub fn is_recorded(&self) -> bool {
        self.game.marks.is_some()
    }

    /// Attaches a note to this turn, for the JSON log, `--explain` and the replay. In a game that
    /// nobody records it is not even formatted, so pass `format_args!` rather than `format!`.
    ///
    /// A turn keeps 64 notes and drawings, with 500 characters among them, and a game keeps 1000
    /// times that for each player. A last note says so where more were left out.
    ///
    /// ```
    /// # use wbw_engine::prelude::*;
    /// fn act(view: &View<'_>) -> Action {
    ///     let landing = view.balloon().expected_landing();
    ///     view.note(format_args!("{} steps to go", view.balloon().expected_steps()));
    ///     view.draw_line(view.me().position(), landing);
    ///     view.move_towards(landing)
    /// }
    /// ```
    #[inline]
    pub fn note(&self, text: impl fmt::Display) {
        if let Some(marks) = &self.game.marks {
            marks.note(self.me.record.turn, &text);
        }
    }

    /// Draws a point in this turn, within the limits of a [`note`](Self::note).
    #[inline]
    pub fn draw_point(&self, point: Vec2) {
        self.draw(|| Mark::Point(point));
    }

    /// Draws a line in this turn, within the limits of a [`note`](Self::note).
    #[inline]
    pub fn draw_line(&self, from: Vec2, to: Vec2) {
        self.draw(|| Mark::Line(from, to));
    }

    /// Draws a circle in this turn, within the limits of a [`note`](Self::note).
    #[inline]
    pub fn draw_circle(&self, centre: Vec2, radius: f64) {
        self.draw(|| Mark::Circle(centre, radius.abs()));
    }

    #[inline]
    fn draw(&self, drawing: impl FnOnce() -> Mark) {
        if let Some(marks) = &self.game.marks {
            marks.draw(self.me.record.turn, drawing());
        }
    }
}

impl Mark {
    fn is_finite(&self) -> bool {
        match *self {
            Self::Note(_) => true,
            Self::Point(point) => point.is_finite(),
            Self::Line(from, to) => from.is_finite() && to.is_finite(),
            Self::Circle(centre, radius) => centre.is_finite() && radius.is_finite(),
        }
    }
}

/// The marks of one game, each with its player's place in the turn order.
pub(crate) struct MarkBuffer {
    /// Behind a lock, since a view is shared.
    open: Mutex<OpenStep>,
    pub(crate) latest: Vec<(usize, Mark)>,
}

/// The step being played.
#[derive(Clone)]
struct OpenStep {
    marks: Vec<(usize, Mark)>,
    limits: Vec<PlayerLimits>,
}

/// What one player may still add. An allowance is `None` once it has been overdrawn.
#[derive(Clone)]
struct PlayerLimits {
    turn: Option<Allowance>,
    game: Option<Allowance>,
    told_not_finite: bool,
}

#[derive(Clone, Copy)]
struct Allowance {
    marks: usize,
    characters: usize,
}

impl Allowance {
    fn after(self, characters: usize) -> Option<Self> {
        let characters = self.characters.checked_sub(characters)?;
        Some(Self { marks: self.marks.checked_sub(1)?, characters })
    }
}

impl MarkBuffer {
    pub(crate) fn new(players: usize) -> Box<Self> {
        let limit = PlayerLimits { turn: Some(TURN), game: Some(GAME), told_not_finite: false };
        let open_step = OpenStep { marks: Vec::new(), limits: vec![limit; players] };
        Box::new(Self { open: Mutex::new(open_step), latest: Vec::new() })
    }

    /// Ends a step, whose marks become the latest.
    #[cold]
    pub(crate) fn end_step(&mut self) {
        let open_step = self.open.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.latest.clear();
        self.latest.append(&mut open_step.marks);
        for limit in &mut open_step.limits {
            limit.turn = Some(TURN);
            limit.told_not_finite = false;
        }
    }

    fn open_step(&self) -> MutexGuard<'_, OpenStep> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    fn note(&self, turn: usize, text: &dyn fmt::Display) {
        let mut start = Truncated(String::new());
        // An error only ends the text early.
        let _ = write!(start, "{text}");
        self.open_step().add(turn, Mark::Note(start.0));
    }

    #[cold]
    fn draw(&self, turn: usize, drawing: Mark) {
        let mut open_step = self.open_step();
        if drawing.is_finite() {
            open_step.add(turn, drawing);
        } else if !std::mem::replace(&mut open_step.limits[turn].told_not_finite, true) {
            open_step.add(turn, Mark::Note(NOT_FINITE.into()));
        }
    }
}

impl Clone for MarkBuffer {
    fn clone(&self) -> Self {
        Self { open: Mutex::new(self.open_step().clone()), latest: self.latest.clone() }
    }
}

impl OpenStep {
    /// Adding what this kept to another open_step keeps the same again, so marks that were capped in a
    /// bot's own process equal those of the bot compiled in.
    fn add(&mut self, turn: usize, mark: Mark) {
        let limit = &mut self.limits[turn];
        let (Some(this_turn), Some(this_game)) = (limit.turn, limit.game) else { return };
        let room = this_turn.characters.min(this_game.characters);
        let (kept, characters, is_cut) = match mark {
            Mark::Note(text) if text.chars().count() > room => {
                ((room > 0).then(|| Mark::Note(text.chars().take(room).collect())), room, true)
            }
            Mark::Note(ref text) => {
                let characters = text.chars().count();
                (Some(mark), characters, false)
            }
            drawing => (Some(drawing), 0, false),
        };
        if kept.is_some()
            && let (Some(turn_left), Some(game_left)) =
                (this_turn.after(characters), this_game.after(characters))
        {
            limit.turn = Some(turn_left);
            limit.game = Some(game_left);
            self.marks.extend(kept.map(|mark| (turn, mark)));
            if !is_cut {
                return;
            }
        }
        limit.turn = None;
        limit.game = limit.game.filter(|left| left.marks > 0 && left.characters > 0);
        let notice = if limit.game.is_some() { TURN_IS_FULL } else { GAME_IS_FULL };
        self.marks.push((turn, Mark::Note(notice.into())));
    }
}

/// Takes the start of a text: more than a turn keeps, but not without end.
struct Truncated(String);

impl fmt::Write for Truncated {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend(text.chars().take(TURN.characters + 1));
        if self.0.len() > 4 * TURN.characters { Err(fmt::Error) } else { Ok(()) }
    }
}
