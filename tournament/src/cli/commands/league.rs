//! `wbw league`.

use std::path::PathBuf;

use serde::Serialize;

use super::run::conclude;
use crate::cli::flags::{Format, GameArgs, ThreadArgs};
use crate::cli::render::{Grid, leaderboard};
use crate::cli::{terminal, values};
use crate::contests::{CheckedIn, League, PlayedRound, Setup};
use crate::model::{LeagueEntry, LimitChoices, Result, Results, SetAside, Shard};
use crate::store::league::POST;
use crate::text::{harmless, json};

/// Play the next round of a contest, and publish its standings
///
/// The entries are the bots in DIR/entries/, and DIR/league.toml may set the rest. Each entry is
/// tried first, and set aside if it cannot play. The round goes in DIR/rounds/, the table to paste
/// in DIR/post.md, and a static site in DIR/site/. The same command goes on with a round that was
/// interrupted.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wbw league spring
  wbw league spring --check
  wbw league --check lobber.rs")]
pub struct Args {
    /// The league's folder; with --check, also one entry
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only try the entries, and write nothing
    #[arg(long, conflicts_with_all = ["shard"])]
    check: bool,
    /// The games to play [default: 1000 for each bot]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    /// The bots in each game [default: 8]
    #[arg(long, value_name = "N", value_parser = values::table)]
    table: Option<usize>,
    #[command(flatten)]
    threads: ThreadArgs,
    /// How to print the standings
    #[arg(long, value_name = "F", default_value = "table")]
    format: Format,
    /// Play only part I of N of the round. The command without it then joins and publishes them
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    shard: Option<Shard>,
    /// Run the entries with your rights
    #[arg(long)]
    no_sandbox: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    results: &'a Results,
    round: u32,
    entries: &'a [LeagueEntry],
    set_aside: &'a [SetAside],
}

pub fn execute(args: Args, setup: Setup) -> Result {
    let (GameArgs { seed, steps }, games, threads) = (args.game, args.games, args.threads.threads);
    let limits =
        LimitChoices { sandbox: args.no_sandbox.then_some(false), ..LimitChoices::default() };
    let setup = Setup { seed, steps, games, threads, limits, ..setup };
    let league = League { folder: args.folder, setup, table: args.table, shard: args.shard };
    if args.check {
        let checked = league.check()?;
        terminal::print(&check_in(&checked, args.format))?;
        warn_of(&checked.entries, &checked.set_aside);
        return Ok(());
    }
    let PlayedRound { round, results, published } = league.play()?;
    let (entries, set_aside) = (&round.entries, &round.set_aside);
    let text = match (args.format, &published) {
        (Format::Json, _) => {
            json(&Document { results: &results, round: round.number, entries, set_aside })
        }
        (Format::Markdown, Some((post, _))) => post.clone(),
        (Format::Table, _) => {
            format!("Round {}: {}", round.number, leaderboard(&results, Format::Table))
        }
        (format, _) => leaderboard(&results, format),
    };
    conclude(&results, &text, Some("the same command".into()))?;
    warn_of(entries, set_aside);
    terminal::note(&match (published, args.shard) {
        (Some((_, site)), _) => {
            format!(
                "Paste {}, and put {} on any file host.",
                league.folder.join(POST).display(),
                site.parent().unwrap_or(&site).display()
            )
        }
        (None, _) => {
            "When all shards have ended, the command without --shard publishes the round.".into()
        }
    });
    Ok(())
}

fn warn_of(entries: &[LeagueEntry], set_aside: &[SetAside]) {
    for entry in entries.iter().filter(|entry| entry.ignores_seed) {
        let path = &entry.path;
        terminal::warn(&format!(
            "{path} ignores its seed, so its games do not replay: draw chance only from the game's"
        ));
    }
    set_aside
        .iter()
        .for_each(|it| terminal::warn(&format!("{} is set aside: {}", it.path, it.reason)));
}

fn check_in(checked: &CheckedIn, format: Format) -> String {
    let mut grid = Grid::new(["Bot", "Verdict", "Entry", "Version", "ms a game"], 2);
    // A spreadsheet would take a path such as `=1.py` for a formula.
    let path = |path: &str| {
        harmless(&if path.starts_with(['=', '+', '@']) { format!("./{path}") } else { path.into() })
    };
    for LeagueEntry { name, path: file, version, ms_per_game, ignores_seed, .. } in &checked.entries
    {
        let verdict = if *ignores_seed { "plays, but ignores its seed" } else { "plays" };
        grid.push([
            name.clone(),
            verdict.into(),
            path(file),
            version.to_string(),
            format!("{ms_per_game:.1}"),
        ]);
    }
    for entry in &checked.set_aside {
        let name = entry.name.clone().unwrap_or_default();
        grid.push([name, "set aside".into(), path(&entry.path), String::new(), String::new()]);
    }
    match format {
        Format::Table => grid.table(),
        Format::Markdown => grid.markdown(),
        Format::Csv => grid.csv(),
        Format::Json => json(checked),
    }
}
