//! A leaderboard of many games.

mod begin;
mod games;
mod highlights;
mod kept_actions;
mod merge;
mod options;
mod prepared;
mod publish;
mod resume;
mod run;

pub(super) use highlights::within_budget;
pub use merge::Merge;
pub use options::{RoundInputs, Tournament, TournamentOptions};
pub use prepared::PreparedRun;
