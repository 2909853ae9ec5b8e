//! `wbw league`.

use std::path::{Path, PathBuf};

use super::run::conclude;
use crate::cli::flags::{ContestArgs, Format};
use crate::cli::render::{Grid, leaderboard, wrapped};
use crate::cli::{terminal, values};
use crate::contests::{CheckedIn, Imported, League, PlayedRound, Setup};
use crate::model::{Error, ErrorKind, LeagueEntry, Result, SetAside, Shard};
use crate::text::{counted, grouped, harmless, json};

/// Play the next round of a contest, and publish its standings
///
/// The entries are the bots in DIR/entries/, and DIR/league.toml may set the rest. Each entry is
/// tried first, and set aside if it cannot play. The round goes in DIR/rounds/, the table to paste
/// in DIR/post.md, and a static site in DIR/site/. The same command goes on with a round that was
/// interrupted.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wbw league spring
  wbw league spring --label Final
  wbw league spring --import submissions.zip
  wbw league spring --check
  wbw league spring --try lobber.rs
  wbw league --check lobber.rs")]
pub struct Args {
    /// The league's folder; with --check, also one entry
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only try the entries, and write nothing. The status is 1 if any is set aside
    #[arg(long, group = "action")]
    check: bool,
    /// Play this bot against the present entries, and write nothing
    #[arg(long = "try", value_name = "FILE", group = "action")]
    try_entry: Option<PathBuf>,
    /// Put each student of a Canvas or Moodle export, a zip or a folder, in DIR/entries/
    #[arg(long, value_name = "EXPORT", group = "action", conflicts_with_all = ROUND_FLAGS)]
    import: Option<PathBuf>,
    /// Take back the last round, and restore the post and the site
    #[arg(long, group = "action", conflicts_with_all = ROUND_FLAGS)]
    undo: bool,
    /// Write the post and the site again, without playing a round
    #[arg(long, group = "action", conflicts_with_all = ROUND_FLAGS)]
    publish: bool,
    /// Name the round, as in --label Final
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["check", "try_entry", "import", "undo"])]
    label: Option<String>,
    /// The games to play [default: 1000 for each bot]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    #[command(flatten)]
    contest: ContestArgs,
    /// The bots in each game [default: 8]
    #[arg(long, value_name = "N", value_parser = values::table)]
    table: Option<usize>,
    /// How to print the standings
    #[arg(long, default_value = "table")]
    format: Format,
    /// Check in the next round, to be played in N shards
    #[arg(long, value_name = "N", group = "action")]
    open: Option<u64>,
    /// Play only part I of N of the open round. The command without it then joins and publishes them
    #[arg(long, value_name = "I/N", group = "action", value_parser = values::shard)]
    shard: Option<Shard>,
    /// Run the entries with your rights
    #[arg(long)]
    no_sandbox: bool,
}

const ROUND_FLAGS: [&str; 4] = ["games", "seed", "steps", "table"];

pub fn execute(args: Args, setup: Setup) -> Result {
    let league = League::new(setup.roster, args.folder)
        .host(setup.host)
        .optional(args.games, League::games)
        .optional(args.table, League::table)
        .optional(args.label, League::label)
        .optional(args.shard, League::shard)
        .optional(args.no_sandbox.then_some(false), League::sandbox);
    let league = args.contest.apply(league);
    if args.check {
        check(&league, args.format)
    } else if let Some(file) = &args.try_entry {
        try_entry(&league, file, args.format)
    } else if let Some(export) = &args.import {
        terminal::print(&who_is_new(&league.import(export)?, args.format))
    } else if args.undo {
        undo(&league, args.format)
    } else if args.publish {
        show_round(&league.publish()?, args.format)
    } else if let Some(shards) = args.open {
        let round = league.open(shards)?;
        terminal::note(&format!("Round {round} is open: play each part with --shard I/{shards}."));
        Ok(())
    } else {
        show_round(&league.run()?, args.format)
    }
}

fn show_round(played: &PlayedRound, format: Format) -> Result {
    let PlayedRound { results, round, published, .. } = played;
    let text = match (format, published) {
        (Format::Json, _) => json(played),
        (Format::Markdown, Some(published)) => published.post.clone(),
        (Format::Table, _) => {
            let label = played.label.as_ref().map_or(String::new(), |it| format!(" ({it})"));
            format!("Round {round}{}: {}", harmless(&label), leaderboard(results, format))
        }
        _ => leaderboard(results, format),
    };
    conclude(results, &text, Some("the same command".into()))?;
    warn_of(&played.entries, &played.set_aside);
    terminal::note(&match published {
        Some(published) => format!(
            "Paste {}, and put {} on any file host.",
            published.post_file.display(),
            published.site.display()
        ),
        None => {
            "When all shards have ended, the command without --shard publishes the round.".into()
        }
    });
    Ok(())
}

