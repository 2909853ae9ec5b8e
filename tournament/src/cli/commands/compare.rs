//! `wbw compare`.

use crate::cli::flags::{BOT_FORMS, ContestArgs, OutsideArgs, PlainFormat, TrialArgs};
use crate::cli::{render, terminal, values};
use crate::contests::{Comparison, Setup};
use crate::model::Result;
use crate::text::json;

/// Say which of two or more bots does best
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw compare Shepherd Weakling
  wbw compare Shepherd:push=5 Shepherd --margin 0.5
  wbw compare new.py old.py --against contest --against Champion
  wbw compare V1=a.rs V2=b.rs V3=c.rs --field contest --field \"Champion Shepherd\" --objective wins"))]
pub struct Args {
    /// The bots to compare, from 2 to 32
    #[arg(value_name = "BOT", num_args = 1.., required = true)]
    bots: Vec<String>,
    #[command(flatten)]
    trial: TrialArgs,
    /// The most games for each bot against each set of opponents [default: 100000]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    /// Bots that differ by no more than this count as equal [default: 1 point, or for wins 0.01]
    #[arg(long, value_name = "POINTS", value_parser = values::margin)]
    margin: Option<f64>,
    #[command(flatten)]
    contest: ContestArgs,
    /// How to print the answer
    #[arg(long, default_value = "table")]
    format: PlainFormat,
    #[command(flatten)]
    outside: OutsideArgs,
}

pub fn execute(args: Args, setup: Setup) -> Result {
    let comparison = Comparison::new(setup.roster, args.bots)
        .host(setup.host)
        .objective(args.trial.objective)
        .optional(args.games, Comparison::games)
        .optional(args.margin, Comparison::margin);
    let comparison = args.trial.fields()?.into_iter().fold(comparison, Comparison::field);
    let comparison = args.outside.apply(args.contest.apply(comparison));
    let compared = comparison.run()?;
    let text = match args.format {
        PlainFormat::Json => json(&compared),
        PlainFormat::Table => render::comparison(&compared),
    };
    let interruption = compared.partial.then(|| "Interrupted: this answer is partial.".into());
    terminal::conclude(&text, &compared.warnings, interruption)
}
