//! `run.json`: a run's settings and progress, for resuming and merging.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{evidence, validity};
use crate::disk::document::{Kind, damaged};
use crate::disk::{self, hash};
use crate::model::{BotRecord, LogFormat, PerGame, ProgramRecord, Result, Run, Totals};

pub(super) const RUN: Kind = Kind { file: "run.json", format: "wbw-run", version: 4 };

/// The checksum covers the text of `run` as it is stored, so a new key cannot invalidate old files.
#[derive(Serialize, Deserialize)]
struct Checksummed {
    sha256: String,
    run: Box<RawValue>,
}

/// Version 2 kept some keys under one of their own, and version 1 has none of them.
#[derive(Deserialize)]
struct Version2 {
    later: Option<Version2Keys>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Version2Keys {
    table: Option<usize>,
    log_format: LogFormat,
    per_game: Option<PerGame>,
    is_erratic: bool,
}

pub fn exists_in(folder: &Path) -> bool {
    folder.join(RUN.file).exists()
}

pub fn load(folder: &Path) -> Result<Run> {
    let path = folder.join(RUN.file);
    let file: Checksummed = RUN.read(&path)?;
    if checksum(&file.run) != file.sha256 {
        return Err(damaged(&path, "its checksum does not match"));
    }
    let text = file.run.get();
    let mut run: Run = serde_json::from_str(text).map_err(|it| damaged(&path, it))?;
    let Version2 { later } = serde_json::from_str(text).map_err(|it| damaged(&path, it))?;
    if let Some(keys) = later {
        run.settings.table = keys.table;
        run.log_format = keys.log_format;
        run.per_game = keys.per_game;
        run.repeats.has_differing_game = keys.is_erratic;
    }
    validity::of_field(&run.bots, run.settings).map_err(|why| damaged(&path, why))?;
    // Adding them to empty totals fills in the sums that an older version lacks.
    let mut totals = Totals::new(run.bots.len(), run.settings.table);
    totals.merge(&run.totals);
    run.totals = totals;
    validity::of_progress(&run).map_err(|why| damaged(&path, why))?;
    upgrade_bots(&mut run.bots, run.began_in.as_deref());
    evidence::restore(folder, &mut run)?;
    Ok(run)
}

pub fn save(folder: &Path, run: &Run) -> Result {
    let text = serde_json::value::to_raw_value(run).expect("every key is a string or a number");
    let text = RUN.line(&Checksummed { sha256: checksum(&text), run: text });
    // This comes first, since without it no other file in the folder is known to be this run's.
    disk::write(&folder.join(RUN.file), &text)?;
    evidence::save(folder, run)
}

/// It leaves out the spaces between values, which an editor may have added.
fn checksum(run: &RawValue) -> String {
    let mut in_string = false;
    let mut is_escaped = false;
    let counts = |&byte: &u8| {
        in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        in_string || !byte.is_ascii_whitespace()
    };
    hash::sha256([run.get().bytes().filter(counts).collect::<Vec<_>>()])
}

/// Brings the bots of an older version up to date.
pub(super) fn upgrade_bots(bots: &mut [BotRecord], began_in: Option<&str>) {
    for BotRecord { bot, salt, program, .. } in bots {
        let Some(ProgramRecord { path, .. }) = program else {
            // Version 1 kept a salt only in the way to name the bot.
            let mut overrides = bot.split([':', ',']).skip(1);
            *salt = salt.or(overrides.find_map(|pair| pair.strip_prefix("salt=")?.parse().ok()));
            continue;
        };
        // Up to version 3, Windows stored its own separator, which no other system reads.
        let is_from_windows = began_in.is_some_and(|it| it.contains(":\\"))
            || path.split('/').nth(2).is_some_and(|it| it.starts_with("entries\\"));
        if is_from_windows && !cfg!(windows) {
            *bot = bot.replace('\\', "/");
            *path = path.replace('\\', "/");
        }
    }
}
