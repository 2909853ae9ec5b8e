//! What this user's own runs were told to do, as hashes in the user's cache.
//!
//! Anyone can write a run's folder, checksum and all, so nothing in it can show whose it is. A run
//! counts as the user's own only if it asks for exactly what one of the user's commands did.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::disk::{cache, hash};
use crate::model::{BotRecord, InFile, Result, Settings};

/// One thing that a stored run may do only if the user asked for it.
pub struct Permission {
    /// None if one of its paths does not exist.
    hash: Option<String>,
}

impl Permission {
    /// To start these bots, whose paths start from `base`, with or without the sandbox.
    pub fn to_start(bots: &[BotRecord], settings: Settings, base: &Path) -> Self {
        let bots: Vec<_> = bots.iter().map(|bot| (&bot.bot, &bot.program)).collect();
        let Settings { seed, limits, .. } = settings;
        let facts = real(base).map(|base| json!(["start", bots, seed, limits.sandbox_mib, base]));
        Self { hash: facts.map(|facts| hash::sha256([facts.to_string()])) }
    }

    /// For the run in `folder` to write at `path`, which lies outside it.
    pub fn to_write(folder: &Path, seed: u64, path: &Path) -> Self {
        let path = real(path).or_else(|| real_parent(path));
        let facts = real(folder).zip(path).map(|paths| json!(["write", seed, paths]));
        Self { hash: facts.map(|facts| hash::sha256([facts.to_string()])) }
    }

    pub fn grant(&self) -> Result {
        let Some(marker) = self.marker()? else { return Ok(()) };
        File::create(&marker).map(drop).writing(&marker)
    }

    pub fn is_granted(&self) -> bool {
        self.marker().is_ok_and(|marker| marker.is_some_and(|it| it.is_file()))
    }

    fn marker(&self) -> Result<Option<PathBuf>> {
        self.hash.as_ref().map(|hash| Ok(cache::folder("own-runs")?.join(hash))).transpose()
    }
}

fn real(path: &Path) -> Option<Vec<u8>> {
    Some(fs::canonicalize(path).ok()?.into_os_string().into_encoded_bytes())
}

/// For a file that has been deleted, and so is to be written again.
fn real_parent(path: &Path) -> Option<Vec<u8>> {
    let folder = fs::canonicalize(path.parent()?).ok().filter(|_| !path.is_symlink())?;
    Some(folder.join(path.file_name()?).into_os_string().into_encoded_bytes())
}
