//! The built-in bots of Water Balloon Wars.
//!
//! The seven [`CONTEST`] bots are stand-ins under the names of the 2015 entries, whose sources were
//! not available. They are not the original code.

// A bot's file reads the same here as in a user's crate, which depends on `wbw`.
extern crate wbw_engine as wbw;

mod bots;

use include_dir::{Dir, include_dir};
use wbw::Roster;

/// The seven contestants, in the order in which they finished in 2015.
pub const CONTEST: [&str; 7] = [
    "Weakling",
    "Repeller",
    "Hydrophobe",
    "LuckyLoser",
    "AngryPenguin",
    "KeepAway",
    "BackAndForth",
];

/// The challenge's two examples.
pub const EXAMPLES: [&str; 2] = ["Player1", "Player2"];

/// Whether a registered bot plays when no bot is named. The bots of a user's own crate do. A bot that
/// is added here does not, since that would change what stored seeds give.
pub fn plays_by_default(name: &str) -> bool {
    let is_built_in = roster().bots().iter().any(|bot| bot.name() == name);
    !is_built_in || CONTEST.contains(&name) || ["Shepherd", "Champion"].contains(&name)
}

/// Every built-in bot.
pub fn roster() -> Roster {
    bots::register(Roster::default())
}

/// The files of the `bots` module. An installed `wbw` compiles them with a `.rs` entry that models
/// a built-in bot.
pub static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/bots");
