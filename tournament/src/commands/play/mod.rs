//! `wbw play`.

mod stored;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use wbw_engine::{Deal, Discard, Outcome, Roster, fold_name};
use wbw_logs::{JsonWriter, Recorder, Sink, TextWriter};

use super::convert::is_json;
use crate::cli::{BOT_FORMS, GameArgs, OutsideArgs, values};
use crate::explain::Explainer;
use crate::failure::{Failure, Result, usage};
use crate::field::{Field, Resolver, suggestion};
use crate::files::{self, Draft};
use crate::render::Grid;
use crate::schedule::{Referee, Scheduler};
use crate::terminal::{self, counted};
use crate::warnings::describe_fault;

/// Play one game and write its log
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw play --out game.json
  wbw play Shepherd contest --seed 1 --explain Shepherd
  wbw play --run out --game 17
  wbw play Player1 Player2 --classic --seed 32"))]
pub struct Args {
    /// The bots [default: all that are registered, but Player1 and Player2]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    settings: GameArgs,
    /// Play game K, from 0, of the run with this seed and these bots
    #[arg(long, value_name = "K", default_value = "0", value_parser = values::game)]
    game: u64,
    /// Take the bots, seed and steps from the run in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["bots", "seed", "steps", "classic"])]
    run: Option<PathBuf>,
    /// Use the original controller's dice, with seats and turns in the order listed
    #[arg(long)]
    classic: bool,
    /// With --classic: each listed bot's seat on the circle, from 0
    #[arg(long, value_name = "N,...", value_delimiter = ',', requires = "classic")]
    seats: Vec<usize>,
    /// Print what this player saw and did at each step, and what came of it
    #[arg(long, value_name = "NAME")]
    explain: Option<String>,
    /// The log: JSON if its name ends in .json. - is standard output [default: log.out]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace --out if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    outside: OutsideArgs,
}

#[derive(Clone)]
struct Match {
    field: Arc<Field>,
    deal: Deal,
    steps: u32,
    explained: Option<usize>,
}

pub fn execute(args: &Args, roster: &Roster) -> Result {
    let to_stdout = args.out.as_deref().is_some_and(files::is_standard_stream);
    if args.classic && args.game != 0 {
        return Err(usage!("--classic has one game for each seed: leave out --game"));
    } else if to_stdout && args.explain.is_some() {
        return Err(usage!("--explain needs standard output: give --out a file"));
    }
    let stored = args.run.as_deref().map(|folder| stored::load(folder, args.game)).transpose()?;
    let conditions =
        args.outside.over(stored.as_ref().map(|run| run.conditions).unwrap_or_default());
    let resolver = Resolver::new(roster, conditions).echoing();
    let field = Field::new(&match &stored {
        Some(run) => resolver.stored(&run.results.bots, run.began_in.as_deref())?,
        None => resolver.all(&args.bots)?,
    })?;
    let explained = args.explain.as_deref().map(|name| find_player(&field, name)).transpose()?;
    check_seats(&args.seats, field.bots.len())?;
    let draft = Draft::for_user(args.out.as_deref(), "log.out", args.force)?;
    let (seed, steps) = match &stored {
        Some(run) => (run.results.seed, run.results.steps),
        None => (args.settings.seed_or_fresh()?, args.settings.steps_or_default()),
    };
    let deal = if args.classic {
        Deal::classic(seed).with_seats(args.seats.clone())
    } else {
        Deal::shuffled(seed, args.game)
    };
    let (game, log) = (Match { field, deal, steps, explained }, draft.path().to_owned());
    let scheduler = Scheduler::new(Some(1), game.field.has_outside_bots(), conditions)?;
    let outcome = game.clone().play(&scheduler, draft)?;

    if !to_stdout {
        terminal::print(&game.scoreboard(&outcome))?;
    }
    for (bot, record) in game.field.bots.iter().zip(&outcome.records) {
        if let Some(fault) = &record.fault {
            let (name, step) = (&bot.name, fault.step);
            terminal::warn(&format!("{name} faulted at step {step}:\n  {}", describe_fault(fault)));
        }
    }
    if let Some(run) = stored {
        run.report_changes(&scheduler, &game.field, args.game, &outcome)?;
    }
    if log.is_file() {
        let (program, log) = (terminal::program(), terminal::quoted(&log));
        terminal::note(&format!("Wrote {log}. To watch it: {program} view {log}"));
    }
    Ok(())
}

fn check_seats(seats: &[usize], players: usize) -> Result {
    if seats.is_empty() || (seats.len() == players && (0..players).all(|it| seats.contains(&it))) {
        return Ok(());
    }
    Err(usage!("--seats must list each seat from 0 to {} once", players - 1))
}

fn find_player(field: &Field, name: &str) -> Result<usize> {
    let exact = field.bots.iter().position(|bot| bot.name == name || bot.bot == name);
    exact
        .or_else(|| field.bots.iter().position(|bot| fold_name(&bot.name) == fold_name(name)))
        .ok_or_else(|| {
            let names: Vec<_> = field.bots.iter().map(|bot| bot.name.as_str()).collect();
            let hint = suggestion(name, names.iter().copied());
            usage!(
                "--explain: {name} is not in this game.{hint} The players are {}",
                names.join(", ")
            )
        })
}

impl Match {
    fn play(self, scheduler: &Scheduler, draft: Draft) -> Result<Outcome> {
        let (draft, mut played) = (Mutex::new(Some(draft)), None);
        let play = move |_, referee: &Referee| {
            let mut draft = files::lock(&draft).take().expect("there is one game");
            let outcome = if is_json(draft.path()) {
                self.record(referee, JsonWriter::new(&mut draft))
            } else {
                self.record(referee, TextWriter::new(&mut draft))
            };
            Ok((outcome.map_err(|error| draft.failure(&error))?, draft))
        };
        scheduler.for_each(0..1, play, |_, (outcome, draft)| {
            played = Some(outcome);
            draft.commit()
        })?;
        played.ok_or(Failure::Interrupted)
    }

    fn record(&self, referee: &Referee, sink: impl Sink) -> std::io::Result<Outcome> {
        let mut recorder = Recorder::new(&self.deal, sink);
        let mut explainer = Explainer::new(self.explained);
        let observers = &mut (&mut recorder, &mut explainer);
        let outcome = referee.play(&self.field, &self.deal, self.steps, observers);
        recorder.finish().map(|()| outcome)
    }

    fn scoreboard(&self, outcome: &Outcome) -> String {
        let mut grid =
            Grid::new(["Bot", "Score", "Credits", "Splashes", "Hits", "Discarded", "Turn"], 0);
        let mut rows: Vec<_> = self.field.bots.iter().zip(&outcome.records).collect();
        rows.sort_by_key(|(_, record)| -record.score());
        for (bot, record) in rows {
            let discarded = Discard::ALL.iter().map(|&cause| record.discarded(cause)).sum();
            let counts =
                [record.credits, record.splashes, record.hits, discarded, record.turn as u32 + 1];
            let counts = counts.map(|count| count.to_string());
            grid.push([bot.name.clone(), record.score().to_string()].into_iter().chain(counts));
        }
        let which = if self.deal.is_classic() {
            "Classic game".into()
        } else {
            format!("Game {}", self.deal.game())
        };
        let (seed, steps) = (self.deal.seed(), counted(self.steps.into(), "step"));
        format!("{which} of seed {seed}, {steps}\n\n{}", grid.table())
    }
}
