//! The standings of past rounds.

use serde::{Deserialize, Serialize};

use super::folder::LeagueFolder;
use crate::model::{Result, Round};
use crate::store::results_file::RESULTS;

/// How a bot did in a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Placing {
    pub name: String,
    /// From 1.
    #[serde(default)]
    pub place: usize,
    pub rank: [usize; 2],
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
}

impl LeagueFolder {
    /// The standings of a round that has been played, best first, under the names in `round`.
    pub fn placings(&self, round: &Round) -> Result<Vec<Placing>> {
        #[derive(Deserialize)]
        struct Standings {
            standings: Vec<Placing>,
        }
        let folder = self.round_folder(round.number);
        let read = RESULTS.read::<Standings>(&folder.join(RESULTS.file));
        let hint = format!("`run --resume --out {}` writes it again.", folder.display());
        let mut placings = read.map_err(|error| error.with_hint(&hint))?.standings;
        for (placing, place) in placings.iter_mut().zip(1..) {
            placing.place = place;
            let mut entries = round.entries.iter();
            if let Some(entry) = entries.find(|it| it.played_as.as_ref() == Some(&placing.name)) {
                placing.name.clone_from(&entry.name);
            }
        }
        Ok(placings)
    }
}
