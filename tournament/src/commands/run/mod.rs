//! `wbw run`.

mod games;
mod resume;

use std::path::PathBuf;
use std::sync::Arc;

use indicatif::HumanCount;
use wbw_engine::Roster;

use crate::cli::{BOT_FORMS, Format, GameArgs, OutsideArgs, ThreadArgs, values};
use crate::failure::{Failure, Result, usage};
use crate::field::{Field, Resolver};
use crate::render::leaderboard;
use crate::results::Results;
use crate::schedule::Scheduler;
use crate::store::{Folder, GameSet, Run, Shard};
use crate::tally::Totals;
use crate::terminal::{self, counted};

const DEFAULT_GAMES: u64 = 1000;

/// Play a tournament and print the leaderboard
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw run
  wbw run Shepherd contest --games 20000 --seed 1
  wbw run entries/ --sandbox --format markdown --out final
  wbw run --resume --out final"))]
pub struct Args {
    /// The bots [default: all that are registered, but Player1 and Player2]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// The games to play [default: 1000]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// How to print the leaderboard
    #[arg(long, value_name = "F", default_value = "table")]
    format: Format,
    /// The folder for the results [default: out, whose last run moves to out/previous]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that is in --out
    #[arg(long, conflicts_with = "resume")]
    force: bool,
    /// Also keep the first N games' logs, in games/
    #[arg(long, value_name = "N|all", value_parser = values::logs)]
    logs: Option<u64>,
    /// Go on with the run in --out, or extend it with --games
    #[arg(long)]
    resume: bool,
    /// Play only part I of N, for `wbw merge` to join. Needs --seed
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    outside: OutsideArgs,
}

/// A run that is ready for its next game.
struct Ready {
    run: Run,
    field: Arc<Field>,
    folder: Folder,
    scheduler: Scheduler,
}

pub fn execute(args: &Args, roster: &Roster) -> Result {
    let mut ready =
        if args.resume { resume::prepare(args, roster)? } else { prepare(args, roster)? };
    let played = games::play_the_rest(&mut ready);
    let Ready { run, folder, .. } = &ready;
    let saved = run.save(folder.path());
    let resume =
        format!("{} run --resume --out {}", terminal::program(), terminal::quoted(folder.path()));
    let has_broken_bot = run.setting().refuse_broken_bots(&run.totals, run.share().start).is_err();
    match (played, saved) {
        (Ok(()), Ok(())) => conclude(run, folder, args.format).map_err(|failure| {
            failure.with_hint(&format!("The games are saved. To finish: {resume}"))
        }),
        (Err(Failure::Interrupted), Ok(())) => {
            if run.totals.games > 0 {
                // The status must say "interrupted" even if nobody reads this.
                let _ = terminal::print(&leaderboard(&Results::of(run), args.format));
                run.setting().warn_of_everything(&run.totals);
            }
            let (done, all) = (HumanCount(run.totals.games), counted(run.share_size(), "game"));
            terminal::note(&format!(
                "Interrupted after {done} of {all}: a partial run. To go on: {resume}"
            ));
            Err(Failure::Interrupted)
        }
        (Err(failure), Ok(())) if has_broken_bot => Err(failure),
        (Err(failure), Ok(())) => {
            let done = counted(run.totals.games, "finished game");
            Err(failure
                .with_hint(&format!("Saved {done}. With the same bots, this goes on: {resume}")))
        }
        (_, Err(failure)) if Run::exists_in(folder.path()) => {
            Err(failure.with_hint(&format!("The last save is intact. To go on: {resume}")))
        }
        (_, Err(failure)) => Err(failure),
    }
}

/// Publishes a finished run, and prints its leaderboard.
pub fn conclude(run: &Run, folder: &Folder, format: Format) -> Result {
    let results = Results::of(run);
    let whereabouts = folder.publish(run, &results)?;
    terminal::print(&leaderboard(&results, format))?;
    run.setting().warn_of_everything(&run.totals);
    terminal::note(&whereabouts);
    Ok(())
}

fn prepare(args: &Args, roster: &Roster) -> Result<Ready> {
    let games = args.games.unwrap_or(DEFAULT_GAMES);
    if let Some(shard) = args.shard {
        if args.game.seed.is_none() {
            return Err(usage!("--shard needs --seed, so that every shard plays the same run"));
        } else if shard.of > games {
            return Err(usage!(
                "--shard {shard} has more shards than the {games} games: use fewer"
            ));
        }
    }
    let conditions = args.outside.conditions();
    let field = Field::new(&Resolver::new(roster, conditions).all(&args.bots)?)?;
    let scheduler = Scheduler::new(args.threads.threads, field.has_outside_bots(), conditions)?;
    let alternatives = "--resume to go on with that run, --force to replace it";
    let folder = Folder::for_new_run(args.out.as_deref(), args.force, alternatives)?;
    let here = std::env::current_dir().ok().filter(|_| field.has_outside_bots());
    let run = Run {
        seed: args.game.seed_or_fresh()?,
        games,
        steps: args.game.steps_or_default(),
        logs: args.logs.unwrap_or(0),
        shard: args.shard,
        fingerprint: None,
        conditions,
        began_in: here.map(|path| path.to_string_lossy().into_owned()),
        bots: field.bots.clone(),
        done: GameSet::default(),
        totals: Totals::new(field.bots.len()),
    };
    Ok(Ready { run, field, folder, scheduler })
}
