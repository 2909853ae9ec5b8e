//! The flags that several commands share. Each command's own are beside its code.

use std::time::Duration;

use clap::{Args, ValueEnum};
use wbw_engine::MAX_STEPS;

use super::values::{self, whole};
use crate::contests::{Contest, Objective};
use crate::model::{Limits, MAX_THREADS, Result, usage};
use crate::text::split_words;

/// The folder for results when none is named. The run that is there moves aside.
pub const DEFAULT_OUT: &str = "out";

pub const BOT_FORMS: &str = "\
Naming a bot:
  Weakling                    A built-in bot: `wbw bots` lists them
  @contest or contest         The seven built-in bots that are named after the 2015 entries
  lobber.rs, bot.py, bot.js   A bot in a file. Mine.java and an executable ./mine work too
  bot.zip, answer.md          A bot in an archive, or in a post's code block
  entries/                    Every bot in that folder. Each folder in it is one bot
  exec:COMMAND                Any command line
  Shepherd:speed=4,luck=3.5   A bot with other stats or parameters
  Old=lobber.rs:gap=2         A bot under a name of your choice";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Markdown,
    Csv,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlainFormat {
    Table,
    Json,
}

#[derive(Args)]
pub struct GameArgs {
    /// The same seed plays the same games: 0 to 2^64 - 1 [default: random]
    #[arg(long, value_name = "S", value_parser = whole::<u64>(0..=u64::MAX))]
    pub seed: Option<u64>,
    /// The steps in a game [default: 1000]
    #[arg(long, value_name = "N", value_parser = whole::<u32>(1..=MAX_STEPS.into()))]
    pub steps: Option<u32>,
}

#[derive(Args)]
pub struct ContestArgs {
    #[command(flatten)]
    game: GameArgs,
    /// How many threads play games. It never changes a result [default: all cores]
    #[arg(long, value_name = "N", value_parser = whole::<usize>(1..=MAX_THREADS as u64))]
    threads: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "Bots in files")]
pub struct OutsideArgs {
    /// The time for a turn, in seconds or as 200ms [default: 1]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    turn_timeout: Option<Duration>,
    /// The time to start [default: 20]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    start_timeout: Option<Duration>,
    /// Run every such bot in the sandbox [default: only those in a folder of entries]
    #[arg(long)]
    sandbox: bool,
    /// Run every such bot with your own rights, also those in a folder of entries
    #[arg(long, conflicts_with_all = ["sandbox", "memory"])]
    no_sandbox: bool,
    /// The sandbox's cap on each bot's memory, in MiB. It implies --sandbox [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = whole::<u64>(Limits::MEBIBYTES))]
    memory: Option<u64>,
}

impl GameArgs {
    pub fn apply<Options>(&self, contest: Contest<Options>) -> Contest<Options> {
        contest.optional(self.seed, Contest::seed).optional(self.steps, Contest::steps)
    }
}

impl ContestArgs {
    pub fn apply<Options>(&self, contest: Contest<Options>) -> Contest<Options> {
        self.game.apply(contest).optional(self.threads, Contest::threads)
    }
}

impl OutsideArgs {
    pub fn apply<Options>(&self, contest: Contest<Options>) -> Contest<Options> {
        contest
            .optional(self.turn_timeout, Contest::turn_timeout)
            .optional(self.start_timeout, Contest::start_timeout)
            .optional(self.sandbox.then_some(true), Contest::sandbox)
            .optional(self.no_sandbox.then_some(false), Contest::sandbox)
            .optional(self.memory, Contest::memory)
    }
}

/// Whom a bot is measured against, and by what.
#[derive(Args)]
pub struct TrialArgs {
    /// An opponent. Repeat the flag to add more [default: @contest]
    #[arg(long, value_name = "BOT", conflicts_with = "field")]
    against: Vec<String>,
    /// A set of opponents, such as "Champion Shepherd". Repeat the flag to average over several sets
    #[arg(long, value_name = "BOTS")]
    field: Vec<String>,
    /// What to measure: the mean score, the margin over the best opponent, or the share of wins
    #[arg(long, value_name = "FIGURE", default_value = "mean", value_parser = values::one_of::<Objective>(&["mean", "margin", "wins"]))]
    pub objective: Objective,
}

impl TrialArgs {
    pub fn fields(&self) -> Result<Vec<Vec<String>>> {
        let split = |bots: &String| {
            split_words(bots).ok_or_else(|| {
                usage!("--field {bots} has a missing closing quote: check its quotes")
            })
        };
        let against = Some(self.against.clone()).filter(|bots| !bots.is_empty());
        against.into_iter().map(Ok).chain(self.field.iter().map(split)).collect()
    }
}
