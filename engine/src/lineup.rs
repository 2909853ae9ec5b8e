//! Who plays.

use std::fmt;
use std::sync::Arc;

use crate::{BotSeed, MAX_PLAYERS, Record, Seat, Stats, Vec2, game};

type MakeSeat = dyn Fn(BotSeed) -> Box<dyn Seat> + Send + Sync;

/// A name, stats, and a way to make a fresh [`Seat`] for each game.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    stats: Stats,
    pub(crate) salt: u64,
    pub(crate) seat: Option<Arc<MakeSeat>>,
}

impl Entrant {
    /// An entrant whose seats `seat` makes.
    pub fn new(
        name: impl Into<String>,
        stats: Stats,
        seat: impl Fn(BotSeed) -> Box<dyn Seat> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), stats, salt: 0, seat: Some(Arc::new(seat)) }
    }

    /// An entrant with no seat, whose turns the caller plays, as in a
    /// [`SteppedGame`](crate::SteppedGame). In [`Lineup::play`] it waits.
    pub fn driven(name: impl Into<String>, stats: Stats) -> Self {
        Self { name: name.into(), stats, salt: 0, seat: None }
    }

    /// The same under another name.
    #[must_use]
    pub fn renamed(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its stats.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(&self.name).field("stats", &self.stats).finish_non_exhaustive()
    }
}

/// The entrants of a game. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Lineup(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    entrants: Vec<Entrant>,
    circle: Vec<Vec2>,
}

/// A line-up of no players, or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game takes from 1 to {MAX_PLAYERS} players, not {0}")]
pub struct LineupError(usize);

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What each entrant did, in line-up order.
    pub records: Vec<Record>,
}

impl Lineup {
    /// The line-up of these entrants.
    pub fn new(entrants: impl IntoIterator<Item = Entrant>) -> Result<Self, LineupError> {
        let entrants: Vec<_> = entrants.into_iter().collect();
        if !(1..=MAX_PLAYERS).contains(&entrants.len()) {
            return Err(LineupError(entrants.len()));
        }
        Ok(Self::unchecked(entrants))
    }

    /// Any number of entrants, for a game that seats only some of them.
    pub(crate) fn unchecked(entrants: Vec<Entrant>) -> Self {
        Self(Arc::new(Shared { circle: game::circle(entrants.len()), entrants }))
    }

    /// The entrants, in the order given.
    #[inline]
    pub fn entrants(&self) -> &[Entrant] {
        &self.0.entrants
    }

    pub(crate) fn circle(&self) -> &[Vec2] {
        &self.0.circle
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
