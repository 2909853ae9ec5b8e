//! `run.json`: a run's settings and progress, for resuming and merging.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::{As, DisplayFromStr};

use super::document::{Kind, damaged};
use super::{evidence, validity};
use crate::disk::{self, hash};
use crate::model::{
    BotRecord, GameSet, Limits, LogFormat, PerGame, RankBy, Repeats, Result, Run, Settings, Shard,
    Totals,
};

pub(super) const RUN: Kind = Kind { file: "run.json", format: "wbw-run", version: 3 };

/// The checksum covers the text of `run` as it is stored, so a new key cannot invalidate old files.
#[derive(Serialize, Deserialize)]
struct Checksummed {
    format: String,
    version: u64,
    sha256: String,
    run: Box<RawValue>,
}

#[derive(Serialize, Deserialize)]
struct StoredRun<'a> {
    #[serde(with = "As::<DisplayFromStr>")]
    seed: u64,
    games: u64,
    steps: u32,
    logs: u64,
    shard: Option<Shard>,
    fingerprint: Option<Vec<i64>>,
    #[serde(rename = "conditions")]
    limits: Limits,
    began_in: Option<String>,
    bots: Cow<'a, [BotRecord]>,
    done: Cow<'a, GameSet>,
    totals: Cow<'a, Totals>,
    table: Option<usize>,
    #[serde(default)]
    log_format: LogFormat,
    per_game: Option<PerGame>,
    #[serde(default)]
    repeats: Repeats,
    #[serde(default)]
    rank_by: RankBy,
    #[serde(default)]
    places_broken_last: bool,
    #[serde(rename = "later", skip_serializing)]
    version_2: Option<Version2Keys>,
}

/// Version 2 kept these under a key of their own, and version 1 has none of them.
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
    let mut stored: StoredRun<'_> =
        serde_json::from_str(file.run.get()).map_err(|it| damaged(&path, it))?;
    if let Some(keys) = stored.version_2.take() {
        let Version2Keys { table, log_format, per_game, is_erratic } = keys;
        let repeats = Repeats { has_differing_game: is_erratic, ..Repeats::default() };
        stored = StoredRun { table, log_format, per_game, repeats, ..stored };
    }
    let StoredRun { seed, steps, table, limits, .. } = stored;
    let settings = Settings { seed, steps, table, limits };
    validity::of_field(&stored.bots, settings).map_err(|why| damaged(&path, why))?;
    // Adding them to empty totals fills in the sums that an older version lacks.
    let mut totals = Totals::new(stored.bots.len(), table);
    totals.merge(&stored.totals);
    let mut run = Run {
        settings,
        games: stored.games,
        logs: stored.logs,
        log_format: stored.log_format,
        per_game: stored.per_game,
        shard: stored.shard,
        rank_by: stored.rank_by,
        places_broken_last: stored.places_broken_last,
        fingerprint: stored.fingerprint,
        repeats: stored.repeats,
        began_in: stored.began_in.map(PathBuf::from),
        bots: stored.bots.into_owned(),
        done: stored.done.into_owned(),
        totals,
    };
    validity::of_progress(&run).map_err(|why| damaged(&path, why))?;
    recover_salts(&mut run.bots);
    evidence::restore(folder, &mut run)?;
    Ok(run)
}

pub fn save(folder: &Path, run: &Run) -> Result {
    let Settings { seed, steps, table, limits } = run.settings;
    let stored = StoredRun {
        seed,
        games: run.games,
        steps,
        logs: run.logs,
        shard: run.shard,
        fingerprint: run.fingerprint.clone(),
        limits,
        began_in: run.began_in.as_ref().map(|path| path.to_string_lossy().into_owned()),
        bots: Cow::Borrowed(&run.bots),
        done: Cow::Borrowed(&run.done),
        totals: Cow::Borrowed(&run.totals),
        table,
        log_format: run.log_format,
        per_game: run.per_game.clone(),
        repeats: run.repeats.clone(),
        rank_by: run.rank_by,
        places_broken_last: run.places_broken_last,
        version_2: None,
    };
    let text = serde_json::value::to_raw_value(&stored).expect("every key is a string or a number");
    let sha256 = checksum(&text);
    let file = Checksummed { format: RUN.format.into(), version: RUN.version, sha256, run: text };
    let text = serde_json::to_string(&file).expect("every key is a string");
    // This comes first, since without it no other file in the folder is known to be this run's.
    disk::write(&folder.join(RUN.file), &(text + "\n"))?;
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

/// The first release kept a salt only in the way to name the bot, and only for compiled-in bots.
pub(super) fn recover_salts(bots: &mut [BotRecord]) {
    for bot in bots.iter_mut().filter(|bot| bot.salt.is_none() && !bot.is_program()) {
        let mut overrides = bot.bot.split([':', ',']).skip(1);
        bot.salt = overrides.find_map(|pair| pair.strip_prefix("salt=")?.parse().ok());
    }
}
