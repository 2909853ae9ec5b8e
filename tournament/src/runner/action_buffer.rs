//! The actions of a batch's games that their journals do not have yet, in the order that they came.
//! Adding each to its own journal would fill the processor's cache, and most are never wanted.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use wbw_engine::Action;

use super::journal::Journal;
use crate::model::action_log::{action_length, write_action};
use crate::model::{Error, Result};

/// A buffer that outgrows this moves to a scratch file.
pub const MEMORY_BYTES: usize = 16 << 20;
/// More than any one action takes.
pub const ACTION_BYTES: usize = 32;
/// From then on it is written in blocks, which stay in the processor's cache.
const BLOCK_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct ActionBuffer {
    file: Option<File>,
    /// The length of each block in the file.
    blocks: Vec<usize>,
    /// Each action follows its game's place in the batch.
    latest: Vec<u8>,
}

impl ActionBuffer {
    #[inline(always)]
    pub fn add(&mut self, game: u16, action: &Action) {
        self.latest.extend_from_slice(&game.to_le_bytes());
        write_action(&mut self.latest, action);
    }

    /// Call it now and then between actions.
    pub fn store_if_full(&mut self) -> Result {
        let file = match &mut self.file {
            Some(_) if self.latest.len() < BLOCK_BYTES => return Ok(()),
            None if self.latest.len() < MEMORY_BYTES => return Ok(()),
            Some(file) => file,
            none => none.insert(tempfile::tempfile().map_err(failure)?),
        };
        file.write_all(&self.latest).map_err(failure)?;
        self.blocks.push(self.latest.len());
        self.latest.clear();
        Ok(())
    }

    /// Gives the journals that are wanted their actions.
    pub fn copy_to(self, journals: &mut [Journal], is_wanted: impl Fn(usize) -> bool) -> Result {
        let mut copy = |mut bytes: &[u8]| {
            while let [low, high, kind, ..] = *bytes {
                let game = usize::from(u16::from_le_bytes([low, high]));
                let (action, rest) = bytes[2..].split_at(action_length(kind));
                if is_wanted(game) {
                    journals[game].log.actions.extend_from_slice(action);
                }
                bytes = rest;
            }
        };
        if let Some(mut file) = self.file {
            file.rewind().map_err(failure)?;
            let mut block = Vec::new();
            for length in self.blocks {
                block.resize(length, 0);
                file.read_exact(&mut block).map_err(failure)?;
                copy(&block);
            }
        }
        copy(&self.latest);
        Ok(())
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
    let mut buffer = ActionBuffer::default();
    let mut expected = [(); 3].map(|()| Vec::new());
    for turn in 0..MEMORY_BYTES / 15 {
        let way = wbw_engine::Vec2::new(turn as f64, -1.0);
        let action = [Action::Move(way), Action::Hit(way.with_z(0.5)), Action::Wait][turn % 7 % 3];
        buffer.add(turn as u16 % 3, &action);
        buffer.store_if_full().unwrap();
        write_action(&mut expected[usize::from(turn as u16 % 3)], &action);
    }
    assert!(buffer.blocks.len() > 2);
    let mut journals = [(); 3].map(|()| Journal::default());
    buffer.copy_to(&mut journals, |game| game != 1).unwrap();
    expected[1].clear();
    assert!(journals.map(|journal| journal.log.actions) == expected);
}
