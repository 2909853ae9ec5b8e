//! All that decides a game, apart from who is entered and the game's number.

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use wbw_engine::Tables;

use super::Limits;

pub const DEFAULT_STEPS: u32 = 1000;
pub const MAX_GAMES: u64 = 1_000_000_000;
pub const MAX_THREADS: usize = 1024;

/// Whatever is stored, resumed or printed as a command holds one of these whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(with = "As::<DisplayFromStr>")]
    pub seed: u64,
    pub steps: u32,
    /// The seats in a game, when they are fewer than the bots.
    pub table: Option<usize>,
    /// Up to version 3, `run.json` had the other name.
    #[serde(alias = "conditions")]
    pub limits: Limits,
}

impl Settings {
    /// None if all of these bots sit in each game.
    pub fn tables(self, bots: usize) -> Option<Tables> {
        Tables::new(self.seed, bots, self.table?)
    }

    /// Which of these bots sit in a game, in line-up order.
    pub fn seated(self, bots: usize, game: u64) -> Vec<usize> {
        self.tables(bots).map_or_else(|| (0..bots).collect(), |tables| tables.seated(game))
    }
}
