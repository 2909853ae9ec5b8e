//! A contest that runs for weeks: each command plays its next round, and publishes the standings.

mod admission;
mod candidate;
mod check_in;
mod copies;
mod dry_run;
mod feedback;
mod identity;
mod import;
mod moves;
mod names;
mod new_round;
mod open_league;
mod options;
mod play;
mod post;
mod practice;
mod privacy;
mod publish;
mod republish;
mod site;
mod site_games;
mod slow_entries;
mod standard_errors;

pub use admission::CheckedIn;
pub use import::Imported;
pub use options::{League, LeagueOptions};
pub use play::{PlayedRound, Published};
pub use practice::TriedEntry;
pub use republish::UndoneRound;
