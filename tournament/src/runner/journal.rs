//! What the programs and learners of one game have done so far. Nothing takes an action back.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use wbw_engine::{Action, Fault};

use crate::model::action_log::{ActionLog, write_action};
use crate::model::{Error, Result};
use crate::threads::lock;

/// What the journals that share a scratch file keep in memory, together.
pub const MEMORY_BYTES: usize = 16 << 20;
/// More than any one action takes.
pub const ACTION_BYTES: usize = 32;

/// The turns of one game that no compiled-in bot has played. With the deal, it plays that game again.
#[derive(Default)]
pub struct Journal {
    /// Its actions are only those that are not in the scratch file.
    pub(super) log: ActionLog,
    /// The seats whose programs have been told of the game, and answered.
    pub(super) begun_seats: Vec<usize>,
    /// The seats whose programs have heard their scores, and answered.
    pub(super) ended_seats: Vec<usize>,
    /// Without one, it all stays in memory.
    scratch: Option<Arc<Scratch>>,
    most_in_memory: usize,
    stored: Vec<Range<u64>>,
}

/// A temporary file, which is made when it is first needed.
#[derive(Default)]
pub struct Scratch(Mutex<Option<File>>);

impl Journal {
    /// One that has these [actions](Self::actions) and [faults](Self::faults).
    pub fn of(actions: Vec<u8>, faults: Vec<(usize, Fault)>) -> Self {
        Self { log: ActionLog { actions, faults, ..ActionLog::default() }, ..Self::default() }
    }

    /// One of this many that share a scratch file.
    pub(super) fn sharing(scratch: &Arc<Scratch>, games: usize) -> Self {
        // A vector grows to a power of two.
        let most_in_memory = (MEMORY_BYTES / games.next_power_of_two()).max(4096) - ACTION_BYTES;
        Self { scratch: Some(Arc::clone(scratch)), most_in_memory, ..Self::default() }
    }

    /// The actions, in a form that may change from one release to the next.
    pub fn actions(&self) -> &[u8] {
        &self.log.actions
    }

    /// Each program that has faulted, by its place in the line-up.
    pub fn faults(&self) -> &[(usize, Fault)] {
        &self.log.faults
    }

    /// Whether a seat's program has yet to finish the game.
    pub(super) fn is_open(&self, seat: usize) -> bool {
        !self.ended_seats.contains(&seat)
            && self.log.faults.iter().all(|(faulty, _)| *faulty != seat)
    }

    pub(super) fn has_actions(&self) -> bool {
        !self.log.actions.is_empty() || !self.stored.is_empty()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, action: &Action) {
        write_action(&mut self.log.actions, action);
    }

    /// Call it after each action.
    #[inline(always)]
    pub(super) fn store_if_full(&mut self) -> Result {
        match &self.scratch {
            Some(scratch) if self.log.actions.len() > self.most_in_memory => {
                self.stored.push(scratch.append(&self.log.actions).map_err(failure)?);
                self.log.actions.clear();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The log of the game so far, with all its actions.
    pub(super) fn whole_log(&self) -> Result<ActionLog> {
        let mut log = self.log.clone();
        if let Some(scratch) = &self.scratch {
            log.actions = scratch.read(&self.stored).map_err(failure)?;
            log.actions.extend(&self.log.actions);
        }
        Ok(log)
    }
}

impl Scratch {
    #[cold]
    fn append(&self, bytes: &[u8]) -> io::Result<Range<u64>> {
        let mut file = lock(&self.0);
        let file = match &mut *file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)?;
        Ok(start..start + bytes.len() as u64)
    }

    fn read(&self, parts: &[Range<u64>]) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(file) = &mut *lock(&self.0) {
            for part in parts {
                file.seek(SeekFrom::Start(part.start))?;
                file.take(part.end - part.start).read_to_end(&mut bytes)?;
            }
        }
        Ok(bytes)
    }
}

fn failure(error: io::Error) -> Error {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    let hint = format!(
        "Games in play keep their actions there. Set {variable} to a folder with more room"
    );
    Error::writing(&std::env::temp_dir(), &error).with_hint(&hint)
}

#[test]
fn each_game_gets_its_own_actions_back_from_the_scratch_file() {
    let scratch = Arc::default();
    let mut journals = [(); 3].map(|()| Journal::sharing(&scratch, 1 << 20));
    let mut expected = [(); 3].map(|()| Vec::new());
    for turn in 0..5000 {
        let way = wbw_engine::Vec2::new(turn as f64, -1.0);
        let action = [Action::Move(way), Action::Hit(way.with_z(0.5)), Action::Wait][turn % 7 % 3];
        journals[turn % 3].add(&action);
        journals[turn % 3].store_if_full().unwrap();
        write_action(&mut expected[turn % 3], &action);
        if turn % 999 == 0 {
            assert!(journals[0].whole_log().unwrap().actions == expected[0]);
        }
    }
    assert!(journals.iter().all(|journal| journal.stored.len() > 3));
    assert!(journals.map(|journal| journal.whole_log().unwrap().actions) == expected);
}
