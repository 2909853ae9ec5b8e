//! `actions/`: what the programs did in the games that are worth watching. Each file is a line of
//! JSON, and then the actions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use wbw_engine::{Fault, FaultCause};

use super::is_ours;
use crate::disk::document::{Kind, damaged};
use crate::disk::{self, Draft, hash};
use crate::model::action_log::ActionLog;
use crate::model::{MarkJson, Result, Run};

pub const ACTIONS: &str = "actions";
const ACTION_LOG: Kind = Kind { file: "action log", format: "wbw-actions", version: 2 };

/// The action logs of one run.
#[derive(Clone, Copy)]
pub struct ActionFiles<'a> {
    pub folder: &'a Path,
    pub run: &'a Run,
}

#[derive(Serialize, Deserialize)]
struct FirstLine {
    #[serde(with = "As::<DisplayFromStr>")]
    seed: u64,
    game: u64,
    #[serde(with = "As::<DisplayFromStr>")]
    ending: u64,
    /// Of the actions.
    sha256: String,
    faults: Vec<StoredFault>,
    marks: Vec<TurnMarks>,
    /// Since version 2.
    #[serde(default)]
    marks_end: BTreeMap<usize, u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredFault {
    seat: usize,
    step: u32,
    cause: String,
    message: String,
    place: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct TurnMarks {
    seat: usize,
    step: u32,
    marks: Vec<MarkJson>,
}

/// The files in a run's folder that are named as action logs are, from that folder.
pub(super) fn names(folder: &Path) -> impl Iterator<Item = (PathBuf, u64)> + use<> {
    disk::names_in(&folder.join(ACTIONS)).filter_map(|name| {
        let game = name.strip_suffix(".bin")?.parse().ok()?;
        Some((name_of(game), game)).filter(|(path, _)| path.ends_with(&name))
    })
}

fn name_of(game: u64) -> PathBuf {
    Path::new(ACTIONS).join(format!("{game:06}.bin"))
}

impl ActionFiles<'_> {
    pub fn path(self, game: u64) -> PathBuf {
        self.folder.join(name_of(game))
    }

    /// The games that have a file.
    pub fn games(self) -> impl Iterator<Item = u64> {
        let files = names(self.folder).filter(move |(name, _)| is_ours(&self.folder.join(name)));
        files.map(|(_, game)| game)
    }

    /// The file is safe from a power cut only after a [`disk::sync`].
    pub fn write(self, game: u64, log: &ActionLog) -> Result {
        let fault = |(seat, fault): &(usize, Fault)| StoredFault {
            seat: *seat,
            step: fault.step,
            cause: fault.cause.key().into(),
            message: fault.message.clone(),
            place: fault.place.clone(),
        };
        let marks = log.marks.iter().map(|(&(step, seat), marks)| TurnMarks {
            seat,
            step,
            marks: marks.iter().map(MarkJson::of).collect(),
        });
        let first_line = ACTION_LOG.line(&FirstLine {
            seed: self.run.settings.seed,
            game,
            ending: log.ending,
            sha256: hash::sha256([&log.actions]),
            faults: log.faults.iter().map(fault).collect(),
            marks: marks.collect(),
            marks_end: log.marks_end.clone(),
        });
        disk::create_folder(&self.folder.join(ACTIONS))?;
        let draft = Draft::new(&self.path(game))?;
        for part in [first_line.as_bytes(), &log.actions] {
            draft.writer().write_all(part).map_err(|error| draft.failure(&error))?;
        }
        draft.commit_unsynced()
    }

    /// None if the game has no file.
    pub fn read(self, game: u64) -> Result<Option<ActionLog>> {
        let path = self.path(game);
        if !path.is_file() {
            return Ok(None);
        }
        let mut line = disk::read_bytes(&path)?;
        let end = line.iter().position(|&byte| byte == b'\n').map_or(line.len(), |end| end + 1);
        let actions = line.split_off(end);
        let stored: FirstLine = ACTION_LOG.parse(&String::from_utf8_lossy(&line), &path)?;
        if stored.seed != self.run.settings.seed || stored.game != game {
            return Err(damaged(&path, "it is of another game"));
        } else if stored.sha256 != hash::sha256([&actions]) {
            return Err(damaged(&path, "its checksum does not match"));
        } else if stored.marks_end.keys().any(|&seat| seat >= self.run.seats()) {
            return Err(damaged(&path, "it names a seat that the game does not have"));
        }
        let faults = stored.faults.into_iter().map(|fault| fault.checked(self.run.seats()));
        let faults = faults.collect::<Option<_>>();
        let marks = stored.marks.into_iter().map(|TurnMarks { seat, step, marks }| {
            ((step, seat), marks.into_iter().filter_map(MarkJson::into_mark).collect())
        });
        Ok(Some(ActionLog {
            actions,
            faults: faults.ok_or_else(|| damaged(&path, "a fault has no such seat or cause"))?,
            marks: marks.collect(),
            marks_end: stored.marks_end,
            ending: stored.ending,
        }))
    }
}

impl StoredFault {
    fn checked(self, seats: usize) -> Option<(usize, Fault)> {
        let cause = FaultCause::ALL.iter().find(|cause| cause.key() == self.cause)?;
        let mut fault = Fault::new(*cause, self.message);
        fault.step = self.step;
        fault.place = self.place;
        (self.seat < seats).then_some((self.seat, fault))
    }
}
