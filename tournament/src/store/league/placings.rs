//! The standings of past rounds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::folder::LeagueFolder;
use crate::model::{FaultNote, RankBy, Result, Round};
use crate::store::results_file::RESULTS;

/// The part of a round's results that its league's history shows.
#[derive(Deserialize)]
pub struct Placings {
    #[serde(default)]
    pub rank_by: RankBy,
    /// Best first.
    pub standings: Vec<Placing>,
    /// The faults after a game's last step, which no game shows, each with the name that played.
    #[serde(skip)]
    pub faults_after_the_end: Vec<(String, FaultNote)>,
}

/// How a bot did in a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Placing {
    pub name: String,
    /// From 1.
    #[serde(default)]
    pub place: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed_last: Option<String>,
    pub rank: [usize; 2],
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
    pub win_share: f64,
    pub win_interval: Option<[f64; 2]>,
    #[serde(default, skip_serializing)]
    first_faults: Vec<FaultNote>,
    #[serde(default, skip_serializing)]
    fault_kinds: Vec<FaultNote>,
}

impl Placings {
    pub fn of(&self, name: &str) -> Option<&Placing> {
        self.standings.iter().find(|placing| placing.name == name)
    }
}

impl LeagueFolder {
    /// The standings of a round that has been played, under the names in `round`.
    pub fn placings(&self, round: &Round) -> Result<Placings> {
        let folder = self.round_folder(round.number);
        let read = RESULTS.read::<Placings>(&folder.join(RESULTS.file));
        let hint = "The site shows every round, so it needs each one's results.";
        let mut placings = read.map_err(|error| error.with_hint(hint))?;
        for (placing, row) in placings.standings.iter_mut().zip(1..) {
            // Results from before places were stored have only their order.
            if placing.place == 0 {
                placing.place = row;
            }
            let faults = placing.first_faults.drain(..).chain(placing.fault_kinds.drain(..));
            let last = faults.filter(|fault| fault.step >= round.settings.steps);
            let by_game = BTreeMap::from_iter(last.map(|it| (it.game, (placing.name.clone(), it))));
            placings.faults_after_the_end.extend(by_game.into_values());
            let mut entries = round.entries.iter();
            if let Some(entry) = entries.find(|it| it.played_as.as_ref() == Some(&placing.name)) {
                placing.name.clone_from(&entry.name);
            }
        }
        Ok(placings)
    }
}
