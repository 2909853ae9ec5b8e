//! `undone/`: the rounds that were taken back. It is as deep as `rounds/`, so they still replay.

use std::fs;
use std::path::PathBuf;

use super::folder::LeagueFolder;
use super::round_file::read_round;
use crate::disk;
use crate::model::names::with_suffixes;
use crate::model::{Error, Host, Result, Round};
use crate::store::Folder;

const UNDONE: &str = "undone";

impl LeagueFolder {
    /// A shard that still played would write into the next round of that number.
    pub fn check_no_shard_plays(&self, round: u32, host: &Host) -> Result {
        let shards = disk::list(&self.shards_folder(round)).unwrap_or_default();
        let mut shards = shards.iter().filter(|shard| shard.is_dir());
        shards.try_for_each(|it| Folder::lock_or(it, host, false, "stop that shard").map(drop))
    }

    /// Moves a round out of the league's history, and returns where it now is.
    pub fn take_back(&self, number: u32) -> Result<PathBuf> {
        let undone = self.0.join(UNDONE);
        disk::create_folder(&undone)?;
        let name = format!("{number:03}");
        let mut places = with_suffixes(&name).map(|name| undone.join(name));
        let place = places.find(|place| !place.exists()).expect("they never run out");
        let moved = fs::rename(self.round_folder(number), &place);
        moved.map_err(|error| Error::writing(&place, &error)).map(|()| place)
    }

    /// A round may have been taken back because it is damaged, so those are left out.
    pub fn undone_rounds(&self) -> Vec<Round> {
        let undone = self.0.join(UNDONE);
        disk::names_in(&undone).filter_map(|name| read_round(&undone.join(name)).ok()?).collect()
    }
}
