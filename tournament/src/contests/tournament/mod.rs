//! A leaderboard of many games.

mod begin;
mod games;
mod kept_actions;
mod merge;
mod options;
mod prepared;
mod publish;
mod resume;
mod run;

pub use merge::{Merge, MergeOptions};
pub use options::{RoundInputs, Tournament, TournamentOptions};
pub use prepared::PreparedRun;
