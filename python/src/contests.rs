//! Tournaments and comparisons. Results cross as the JSON that the commands print.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use wbw::{Comparison, Contest, SingleGame, Tournament};

use crate::background::{Caller, run_in_background};
use crate::errors::refusal;

/// The fields of `_settings.Settings`. What is `None` keeps the library's default.
#[derive(FromPyObject)]
pub struct Settings {
    pub bots: Vec<String>,
    games: Option<u64>,
    seed: Option<u64>,
    steps: Option<u32>,
    threads: Option<usize>,
    sandbox: Option<bool>,
    memory: Option<u64>,
    turn_timeout: Option<Duration>,
    start_timeout: Option<Duration>,
    python: Option<PathBuf>,
}

impl Settings {
    pub fn apply<Options>(self, contest: Contest<Options>, caller: &Caller) -> Contest<Options> {
        contest
            .optional(self.games, Contest::games)
            .optional(self.seed, Contest::seed)
            .optional(self.steps, Contest::steps)
            .optional(self.threads, Contest::threads)
            .optional(self.sandbox, Contest::sandbox)
            .optional(self.memory, Contest::memory)
            .optional(self.turn_timeout, Contest::turn_timeout)
            .optional(self.start_timeout, Contest::start_timeout)
            .optional(self.python, Contest::python)
            .stop(caller.stop.clone())
            .on_event(caller.listener())
    }
}

/// Gives `results.json`, and what the user should know of the games.
#[pyfunction]
pub fn run(
    settings: Settings,
    table: Option<usize>,
    rank_by: Option<&str>,
    out: Option<PathBuf>,
    resume: bool,
    listener: &Bound<'_, PyAny>,
) -> PyResult<(String, Vec<String>)> {
    let unknown = |text| refusal(format!("rank_by must be mean or wins, not {text:?}"));
    let rank_by = rank_by.map(|text| text.parse().map_err(|_| unknown(text))).transpose()?;
    let results = run_in_background(listener, |caller| {
        let tournament = Tournament::new(wbw::roster(), &settings.bots);
        settings
            .apply(tournament, caller)
            .optional(table, Tournament::table)
            .optional(rank_by, Tournament::rank_by)
            .optional(out, Tournament::out)
            .resume(resume)
            .run()
    })?;
    let json = serde_json::to_string(&results).map_err(refusal)?;
    Ok((json, [results.warnings, results.fault_reports].concat()))
}

/// Gives the log of one game of a run, and how it differs from the game that was counted. A run
/// that was resumed may be someone else's, which only its `folder` can tell.
#[pyfunction]
pub fn game_log(
    settings: Settings,
    results: String,
    folder: Option<PathBuf>,
    game: u64,
    listener: &Bound<'_, PyAny>,
) -> PyResult<(String, Vec<String>)> {
    let played = run_in_background(listener, |caller| {
        let single = match folder {
            Some(folder) => SingleGame::of_run(wbw::roster(), folder),
            None => SingleGame::of_own_results(wbw::roster(), results),
        };
        Settings { seed: None, steps: None, ..settings }.apply(single.game(game), caller).run()
    })?;
    Ok((played.log, played.warnings))
}

/// Gives the command's JSON, and what the user should know of the games.
#[pyfunction]
pub fn compare(
    settings: Settings,
    fields: Vec<Vec<String>>,
    objective: &str,
    margin: Option<f64>,
    listener: &Bound<'_, PyAny>,
) -> PyResult<(String, Vec<String>)> {
    let unknown = |_| refusal(format!("objective must be mean, margin or wins, not {objective:?}"));
    let objective = objective.parse().map_err(unknown)?;
    let compared = run_in_background(listener, |caller| {
        let comparison = Comparison::new(wbw::roster(), &settings.bots);
        let comparison = settings.apply(comparison, caller).optional(margin, Comparison::margin);
        fields.into_iter().fold(comparison, Comparison::field).objective(objective).run()
    })?;
    Ok((serde_json::to_string(&compared).map_err(refusal)?, compared.warnings))
}
