//! Plays a [`Plan`] on a pool of threads, and hands back its outcomes. Every contest goes through
//! here, so each has the same rules for faults, hung bots, edited files and stopping.
//!
//! The workers are never joined, so a bot that does not return cannot keep the caller from saving
//! its work and leaving.

mod action_buffer;
mod batch;
mod batch_sizer;
mod driven_game;
mod job;
mod journal;
mod open_game;
mod opponents;
pub mod panics;
mod plan;
mod play;
mod play_batches;
mod pool;
mod queue;
mod recheck;
mod recording;
mod retrace;
mod running_job;
#[cfg(test)]
mod tests;
mod turns;
mod watchdog;

pub use journal::Journal;
pub use open_game::OpenGame;
pub use opponents::Opponents;
pub use plan::{Plan, WantedActions};
pub use pool::{InOrder, Runner};
pub use recording::{Recording, logged, observed};
