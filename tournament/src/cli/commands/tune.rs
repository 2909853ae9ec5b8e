//! `wbw tune`.

use std::time::Duration;

use crate::cli::flags::{BOT_FORMS, ContestArgs, OutsideArgs, PlainFormat, TrialArgs};
use crate::cli::{render, terminal, values};
use crate::contests::{Setup, Tuning};
use crate::model::Result;
use crate::text::json;

/// Search for a bot's best stats and parameters
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw tune lobber.rs
  wbw tune planner.rs --time 10m
  wbw tune Shepherd:speed=4,luck=3.5 --hold speed,push --games 1000000
  wbw tune lobber.py --field contest --field \"Champion Shepherd\" --objective margin"))]
pub struct Args {
    /// The bot, with any overrides to start from
    bot: String,
    #[command(flatten)]
    trial: TrialArgs,
    /// Keep these stats or parameters at their starting values
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    hold: Vec<String>,
    /// The most games to spend, the final test included [default: 200000, or what fits in --time]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    /// Fit the search into about this long, such as 90s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    time: Option<Duration>,
    #[command(flatten)]
    contest: ContestArgs,
    /// How to print the answer
    #[arg(long, default_value = "table")]
    format: PlainFormat,
    #[command(flatten)]
    outside: OutsideArgs,
}

pub fn execute(args: Args, setup: Setup) -> Result {
    let tuning = Tuning::new(setup.roster, args.bot)
        .host(setup.host)
        .objective(args.trial.objective)
        .optional(args.games, Tuning::games)
        .optional(args.time, Tuning::time);
    let tuning = args.trial.fields()?.into_iter().fold(tuning, Tuning::field);
    let tuning = args.hold.into_iter().fold(tuning, Tuning::hold);
    let tuning = args.outside.apply(args.contest.apply(tuning));
    let tuned = tuning.run()?;
    let text = match args.format {
        PlainFormat::Json => json(&tuned),
        PlainFormat::Table => render::tuning(&tuned),
    };
    let interruption = tuned
        .partial
        .then(|| "Interrupted: this answer is partial. `tune` can start from it.".into());
    terminal::conclude(&text, &tuned.warnings, interruption)
}
