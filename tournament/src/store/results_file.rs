//! `results.json`, and the part of it that playing one of its games again needs.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_with::{As, DisplayFromStr};

use super::document::{Kind, damaged};
use super::{run_file, validity};
use crate::disk;
use crate::model::{BotRecord, Check, Limits, Result, Results, Run, Scored, Settings, usage};
use crate::text::json;

pub(super) const RESULTS: Kind =
    Kind { file: "results.json", format: Results::FORMAT.0, version: Results::FORMAT.1 };

pub fn write_results(folder: &Path, results: &Results) -> Result {
    disk::write(&folder.join(RESULTS.file), &json(results))
}

#[derive(Deserialize)]
struct Stored {
    #[serde(with = "As::<DisplayFromStr>")]
    seed: u64,
    games: u64,
    steps: u32,
    table: Option<usize>,
    /// The first release kept these in `run.json` alone.
    limits: Option<Limits>,
    partial: bool,
    bots: Vec<BotRecord>,
    checks: Vec<Check>,
    standings: Vec<Extremes>,
}

#[derive(Deserialize)]
pub struct Extremes {
    pub name: String,
    pub best: Option<Scored>,
    pub worst: Option<Scored>,
}

pub struct StoredResults {
    pub settings: Settings,
    /// The games of the whole run, where that is known.
    pub games: Option<u64>,
    pub bots: Vec<BotRecord>,
    pub began_in: Option<PathBuf>,
    pub checks: Vec<Check>,
    pub extremes: Vec<Extremes>,
}

impl StoredResults {
    /// Reads a run's folder, finished or not, or a bare results file.
    pub fn load(path: &Path) -> Result<Self> {
        let (folder, file) = match path.parent() {
            Some(folder) if path.is_file() => (folder, path.to_owned()),
            _ => (path, path.join(RESULTS.file)),
        };
        let run = run_file::exists_in(folder).then(|| run_file::load(folder)).transpose()?;
        let run = run.map(|run| Self::of_run(run, folder));
        if !file.exists() {
            let none = || usage!("{} holds no run: give --run the --out of one", path.display());
            return run.ok_or_else(none);
        }
        let Stored { seed, games, steps, table, limits, partial, mut bots, checks, standings } =
            RESULTS.read(&file)?;
        run_file::recover_salts(&mut bots);
        // A results file may have been copied into the folder of another run.
        let run = run.filter(|run| run.settings.seed == seed && run.bots == bots);
        let limits = limits.or(run.as_ref().map(|run| run.settings.limits)).unwrap_or_default();
        let settings = Settings { seed, steps, table, limits };
        validity::of_field(&bots, settings).map_err(|why| damaged(&file, why))?;
        Ok(Self {
            settings,
            games: run.as_ref().map_or((!partial).then_some(games), |run| run.games),
            bots,
            began_in: run.and_then(|run| run.began_in),
            checks,
            extremes: standings,
        })
    }

    fn of_run(run: Run, folder: &Path) -> Self {
        Self {
            settings: run.settings,
            games: Some(run.games),
            bots: run.bots,
            began_in: run.began_in.map(|path| folder.join(path)),
            checks: run.totals.checks,
            extremes: Vec::new(),
        }
    }
}
