//! What the programs and learners of one game have done so far. Nothing takes an action back.

use wbw_engine::Fault;

use crate::model::action_log::ActionLog;

/// The turns of one game that no compiled-in bot has played. With the deal, it plays that game again.
#[derive(Default)]
pub struct Journal {
    pub(super) log: ActionLog,
    /// The seats whose programs have been told of the game, and answered.
    pub(super) begun_seats: Vec<usize>,
    /// The seats whose programs have heard their scores, and answered.
    pub(super) ended_seats: Vec<usize>,
}

impl Journal {
    /// One that has these [actions](Self::actions) and [faults](Self::faults).
    pub fn of(actions: Vec<u8>, faults: Vec<(usize, Fault)>) -> Self {
        Self { log: ActionLog { actions, faults, ..ActionLog::default() }, ..Self::default() }
    }

    /// The actions, in a form that may change from one release to the next.
    pub fn actions(&self) -> &[u8] {
        &self.log.actions
    }

    /// Each program that has faulted, by its place in the line-up.
    pub fn faults(&self) -> &[(usize, Fault)] {
        &self.log.faults
    }

    /// Whether a seat's program has yet to finish the game.
    pub(super) fn is_open(&self, seat: usize) -> bool {
        !self.ended_seats.contains(&seat)
            && self.log.faults.iter().all(|(faulty, _)| *faulty != seat)
    }
}
