//! `cargo bench`: the figures of `docs/performance.md`, from whole commands whose results it checks.
//! It fails if a row misses a limit. Name rows to run only those, as in `cargo bench -- java league`.
//! It needs Linux.

mod baseline;
mod entries;
mod procfs;
mod rows;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

use rows::{ROWS, Row, Work};
use workspace::{NO_LIMIT, Ran, Workspace};

const TODAY: &str = env!("CARGO_BIN_EXE_wbw");
const UNIT: Row = rows::built_in("unit", "contest Shepherd --threads 1", 1000);
/// The baseline is stopped once it has taken this many times as long, and is not run again.
const CLEARLY_SLOWER: f64 = 1.5;
/// Enough for every entry of a league to play.
const GAMES_TO_PREPARE: u32 = 6;

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let names = ROWS.map(|row| row.name);
    if let Some(unknown) = wanted.iter().find(|it| !names.contains(&it.as_str())) {
        eprintln!("there is no row `{unknown}`: choose from {}", names.join(", "));
        return ExitCode::from(2);
    }
    let baseline = baseline::program();
    let mut failed = Vec::new();
    for row in ROWS.iter().filter(|row| wanted.is_empty() || wanted.contains(&row.name.into())) {
        println!("{}, {} games", row.name, row.games);
        // A row that cannot run, as when its language is missing, fails alone.
        if !std::panic::catch_unwind(|| meets_its_limits(row, &baseline)).unwrap_or(false) {
            failed.push(row.name);
        }
    }
    if failed.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("These rows failed: {}", failed.join(" "));
    ExitCode::FAILURE
}

fn meets_its_limits(row: &Row, baseline: &Path) -> bool {
    let today = Workspace::new(TODAY.as_ref(), row);
    let baseline = Workspace::new(baseline, row);
    // This builds the entries, and is the round that a later one follows.
    let games = if row.work == Work::LaterRound { row.games } else { GAMES_TO_PREPARE };
    today.play(games, NO_LIMIT).assert_same_games(&baseline.play(games, NO_LIMIT));

    let mut runs: Vec<Ran> = Vec::new();
    let mut old_runs: Vec<Ran> = Vec::new();
    let mut units: f64 = 0.0;
    for _ in 0..row.runs {
        let ran = today.play(row.games, NO_LIMIT);
        if row.most_units.is_some() {
            units = units.max(ran.seconds / unit_seconds(row.games));
        }
        if !old_runs.iter().any(Ran::was_stopped) {
            let old = baseline.play(row.games, CLEARLY_SLOWER * ran.seconds);
            if !old.was_stopped() {
                ran.assert_same_games(&old);
            }
            old_runs.push(old);
        }
        runs.push(ran);
    }

    let seconds = sorted(runs.iter().map(|ran| ran.seconds));
    let (quickest, slowest) = (seconds[0], seconds[row.runs - 1]);
    let median = seconds[row.runs / 2];
    println!("  {:<24}{median:>8.2}  from {quickest:.2} to {slowest:.2}", "seconds");
    let of_baseline = quickest / sorted(old_runs.iter().map(|ran| ran.seconds))[0];
    let is_bound = old_runs.iter().all(Ran::was_stopped);
    let gib = runs.iter().map(|ran| ran.gib).fold(0.0, f64::max);
    let against = if is_bound { "of the baseline, under" } else { "of the baseline" };
    let checks = [
        check(against, of_baseline, Some(row.most_of_baseline)),
        check("units", units, row.most_units),
        check("GiB", gib, row.most_gib),
        check("slowest over quickest", slowest / quickest, row.most_spread),
    ];
    !checks.contains(&false)
}

fn unit_seconds(games: u32) -> f64 {
    let workspace = Workspace::new(TODAY.as_ref(), &UNIT);
    sorted((0..UNIT.runs).map(|_| workspace.play(games, NO_LIMIT).seconds))[UNIT.runs / 2]
}

fn sorted(figures: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut figures: Vec<f64> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures
}

/// Prints a figure that has a limit, and returns false if it is over that.
fn check(what: &str, figure: f64, most: Option<f64>) -> bool {
    let Some(most) = most else { return true };
    let is_met = figure <= most;
    println!(
        "  {what:<24}{figure:>8.2}  at most {most:.2}{}",
        if is_met { "" } else { ": MISSED" }
    );
    is_met
}
