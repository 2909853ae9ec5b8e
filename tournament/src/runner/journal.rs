//! The actions that the programs of a batch have taken, in the order that they came. Once an action
//! is here, nothing takes it back.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::ops::Range;

use wbw_engine::{Action, Vec2, Vec3};

use crate::model::action_log::write_action;
use crate::model::{Error, Result};

/// A block stays in the processor's cache, and is a whole number of pages, which a file takes soonest.
const BLOCK_ENTRIES: usize = 4096;
/// A journal that outgrows these 15 MiB moves to a scratch file.
const MEMORY_ENTRIES: usize = 192 * BLOCK_ENTRIES;

const WAIT: u8 = 0;
const MOVE: u8 = 1;
/// A hit has three numbers, and so takes two entries.
const HIT_LEVEL: u8 = 2;
const HIT_UPWARD: u8 = 3;

/// A game's place in the batch as a `u16`, a kind, a spare byte, and two `f64`. All have one length,
/// so that a scan passes quickly over other games.
type Entry = [u8; 20];

#[derive(Default)]
pub struct Journal {
    file: Option<File>,
    blocks_in_file: usize,
    latest: Vec<Entry>,
}

impl Journal {
    pub fn is_empty(&self) -> bool {
        self.file.is_none() && self.latest.is_empty()
    }

    /// Keeps its memory for the next batch. A file that was kept would in time be written to the disk.
    pub fn clear(&mut self) {
        self.file = None;
        self.blocks_in_file = 0;
        self.latest.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, game: usize, action: &Action) {
        match *action {
            Action::Move(Vec2 { x, y }) => self.latest.push(entry(game, MOVE, [x, y])),
            Action::Hit(Vec3 { x, y, z }) => {
                self.latest.push(entry(game, HIT_LEVEL, [x, y]));
                self.latest.push(entry(game, HIT_UPWARD, [z, 0.0]));
            }
            _ => self.latest.push(entry(game, WAIT, [0.0; 2])),
        }
    }

    /// Call it now and then between actions.
    pub fn store_if_full(&mut self) -> Result {
        let file = match &mut self.file {
            Some(file) => file,
            None if self.latest.len() < MEMORY_ENTRIES => return Ok(()),
            none => none.insert(tempfile::tempfile().map_err(failure)?),
        };
        let blocks = self.latest.len() / BLOCK_ENTRIES;
        if blocks > 0 {
            file.write_all(self.latest[..blocks * BLOCK_ENTRIES].as_flattened())
                .map_err(failure)?;
            self.blocks_in_file += blocks;
            self.latest.drain(..blocks * BLOCK_ENTRIES);
        }
        Ok(())
    }

    /// The actions of each game that is wanted, as a log has them. The others' are empty.
    pub fn actions(&mut self, is_wanted: &[bool]) -> Result<Vec<Vec<u8>>> {
        let mut games = vec![Vec::new(); is_wanted.len()];
        if !is_wanted.contains(&true) {
            return Ok(games);
        }
        let mut level = Vec2::ZERO;
        self.scan(&mut |entries| {
            for entry in entries.iter().filter(|entry| is_wanted[game_of(entry)]) {
                let out = &mut games[game_of(entry)];
                let [x, y] = [0, 1].map(|it| f64::from_le_bytes(entry[4..].as_chunks().0[it]));
                match entry[2] {
                    MOVE => write_action(out, &Action::Move(Vec2::new(x, y))),
                    HIT_LEVEL => level = Vec2::new(x, y),
                    HIT_UPWARD => write_action(out, &Action::Hit(level.with_z(x))),
                    _ => write_action(out, &Action::Wait),
                }
            }
            Ok(())
        })?;
        Ok(games)
    }

    /// The journal of a batch of only these games.
    pub fn part(&mut self, games: Range<usize>) -> Result<Self> {
        let mut part = Self::default();
        self.scan(&mut |entries| {
            for &entry in entries.iter().filter(|entry| games.contains(&game_of(entry))) {
                part.latest.push(with_game(entry, game_of(&entry) - games.start));
            }
            part.store_if_full()
        })?;
        Ok(part)
    }

    fn scan(&mut self, take: &mut dyn FnMut(&[Entry]) -> Result) -> Result {
        if let Some(file) = &mut self.file {
            file.rewind().map_err(failure)?;
            let mut block = vec![Entry::default(); BLOCK_ENTRIES];
            for _ in 0..self.blocks_in_file {
                file.read_exact(block.as_flattened_mut()).map_err(failure)?;
                take(&block)?;
            }
        }
        take(&self.latest)
    }
}

#[inline(always)]
fn entry(game: usize, kind: u8, [first, second]: [f64; 2]) -> Entry {
    let mut entry: Entry = [0; _];
    entry[2] = kind;
    entry[4..12].copy_from_slice(&first.to_le_bytes());
    entry[12..].copy_from_slice(&second.to_le_bytes());
    with_game(entry, game)
}

#[inline(always)]
fn with_game(mut entry: Entry, game: usize) -> Entry {
    entry[..2].copy_from_slice(&(game as u16).to_le_bytes());
    entry
}

#[inline(always)]
fn game_of(entry: &Entry) -> usize {
    u16::from_le_bytes([entry[0], entry[1]]).into()
}

fn failure(error: io::Error) -> Error {
    Error::writing(&std::env::temp_dir(), &error)
}

#[test]
fn each_game_gets_its_own_actions_back_from_the_scratch_file() {
    let mut journal = Journal::default();
    let mut expected = vec![Vec::new(); 3];
    for turn in 0..MEMORY_ENTRIES {
        let way = Vec2::new(turn as f64, -1.0);
        let action = [Action::Move(way), Action::Hit(way.with_z(0.5)), Action::Wait][turn % 7 % 3];
        journal.add(turn % 3, &action);
        journal.store_if_full().unwrap();
        write_action(&mut expected[turn % 3], &action);
    }
    assert!(journal.file.is_some());
    assert!(journal.part(1..3).unwrap().actions(&[true, true]).unwrap() == expected[1..]);
    expected[1].clear();
    assert!(journal.actions(&[true, false, true]).unwrap() == expected);
    journal.clear();
    assert!(journal.is_empty() && journal.actions(&[true]).unwrap()[0].is_empty());
}
