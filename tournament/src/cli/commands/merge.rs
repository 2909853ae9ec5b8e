//! `wbw merge`.

use std::path::PathBuf;

use super::run::{conclude, point_to_report};
use crate::cli::flags::{DEFAULT_OUT, Format};
use crate::cli::render::leaderboard;
use crate::contests::{Merge, Setup};
use crate::model::Result;

/// Join the parts of a run that was split with --shard
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wbw run --seed 7 --games 100000 --shard 1/2 --out part-1
  wbw run --seed 7 --games 100000 --shard 2/2 --out part-2
  wbw merge part-1 part-2 --out final")]
pub struct Args {
    /// The folder of each part, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// How to print the leaderboard
    #[arg(long, default_value = "table")]
    format: Format,
    /// The folder for the results [default: out, whose last run moves to out/previous]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that is in --out, and files that are in the way
    #[arg(long)]
    force: bool,
    /// Also join the parts' --per-game files into this one
    #[arg(long, value_name = "FILE.csv")]
    per_game: Option<PathBuf>,
}

pub fn execute(args: Args, setup: Setup) -> Result {
    let keep_previous = args.out.is_none();
    let mut merge = Merge::new(args.shards, args.out.unwrap_or(DEFAULT_OUT.into()))
        .roster(setup.roster)
        .host(setup.host)
        .keep_previous(keep_previous)
        .force(args.force);
    if let Some(file) = args.per_game {
        merge = merge.per_game(file);
    }
    let results = merge.run()?;
    conclude(&results, &leaderboard(&results, args.format), None)?;
    point_to_report(&results);
    Ok(())
}