fn check(league: &League, format: Format) -> Result {
    let checked = league.check()?;
    terminal::print(&verdicts(&checked, format))?;
    warn_of(&checked.entries, &checked.set_aside);
    checked.notes.iter().for_each(|note| terminal::note(note));
    match checked.set_aside.len() as u64 {
        0 => Ok(()),
        count => {
            let passed = checked.entries.iter().filter(|it| !it.plays_last_good).count();
            let all = count + passed as u64;
            let message =
                format!("set aside: {} of {}", grouped(count), counted(all, "submission"));
            Err(Error::new(ErrorKind::Other, message))
        }
    }
}

fn try_entry(league: &League, file: &Path, format: Format) -> Result {
    let tried = league.try_entry(file)?;
    let text =
        if format == Format::Json { json(&tried) } else { leaderboard(&tried.results, format) };
    conclude(&tried.results, &text, Some("start it again, since nothing is saved".into()))?;
    for rival in &tried.set_aside {
        terminal::note(&format!("Skipped {}: {}", rival.path, rival.summary()));
    }
    warn_of(std::slice::from_ref(&tried.entry), &[]);
    terminal::note(&format!("{} played as {}.", file.display(), tried.entry.name));
    Ok(())
}

fn who_is_new(imported: &Imported, format: Format) -> String {
    if format == Format::Json {
        return json(imported);
    }
    let lists = [
        ("New", &imported.new),
        ("Changed, with the old entry kept in replaced/", &imported.changed),
        ("Unchanged", &imported.unchanged),
        ("Late", &imported.late),
        ("Missing from the export, and still entered", &imported.missing),
    ];
    let line = |(heading, keys): &(&str, &Vec<String>)| {
        wrapped(&harmless(&format!("{heading} ({}): {}", keys.len(), keys.join(", "))), 0)
    };
    lists.iter().filter(|(_, keys)| !keys.is_empty()).map(line).collect()
}

fn undo(league: &League, format: Format) -> Result {
    let undone = league.undo()?;
    if format == Format::Json {
        return terminal::print(&json(&undone));
    }
    let now = match undone.restored {
        Some(round) => format!("The post and the site show round {round} again."),
        None => "No round is published now.".into(),
    };
    let kept = harmless(&undone.folder.to_string_lossy());
    terminal::print(&format!("Round {} is taken back, and kept in {kept}. {now}\n", undone.round))
}

fn warn_of(entries: &[LeagueEntry], set_aside: &[SetAside]) {
    for SetAside { key, path, reason, .. } in set_aside {
        let playing = entries.iter().find(|entry| entry.key == *key && entry.plays_last_good);
        let last_good = playing.map_or(String::new(), |LeagueEntry { name, version, .. }| {
            format!("\n{name} plays on with its last good version, {version}.")
        });
        terminal::warn(&format!("{path} is set aside: {reason}{last_good}"));
    }
    for LeagueEntry { path, concerns, .. } in entries {
        concerns.iter().for_each(|concern| terminal::warn(&format!("{path} {concern}")));
    }
    for entry in entries.iter().filter(|entry| entry.ignores_seed) {
        let path = &entry.path;
        terminal::warn(&format!(
            "{path} ignores its seed, so its games do not replay: draw chance only from the game's"
        ));
    }
}

fn verdicts(checked: &CheckedIn, format: Format) -> String {
    let header = ["Bot", "Verdict", "Entry", "Version", "ms a game", "Reason"];
    let mut grid = Grid::new(header, 2).ending_in_text();
    // A spreadsheet would take a path such as `=1.py` for a formula.
    let text = |text: &str, guard: &str| {
        let guard = if text.starts_with(['=', '+', '-', '@']) { guard } else { "" };
        harmless(&format!("{guard}{}", text.lines().next().unwrap_or_default()))
    };
    for entry in &checked.set_aside {
        let name = entry.name.clone().unwrap_or_else(|| format!("entry {}", entry.code));
        let [path, reason] = [text(&entry.path, "./"), text(&entry.summary(), "'")];
        grid.push([name, "set aside".into(), path, String::new(), String::new(), reason]);
    }
    let mut entries = Vec::from_iter(&checked.entries);
    entries.sort_by_key(|entry| entry.concerns.is_empty());
    for entry in entries {
        let verdict = match entry {
            LeagueEntry { plays_last_good: true, .. } => "plays its last good version",
            LeagueEntry { ignores_seed: true, .. } => "plays, but ignores its seed",
            _ if !entry.concerns.is_empty() => "plays, with a warning",
            _ => "plays",
        };
        grid.push([
            entry.name.clone(),
            verdict.into(),
            text(&entry.path, "./"),
            entry.version.to_string(),
            format!("{:.1}", entry.ms_per_game),
            entry.concerns.first().map_or(String::new(), |it| text(&format!("it {it}"), "")),
        ]);
    }
    match format {
        Format::Table => grid.table(),
        Format::Markdown => grid.markdown(),
        Format::Csv => grid.csv(),
        Format::Json => json(checked),
    }
}
