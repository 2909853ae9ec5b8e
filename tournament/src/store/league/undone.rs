//! `undone/`: the rounds that were taken back. It is as deep as `rounds/`, so they still replay.

use std::path::PathBuf;

use super::folder::LeagueFolder;
use super::round_file::ROUND;
use crate::disk;
use crate::model::names::with_suffixes;
use crate::model::{Host, Result, Round};
use crate::store::Folder;

const UNDONE: &str = "undone";

impl LeagueFolder {
    /// A shard that still played would write into the next round of that number.
    pub fn check_no_shard_plays(&self, round: u32, host: &Host) -> Result {
        let shards = disk::list(&self.shards_folder(round)).unwrap_or_default();
        let mut shards = shards.iter().filter(|shard| shard.is_dir());
        shards.try_for_each(|it| Folder::lock_or(it, host, false, "stop that shard").map(drop))
    }

    /// Where a round is kept once it is taken back, if it is the `nth` of that number, from 0.
    pub fn undone_folder(&self, number: u32, nth: usize) -> PathBuf {
        let name = with_suffixes(&format!("{number:03}")).nth(nth).expect("they never run out");
        self.0.join(UNDONE).join(name)
    }

    /// A round may have been taken back because it is damaged, so those are left out.
    pub fn undone_rounds(&self) -> Vec<Round> {
        let undone = self.0.join(UNDONE);
        disk::names_in(&undone).filter_map(|name| ROUND.read_in(&undone.join(name)).ok()?).collect()
    }
}
