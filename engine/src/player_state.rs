//! One player's part of a game.

use crate::rules::squared_limit;
use crate::{Action, CREDIT_POINTS, Discard, Fault, SPLASH_POINTS, Stats, Vec2};

/// One player's part of a [`Game`](crate::Game).
// The first cache line has what every step needs of every player, and the second what its own turn
// needs besides.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct PlayerState {
    pub(crate) position: Vec2,
    /// How far the balloon is. It is right from a flight until this player's next move.
    pub(crate) distance_squared: f64,
    pub(crate) distance: f64,
    /// Its weight in the latest weighted pick that it was part of.
    pub(crate) weight: f64,
    pub(crate) stats: Stats,
    pub(crate) longest_move_squared: f64,
    pub(crate) hardest_hit_squared: f64,
    pub(crate) action: Action,
    pub(crate) entrant: u32,
    pub(crate) discard: Option<Discard>,
    pub(crate) record: Record,
}

/// What one player has done in one game.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct Record {
    /// Its legal hits.
    pub hits: u32,
    /// The turns in which it did nothing. Those not counted anywhere were legal moves.
    pub waits: u32,
    /// Its place in the turn order, from 0.
    pub turn: usize,
    /// The drops at which it was the last hitter.
    pub credits: u32,
    /// The times it was splashed.
    pub splashes: u32,
    /// What stopped it, if anything did.
    pub fault: Option<Box<Fault>>,
    pub(crate) discarded: [u32; Discard::ALL.len()],
}

impl Record {
    /// Its points.
    #[inline]
    pub fn score(&self) -> i64 {
        CREDIT_POINTS * i64::from(self.credits) - SPLASH_POINTS * i64::from(self.splashes)
    }

    /// How many of its actions were discarded for this cause.
    #[inline]
    pub fn discarded(&self, cause: Discard) -> u32 {
        self.discarded[cause as usize]
    }
}

impl PlayerState {
    #[inline]
    pub(crate) fn new(entrant: usize, turn: usize, stats: Stats, position: Vec2) -> Self {
        let record = Record { turn, ..Record::default() };
        Self {
            position,
            distance_squared: 0.0,
            distance: 0.0,
            stats,
            longest_move_squared: squared_limit(stats.speed()),
            hardest_hit_squared: squared_limit(stats.strength()),
            entrant: entrant as u32,
            weight: 0.0,
            action: Action::Wait,
            discard: None,
            record,
        }
    }

    /// Call it after a change of stats.
    #[inline]
    pub(crate) fn set_limits(&mut self) {
        self.longest_move_squared = squared_limit(self.stats.speed());
        self.hardest_hit_squared = squared_limit(self.stats.strength());
    }

    /// Where it stands.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Its stats.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Its place in the line-up.
    #[inline]
    pub fn entrant(&self) -> usize {
        self.entrant as usize
    }

    /// What it tried in its latest turn.
    pub fn action(&self) -> Action {
        self.action
    }

    /// Why that action was discarded, if it was.
    pub fn discard(&self) -> Option<Discard> {
        self.discard
    }

    /// What it has done so far.
    #[inline]
    pub fn record(&self) -> &Record {
        &self.record
    }
}
