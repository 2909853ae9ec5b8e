//! The actions that the programs of a batch have taken, in the order that they came. Once an action
//! is here, nothing takes it back.

use std::io::{self, Read, Seek, Write};
use std::ops::Range;

use tempfile::SpooledTempFile;
use wbw_engine::Action;

use crate::model::action_log::{action_length, write_action};
use crate::model::{Error, Result};

/// Small enough to stay in the processor's cache.
const BLOCK_BYTES: usize = 32 << 10;
/// A journal that outgrows this moves to a scratch file.
const MEMORY_BYTES: usize = 4 << 20;

/// Each entry is a game's place in the batch, as a `u16`, and an action.
pub struct Journal {
    stored: SpooledTempFile,
    /// The length of each block of whole entries in `stored`.
    blocks: Vec<usize>,
    latest: Vec<u8>,
}

impl Journal {
    pub fn new() -> Self {
        Self { stored: SpooledTempFile::new(MEMORY_BYTES), blocks: Vec::new(), latest: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.latest.is_empty()
    }

    #[inline]
    pub fn add(&mut self, game: usize, action: &Action) {
        self.latest.extend_from_slice(&(game as u16).to_le_bytes());
        write_action(&mut self.latest, action);
    }

    /// Call it now and then between entries.
    #[inline]
    pub fn store_if_full(&mut self) -> Result {
        if self.latest.len() >= BLOCK_BYTES {
            self.stored.write_all(&self.latest).map_err(failure)?;
            self.blocks.push(self.latest.len());
            self.latest.clear();
        }
        Ok(())
    }

    /// The actions of each game that is wanted. The others' are empty.
    pub fn actions(&mut self, is_wanted: &[bool]) -> Result<Vec<Vec<u8>>> {
        let mut games = vec![Vec::new(); is_wanted.len()];
        if is_wanted.contains(&true) {
            self.scan(|game, action| {
                if is_wanted[game] {
                    games[game].extend_from_slice(action);
                }
                Ok(())
            })?;
        }
        Ok(games)
    }

    /// The journal of a batch of only these games.
    pub fn part(&mut self, games: Range<usize>) -> Result<Self> {
        let mut part = Self::new();
        self.scan(|game, action| {
            if games.contains(&game) {
                part.latest.extend_from_slice(&((game - games.start) as u16).to_le_bytes());
                part.latest.extend_from_slice(action);
            }
            part.store_if_full()
        })?;
        Ok(part)
    }

    fn scan(&mut self, mut take: impl FnMut(usize, &[u8]) -> Result) -> Result {
        let mut scan_block = |mut block: &[u8]| {
            while let [low, high, rest @ ..] = block {
                let action;
                (action, block) = rest.split_at(action_length(rest[0]));
                take(u16::from_le_bytes([*low, *high]).into(), action)?;
            }
            Ok(())
        };
        self.stored.rewind().map_err(failure)?;
        let mut block = Vec::new();
        for &length in &self.blocks {
            block.resize(length, 0);
            self.stored.read_exact(&mut block).map_err(failure)?;
            scan_block(&block)?;
        }
        scan_block(&self.latest)
    }
}

fn failure(error: io::Error) -> Error {
    Error::writing(&std::env::temp_dir(), &error)
}

#[test]
fn each_game_gets_its_own_actions_back_from_the_scratch_file() {
    let mut journal = Journal::new();
    let mut expected = vec![Vec::new(); 3];
    for turn in 0..400_000 {
        let action = Action::Move(wbw_engine::Vec2::new(turn as f64, 0.0));
        journal.add(turn % 3, &action);
        journal.store_if_full().unwrap();
        write_action(&mut expected[turn % 3], &action);
    }
    assert!(journal.stored.is_rolled());
    assert!(journal.part(1..3).unwrap().actions(&[true, true]).unwrap() == expected[1..]);
    expected[1].clear();
    assert!(journal.actions(&[true, false, true]).unwrap() == expected);
}
