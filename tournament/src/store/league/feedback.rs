//! `feedback/`: a private text for each entrant of a round.

use std::collections::BTreeMap;

use super::folder::LeagueFolder;
use crate::disk::{self, hash};
use crate::model::Result;

pub const FEEDBACK: &str = "feedback";
/// A longer key leaves no room in a file's name for its ending.
const MAX_KEY_BYTES: usize = 250;

impl LeagueFolder {
    /// `texts` are by key.
    pub fn write_feedback(&self, round: u32, texts: &BTreeMap<&str, String>) -> Result {
        let folder = self.round_folder(round).join(FEEDBACK);
        disk::write_all(texts.iter().map(|(&key, text)| {
            let stem = if key.len() > MAX_KEY_BYTES { &hash::sha256([key]) } else { key };
            (folder.join(format!("{stem}.txt")), text)
        }))
    }
}
