//! `wbw compare`.

use serde_json::json;
use wbw_engine::Roster;

use crate::cli::{BOT_FORMS, GameArgs, OutsideArgs, PlainFormat, ThreadArgs, values};
use crate::failure::Result;
use crate::field::Resolver;
use crate::paired::Trial;
use crate::render::{signed_range, wrapped};
use crate::statistics::{Verdict, confidence_sequence};
use crate::terminal::{self, counted};

/// Say which of two bots does better in one field
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw compare Shepherd Weakling
  wbw compare Shepherd:push=5 Shepherd --margin 0.5
  wbw compare new.py old.py --against contest --against Champion"))]
pub struct Args {
    /// The first bot
    a: String,
    /// The second bot
    b: String,
    /// The field; repeat it
    #[arg(long, value_name = "BOT", default_value = "@contest")]
    against: Vec<String>,
    /// The most pairs of games to play
    #[arg(long, value_name = "N", default_value = "100000", value_parser = values::games)]
    games: u64,
    /// The difference, in points, that is too small to matter
    #[arg(long, value_name = "POINTS", default_value = "1", value_parser = values::margin)]
    margin: f64,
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
    let conditions = args.outside.conditions();
    let resolver = Resolver::new(roster, conditions);
    let bots = [&resolver.one(&args.a)?, &resolver.one(&args.b)?];
    let against = resolver.all(&args.against)?;
    let (seed, steps) = (args.game.seed_or_fresh()?, args.game.steps_or_default());
    let trial = Trial { against, seed, steps, conditions };
    let scheduler = trial.scheduler(args.threads.threads, &bots)?;
    let bar = terminal::progress(2 * args.games).with_message("at most");
    let settled = |differences| Verdict::of(differences, args.margin) != Verdict::Inconclusive;
    let paired = trial.play_pairs(&scheduler, bots, args.games, &bar, settled)?;
    drop(bar);

    let (differences, means, faults) = (paired.differences, paired.means(), paired.faults());
    let (verdict, interval) =
        (Verdict::of(differences, args.margin), confidence_sequence(differences));
    let [a, b] = bots.map(|member| terminal::harmless(&member.record.bot));
    terminal::print(&match args.format {
        PlainFormat::Json => {
            let [a, b] = [0, 1].map(|side| {
                let record = &bots[side].record;
                json!({"bot": record.bot, "name": record.name, "mean": means[side], "faults": faults[side]})
            });
            terminal::json(&json!({
                "verdict": verdict, "difference": differences.mean(), "interval": interval,
                "games": differences.count, "margin": args.margin, "a": a, "b": b,
                "against": trial.field_specs(), "seed": seed.to_string(), "steps": steps,
            }))
        }
        PlainFormat::Table => {
            let conclusion = match verdict {
                Verdict::A => format!("a. {a} does better in this field."),
                Verdict::B => format!("b. {b} does better in this field."),
                Verdict::Equal => {
                    format!("equal. They differ by no more than the margin, {}.", args.margin)
                }
                Verdict::Inconclusive => {
                    "inconclusive. More --games or a wider --margin may settle it.".into()
                }
            };
            let interval =
                interval.map_or("none, as it needs 100 pairs that vary".into(), signed_range);
            format!(
                "{} of games, seed {seed}\n\nA {:9.2}  {a}\nB {:9.2}  {b}\n\n\
                 A - B: {:+.2} points a game (95% interval: {interval})\n{}",
                counted(differences.count, "pair"),
                means[0],
                means[1],
                differences.mean(),
                wrapped(&format!("Verdict: {conclusion}"), 0),
            )
        }
    })?;
    trial.warn(&paired);
    Ok(())
}
