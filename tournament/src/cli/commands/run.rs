//! `wbw run`.

use std::path::PathBuf;

use crate::cli::flags::{BOT_FORMS, ContestArgs, DEFAULT_OUT, Format, OutsideArgs};
use crate::cli::render::leaderboard;
use crate::cli::values::one_of;
use crate::cli::{terminal, values};
use crate::contests::{Setup, Tournament};
use crate::model::{LogFormat, RankBy, Result, Results, Shard};
use crate::text::{counted, grouped};

/// Play a tournament and print the leaderboard
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw run
  wbw run lobber.rs contest --games 20000 --seed 1
  wbw run entries/ --table 8 --format markdown --out final
  wbw run --resume --out final"))]
pub struct Args {
    /// The bots [default: the usual built-in bots, which `wbw bots` lists]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// The games to play [default: 1000]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    #[command(flatten)]
    contest: ContestArgs,
    /// Draw N of the bots for each game [default: all]
    #[arg(long, value_name = "N", value_parser = values::table)]
    table: Option<usize>,
    /// Rank by the mean score, or by the share of wins [default: mean]
    #[arg(long, value_name = "FIGURE", value_parser = one_of::<RankBy>(&["mean", "wins"]))]
    rank_by: Option<RankBy>,
    /// How to print the leaderboard
    #[arg(long, default_value = "table")]
    format: Format,
    /// The folder for the results [default: out, whose last run moves to out/previous]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that is in --out, and files that are in the way
    #[arg(long, conflicts_with = "resume")]
    force: bool,
    /// Also keep the logs of the first N games, in games/
    #[arg(long, value_name = "N|all", value_parser = values::logs)]
    logs: Option<u64>,
    /// The format of the logs in games/ [default: both]
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<LogFormat>(&["both", "text", "json"]))]
    log_format: Option<LogFormat>,
    /// Also write a CSV file with a row for each bot in each game
    #[arg(long, value_name = "FILE.csv")]
    per_game: Option<PathBuf>,
    /// Continue the run in --out. With a larger --games, extend it
    #[arg(long)]
    resume: bool,
    /// Play only part I of N, for `wbw merge` to join. Needs --seed
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    outside: OutsideArgs,
}

pub fn execute(args: Args, setup: Setup) -> Result {
    let folder = args.out.clone().unwrap_or(DEFAULT_OUT.into());
    let tournament = Tournament::new(setup.roster, args.bots)
        .host(setup.host)
        .out(&folder)
        .keep_previous(args.out.is_none())
        .force(args.force)
        .resume(args.resume)
        .optional(args.games, Tournament::games)
        .optional(args.table, Tournament::table)
        .optional(args.rank_by, Tournament::rank_by)
        .optional(args.logs, Tournament::logs)
        .optional(args.log_format, Tournament::log_format)
        .optional(args.per_game, Tournament::per_game)
        .optional(args.shard, Tournament::shard);
    let tournament = args.outside.apply(args.contest.apply(tournament));
    let results = tournament.run()?;
    conclude(&results, &leaderboard(&results, args.format), tournament.resume_command())?;
    match results.shard {
        Some(shard) => {
            let folder = folder.display();
            terminal::note(&format!("Shard {shard} is in {folder}: `wbw merge` joins them all."))
        }
        None => point_to_report(&results),
    }
    Ok(())
}

/// Prints a leaderboard and its warnings, and how to go on if it was interrupted.
pub fn conclude(results: &Results, text: &str, resume_command: Option<String>) -> Result {
    let interruption = results.unfinished.map(|all| {
        let done = grouped(results.games);
        let all = counted(all, "game");
        format!(
            "Interrupted after {done} of {all}: a partial run. To go on: {}",
            resume_command.unwrap_or_default()
        )
    });
    terminal::conclude(
        text,
        &[&results.warnings[..], &results.fault_reports].concat(),
        interruption,
    )
}

pub fn point_to_report(results: &Results) {
    if let Some(report) = results.report.as_ref().map(|path| path.display()) {
        terminal::note(&format!(
            "Open {report} for charts and a replay. The results and logs are beside it."
        ));
    }
}
