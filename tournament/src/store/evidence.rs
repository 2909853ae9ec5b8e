//! `faults.json`: the evidence of each bot's faults. It may differ between equal runs, so it
//! is kept apart from the results.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::disk::document::Kind;
use crate::model::{FaultNote, Result, Run};

pub const FAULTS: Kind = Kind { file: "faults.json", format: "wbw-faults", version: 1 };

#[derive(Serialize, Deserialize)]
struct Stored {
    faults: Vec<Evidence>,
}

#[derive(Serialize, Deserialize)]
pub struct Evidence {
    pub name: String,
    pub game: u64,
    pub evidence: String,
}

impl Evidence {
    /// One for each game.
    pub fn of<'a>(name: &str, faults: impl Iterator<Item = &'a FaultNote>) -> Vec<Self> {
        let faults = faults.filter(|fault| !fault.evidence.is_empty());
        let by_game = BTreeMap::from_iter(faults.map(|fault| (fault.game, fault.evidence.clone())));
        let all = by_game.into_iter();
        all.map(|(game, evidence)| Self { name: name.into(), game, evidence }).collect()
    }
}

pub fn save(folder: &Path, run: &Run) -> Result {
    let bots = run.bots.iter().zip(&run.totals.bots);
    let faults: Vec<_> =
        bots.flat_map(|(bot, own)| Evidence::of(&bot.name, own.fault_notes())).collect();
    if faults.is_empty() { Ok(()) } else { FAULTS.write_in(folder, &Stored { faults }) }
}

pub fn restore(folder: &Path, run: &mut Run) -> Result {
    // A run needs no evidence to go on, and a file of the user's may have this name.
    if !super::is_ours(&folder.join(FAULTS.file)) {
        return Ok(());
    }
    let stored = FAULTS.read_in::<Stored>(folder);
    let stored =
        stored.map_err(|error| error.with_hint("The run also goes on without that file."))?;
    for Evidence { name, game, evidence } in stored.into_iter().flat_map(|it| it.faults) {
        let own = run.bots.iter().zip(&mut run.totals.bots).find(|(bot, _)| bot.name == name);
        let faults = own.into_iter().flat_map(|(_, own)| own.fault_notes_mut());
        for fault in faults.filter(|fault| fault.game == game) {
            fault.evidence.clone_from(&evidence);
        }
    }
    Ok(())
}
