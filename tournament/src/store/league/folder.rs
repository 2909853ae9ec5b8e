//! Where things lie in a league's folder.

use std::path::PathBuf;

pub const ENTRIES: &str = "entries";
pub const POST: &str = "post.md";
pub const ROUNDS: &str = "rounds";

#[derive(Clone)]
pub struct LeagueFolder(pub PathBuf);

/// A round's folder, from the league's.
pub fn round_path(number: u32) -> String {
    format!("{ROUNDS}/{number:03}")
}

impl LeagueFolder {
    pub fn round_folder(&self, number: u32) -> PathBuf {
        self.0.join(round_path(number)).components().collect()
    }

    pub fn shard_folder(&self, round: u32, part: u64) -> PathBuf {
        self.shards_folder(round).join(part.to_string())
    }

    pub fn shards_folder(&self, round: u32) -> PathBuf {
        self.round_folder(round).join("shards")
    }
}
