//! `wbw play`.

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use wbw_engine::{Deal, Discard, fold_name};
use wbw_logs::{JsonWriter, TextWriter, WithNotices, page};

use super::view;
use crate::cli::explain::{Explainer, name_and_steps};
use crate::cli::flags::{BOT_FORMS, GameArgs, OutsideArgs};
use crate::cli::output::{Output, is_json, is_standard_stream};
use crate::cli::render::Grid;
use crate::cli::{terminal, values};
use crate::contests::{PreparedGame, Setup, SingleGame};
use crate::disk::Draft;
use crate::model::names::suggestion;
use crate::model::warnings::describe_fault;
use crate::model::{Finished, MAX_GAMES, Result, usage};
use crate::runner::{Recording, logged};
use crate::text::{counted, quoted_path};

/// Play one game and write its log
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw play --out game.json
  wbw play lobber.rs contest --seed 1 --explain Lobber:100-120
  wbw play --run out --game 17 --view
  wbw play Player1 Player2 --classic --seed 32"))]
pub struct Args {
    /// The bots [default: the usual built-in bots, which `wbw bots` lists]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    settings: GameArgs,
    /// Which game of the run with this seed and these bots to play, counted from 0
    #[arg(long, value_name = "K", default_value = "0", value_parser = values::whole::<u64>(0..=MAX_GAMES - 1))]
    game: u64,
    /// Draw N of the bots, as `run --table N` does for that game
    #[arg(long, value_name = "N", value_parser = values::table, conflicts_with = "classic")]
    table: Option<usize>,
    /// Take the bots and settings from the run in this folder, or from its results.json
    #[arg(long, value_name = "DIR", conflicts_with_all = ["bots", "seed", "steps", "table", "classic"])]
    run: Option<PathBuf>,
    /// Use the 2015 controller's random numbers, with seats and turns in the order listed
    #[arg(long)]
    classic: bool,
    /// With --classic: each listed bot's seat on the circle, from 0
    #[arg(long, value_name = "N,...", value_delimiter = ',', requires = "classic")]
    seats: Vec<usize>,
    /// Print what this player saw, noted and did at each step, or at steps A to B
    #[arg(long, value_name = "NAME[:A-B]")]
    explain: Option<String>,
    /// Write a replay page instead of a log, and open it
    #[arg(long)]
    view: bool,
    /// The file to write: JSON if its name ends in .json, or - for standard output [default: log.out, or replay.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    outside: OutsideArgs,
}

pub fn execute(args: Args, setup: Setup) -> Result {
    let default = if args.view { view::PAGE } else { "log.out" };
    let output = Output { named: args.out.as_deref(), default, force: args.force };
    let to_stdout = is_standard_stream(output.path());
    if to_stdout && args.explain.is_some() {
        return Err(usage!("--explain needs standard output: give --out a file"));
    }
    output.check()?;
    let program = setup.host.path.clone();
    let single = match &args.run {
        Some(run) => SingleGame::of_run(setup.roster, run),
        None => SingleGame::new(setup.roster, args.bots),
    };
    let single = (single.host(setup.host).game(args.game).echo(true))
        .preferring_live_bots(args.explain.is_some())
        .optional(args.table, SingleGame::table)
        .optional(args.classic.then_some(args.seats), SingleGame::classic);
    let single = args.outside.apply(args.settings.apply(single));
    let prepared = single.prepare()?;
    let subject =
        args.explain.as_deref().map(|request| find_subject(&prepared, request)).transpose()?;
    let names = prepared.players.iter().map(|bot| bot.name.clone()).collect();
    let explained = move |log| Box::new(Explainer::new(log, subject, names)) as Box<dyn Recording>;
    let draft = output.draft()?;
    let path = output.path();
    let game = if args.view {
        let (game, log) = prepared.play_to_log(explained)?;
        draft.fill(|out| page::write_replay(log, &title(&prepared.deal), out).map(drop))?;
        game
    } else {
        let notices = prepared.notices();
        prepared.play(move |deal| explained(log_to(draft, deal, notices)))?
    };

    if !to_stdout {
        terminal::print(&scoreboard(&prepared, &game))?;
    }
    for (bot, record) in prepared.players.iter().zip(&game.outcome.records) {
        if let Some(fault) = &record.fault {
            let what = describe_fault(fault.cause.key(), &fault.message, &fault.evidence);
            terminal::warn(&format!("{} faulted at step {}:\n  {what}", bot.name, fault.step));
        }
    }
    if prepared.is_from_stored_actions() {
        terminal::note("This is the game that the run counted, from the actions that it kept.");
    }
    prepared.notices().iter().for_each(|notice| terminal::note(notice));
    prepared.changes(&game)?.iter().for_each(|change| terminal::warn(change));
    if path.is_file() && args.view {
        terminal::note(&format!("Wrote {}.", path.display()));
        view::show(path);
    } else if path.is_file() {
        let log = quoted_path(path);
        let was_drawn = args.settings.seed.is_none() && args.run.is_none();
        let seed =
            if was_drawn { format!("--seed {} ", prepared.settings.seed) } else { String::new() };
        let more =
            format!("\nTo watch it with its actions and faults, add {seed}--view to this command.");
        let more = if args.out.is_none() { &more } else { "" };
        terminal::note(&format!("Wrote {log}. To watch it: {program} view {log}{more}"));
    }
    Ok(())
}

