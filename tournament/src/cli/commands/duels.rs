//! `wbw duels`.

use crate::cli::flags::{BOT_FORMS, ContestArgs, Format, OutsideArgs};
use crate::cli::{render, terminal, values};
use crate::contests::{Duels, Setup};
use crate::model::Result;

/// Play every pair of bots one on one, and print a table of the leads
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw duels
  wbw duels Shepherd Weakling Hydrophobe --games 5000"))]
pub struct Args {
    /// The bots [default: the usual built-in bots, which `wbw bots` lists]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// The games for each pair [default: 1000]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    #[command(flatten)]
    contest: ContestArgs,
    /// How to print the table
    #[arg(long, default_value = "table")]
    format: Format,
    #[command(flatten)]
    outside: OutsideArgs,
}

pub fn execute(args: Args, setup: Setup) -> Result {
    let duels =
        Duels::new(setup.roster, args.bots).host(setup.host).optional(args.games, Duels::games);
    let duels = args.outside.apply(args.contest.apply(duels));
    let duelled = duels.run()?;
    let interruption = duelled.partial.then(|| "Interrupted: this answer is partial.".into());
    terminal::conclude(&render::matrix(&duelled, args.format), &duelled.warnings, interruption)
}
