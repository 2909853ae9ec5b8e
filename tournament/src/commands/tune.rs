//! `wbw tune`.

use serde_json::json;
use wbw_engine::Roster;

use crate::cli::{GameArgs, OutsideArgs, PlainFormat, ThreadArgs, values};
use crate::failure::{Result, usage};
use crate::field::{Member, Resolver};
use crate::paired::Trial;
use crate::render::signed_range;
use crate::tally::FAULTS_KEPT;
use crate::terminal::{self, counted};
use crate::tuning::{self, Space};

const MIN_GAMES: u64 = 100;

/// Search a bot's stats and parameters
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wbw tune Shepherd
  wbw tune Shepherd:speed=4,luck=3.5 --hold speed,push --games 1000000
  wbw tune Weakling --against contest --against Shepherd")]
pub struct Args {
    /// A registered bot, with any overrides to start from
    bot: String,
    /// The field; repeat it
    #[arg(long, value_name = "BOT", default_value = "@contest")]
    against: Vec<String>,
    /// Keep these stats or parameters at their starting values
    #[arg(long, visible_alias = "fix", value_name = "NAME,...", value_delimiter = ',')]
    hold: Vec<String>,
    /// The most games to spend, the final test included
    #[arg(long, value_name = "N", default_value = "200000", value_parser = values::games)]
    games: u64,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// How to print the answer
    #[arg(long, value_name = "F", default_value = "table")]
    format: PlainFormat,
    #[command(flatten)]
    outside: OutsideArgs,
}

pub fn execute(args: &Args, roster: &Roster) -> Result {
    if args.games < MIN_GAMES {
        return Err(usage!("tuning takes at least {MIN_GAMES} games: raise --games"));
    }
    let conditions = args.outside.conditions();
    let resolver = Resolver::new(roster, conditions);
    let configured = resolver.compiled(&args.bot)?.ok_or_else(|| {
        usage!(
            "only a registered Rust bot can be tuned: use `compare` on two versions of {}",
            args.bot
        )
    })?;
    let (space, start) = (Space::new(&configured, &args.hold)?, Member::compiled(configured));
    let against = resolver.all(&args.against)?;
    let (seed, steps) = (args.game.seed_or_fresh()?, args.game.steps_or_default());
    let trial = Trial { against, seed, steps, conditions };
    let scheduler = trial.scheduler(args.threads.threads, &[])?;

    let bar = terminal::progress(args.games);
    let (first_look, pairs) = (FAULTS_KEPT as u64, (args.games / 40).clamp(10, 20_000));
    // A bot that always faults is refused before the search, not after it.
    trial.play_pairs(&scheduler, [&start, &start], first_look, &bar, |_| false)?;
    let budget = args.games - 2 * (first_look + pairs);
    let (tuned, searched) = tuning::search(&space, &trial, &scheduler, budget, &bar)?;
    bar.set_message("testing the winner");
    let paired = trial.play_pairs(&scheduler, [&tuned, &start], pairs, &bar, |_| false)?;
    drop(bar);

    let ([mean, start_mean], gain) = (paired.means(), paired.differences);
    let (bot, interval) = (&tuned.record.bot, gain.interval().unwrap_or_default());
    let improved = interval[0] > 0.0;
    terminal::print(&match args.format {
        PlainFormat::Json => terminal::json(&json!({
            "bot": bot, "mean": mean, "start": start.record.bot, "start_mean": start_mean,
            "difference": gain.mean(), "interval": interval, "improved": improved,
            "test_games": pairs, "games": searched + 2 * (first_look + pairs),
            "against": trial.field_specs(), "seed": seed.to_string(), "steps": steps,
        })),
        PlainFormat::Table => format!(
            "Searched {}, seed {seed}. On {} that the search never saw:\n\n\
             Start {start_mean:9.2}\nTuned {mean:9.2}\nGain  {:+9.2}  (95% interval: {})\n\n{}{bot}\n",
            counted(searched, "game"),
            counted(pairs, "game"),
            gain.mean(),
            signed_range(interval),
            if improved {
                ""
            } else {
                "That is no clear gain: keep the start, or spend more --games.\n"
            },
        ),
    })?;
    trial.warn(&paired);
    Ok(())
}