fn log_to(draft: Draft, deal: &Deal, notices: Vec<String>) -> Box<dyn Recording> {
    let out = draft.writer();
    let is_json = is_json(draft.path());
    let done = move |written: io::Result<()>| {
        written.map_err(|error| draft.failure(&error))?;
        draft.commit()
    };
    if is_json {
        logged(deal, WithNotices(notices, JsonWriter::new(out)), done)
    } else {
        logged(deal, TextWriter::new(out), done)
    }
}

/// The entrant and the steps that `--explain` asks for.
fn find_subject(
    prepared: &PreparedGame<'_>,
    request: &str,
) -> Result<(usize, RangeInclusive<u32>)> {
    let bots = &prepared.players;
    let last = prepared.settings.steps - 1;
    let exactly = |name: &str| bots.iter().position(|bot| bot.name == name || bot.bot == name);
    let (name, steps) = exactly(request)
        .map_or_else(|| name_and_steps(request), |_| Ok((request, 0..=u32::MAX)))?;
    if *steps.start() > last {
        return Err(usage!("--explain: the game's steps are 0 to {last}: ask for some of those"));
    }
    let entrant = exactly(name)
        .or_else(|| bots.iter().position(|bot| fold_name(&bot.name) == fold_name(name)));
    entrant.map(|entrant| (entrant, steps)).ok_or_else(|| {
        let names: Vec<_> = bots.iter().map(|bot| bot.name.as_str()).collect();
        let hint = suggestion(name, names.iter().copied());
        usage!("--explain: {name} is not in this game.{hint} The players are {}", names.join(", "))
    })
}

fn title(deal: &Deal) -> String {
    let which =
        if deal.is_classic() { "Classic game".into() } else { format!("Game {}", deal.game()) };
    format!("{which} of seed {}", deal.seed())
}

fn scoreboard(prepared: &PreparedGame<'_>, game: &Finished) -> String {
    let mut grid =
        Grid::new(["Bot", "Score", "Credits", "Splashes", "Hits", "Discarded", "Turn"], 0);
    let mut rows: Vec<_> = prepared.players.iter().zip(&game.outcome.records).collect();
    rows.sort_by_key(|(_, record)| -record.score());
    for (bot, record) in rows {
        let discarded = Discard::ALL.iter().map(|&cause| record.discarded(cause)).sum();
        let counts =
            [record.credits, record.splashes, record.hits, discarded, record.turn as u32 + 1];
        let counts = counts.map(|count| count.to_string());
        grid.push([bot.name.clone(), record.score().to_string()].into_iter().chain(counts));
    }
    format!(
        "{}, {}\n\n{}",
        title(&prepared.deal),
        counted(prepared.settings.steps.into(), "step"),
        grid.table()
    )
}
