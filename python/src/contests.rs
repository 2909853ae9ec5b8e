//! Tournaments and comparisons. Results cross as the JSON that the commands print.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use wbw::{Comparison, Contest, Objective, RankBy, Tournament, Verdict};

use crate::errors::refusal;
use crate::waiting::{Line, wait_for};

/// The fields of `_settings.Settings`. What is `None` keeps the library's default.
#[derive(FromPyObject)]
pub struct Settings {
    bots: Vec<String>,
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
    fn apply<Options>(self, contest: Contest<Options>, line: &Line) -> Contest<Options> {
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
            .stop(line.stop.clone())
            .on_event(line.listener())
    }
}

fn tournament(settings: Settings, table: Option<usize>, line: &Line) -> Tournament {
    let tournament = Tournament::new(wbw::roster(), &settings.bots);
    settings.apply(tournament, line).optional(table, Tournament::table)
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
    let rank_by = match rank_by {
        None => None,
        Some("mean") => Some(RankBy::Mean),
        Some("wins") => Some(RankBy::Wins),
        Some(other) => Err(refusal(format!("rank_by must be mean or wins, not {other:?}")))?,
    };
    let results = wait_for(listener, |line| {
        tournament(settings, table, line)
            .optional(rank_by, Tournament::rank_by)
            .optional(out, Tournament::out)
            .resume(resume)
            .run()
    })?;
    let json = serde_json::to_string(&results).map_err(refusal)?;
    Ok((json, [results.warnings, results.fault_reports].concat()))
}

#[pyfunction]
pub fn game_log(
    settings: Settings,
    table: Option<usize>,
    game: u64,
    listener: &Bound<'_, PyAny>,
) -> PyResult<String> {
    wait_for(listener, |line| tournament(settings, table, line).game_log(game))
}

/// Gives JSON with the command's `document`, and what its short form for two bots leaves out.
#[pyfunction]
pub fn compare(
    settings: Settings,
    fields: Vec<Vec<String>>,
    objective: &str,
    margin: Option<f64>,
    listener: &Bound<'_, PyAny>,
) -> PyResult<String> {
    let objective = match objective {
        "mean" => Objective::Mean,
        "margin" => Objective::Margin,
        "wins" => Objective::Wins,
        _ => Err(refusal(format!("objective must be mean, margin or wins, not {objective:?}")))?,
    };
    let compared = wait_for(listener, |line| {
        let comparison = Comparison::new(wbw::roster(), &settings.bots);
        let comparison = settings.apply(comparison, line).optional(margin, Comparison::margin);
        fields.into_iter().fold(comparison, Comparison::field).objective(objective).run()
    })?;
    let best = if let Verdict::Best(bot) = compared.verdict { Some(bot) } else { None };
    let answer = serde_json::json!({
        "document": compared, "best": best, "bots": compared.bots,
        "differences": compared.differences, "warnings": compared.warnings,
    });
    Ok(answer.to_string())
}
