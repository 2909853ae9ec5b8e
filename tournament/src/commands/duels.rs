//! `wbw duels`.

use std::sync::Arc;

use serde_json::json;
use wbw_engine::{Deal, Roster};

use crate::cli::{BOT_FORMS, Format, GameArgs, OutsideArgs, ThreadArgs, values};
use crate::failure::{Result, usage};
use crate::field::{Field, Member, Resolver, with_distinct_names};
use crate::render::Grid;
use crate::schedule::Scheduler;
use crate::statistics::{Sample, separated};
use crate::tally::Totals;
use crate::terminal::{self, counted};
use crate::warnings::Games;

/// Play every pair of bots one on one, and print the matrix
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw duels
  wbw duels Shepherd Weakling Hydrophobe --games 5000"))]
pub struct Args {
    /// The bots [default: all that are registered, but Player1 and Player2]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// The games for each pair
    #[arg(long, value_name = "N", default_value = "1000", value_parser = values::games)]
    games: u64,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// How to print the matrix
    #[arg(long, value_name = "F", default_value = "table")]
    format: Format,
    #[command(flatten)]
    outside: OutsideArgs,
}

const KEY: &str =
    "Each cell is the row's mean score minus the column's, with only those two playing.
~ marks a lead that these games do not tell from 0.\n";

struct Duel {
    sides: [usize; 2],
    field: Arc<Field>,
    totals: Totals,
}

impl Duel {
    fn lead(&self) -> Sample {
        Sample::of_differences(&self.totals, 0, 1)
    }
}

pub fn execute(args: &Args, roster: &Roster) -> Result {
    let conditions = args.outside.conditions();
    let bots = with_distinct_names(Resolver::new(roster, conditions).all(&args.bots)?);
    if bots.len() < 2 {
        return Err(usage!("a duel takes two bots: name at least two"));
    }
    let (seed, steps, games) =
        (args.game.seed_or_fresh()?, args.game.steps_or_default(), args.games);
    let mut duels = Vec::new();
    for sides in (0..bots.len()).flat_map(|a| (a + 1..bots.len()).map(move |b| [a, b])) {
        duels.push(Duel {
            sides,
            field: Field::new(sides.map(|side| &bots[side]))?,
            totals: Totals::new(2),
        });
    }
    let fields: Vec<_> = duels.iter().map(|duel| Arc::clone(&duel.field)).collect();
    let outside = fields.iter().any(|field| field.has_outside_bots());
    let all_games = games * duels.len() as u64;
    let bar = terminal::progress(all_games);
    Scheduler::new(args.threads.threads, outside, conditions)?.for_each(
        0..all_games,
        move |number, referee| {
            let deal = Deal::shuffled(seed, number % games);
            Ok(referee.play(&fields[(number / games) as usize], &deal, steps, &mut ()))
        },
        |number, outcome| {
            let Duel { field, totals, .. } = &mut duels[(number / games) as usize];
            totals.add(number % games, &outcome);
            bar.inc(1);
            Games { bots: &field.bots, seed, steps, conditions }.refuse_broken_bots(totals, 0)
        },
    )?;
    drop(bar);

    let clear = separated(&duels.iter().map(Duel::lead).collect::<Vec<_>>());
    let title = format!(
        "{} of {} for each pair, seed {seed}",
        counted(games, "game"),
        counted(steps.into(), "step")
    );
    let grid = || matrix(&bots, &duels, &clear, args.format);
    terminal::print(&match args.format {
        Format::Table => format!("{title}\n\n{}\n{KEY}", grid().table()),
        Format::Markdown => format!("**{title}**\n\n{}\n{KEY}", grid().markdown()),
        Format::Csv => grid().csv(),
        Format::Json => {
            let duels = duels.iter().zip(&clear).map(|(duel, clear)| {
                let [a, b] = [0, 1].map(|side| {
                    let (own, name) = (&duel.totals.bots[side], &duel.field.bots[side].name);
                    let faults = own.fault_count();
                    json!({"name": name, "mean": duel.totals.mean(side), "outright_wins": own.wins[0], "faults": faults})
                });
                let lead = duel.lead();
                json!({"a": a, "b": b, "difference": lead.mean(), "interval": lead.interval(), "separated": clear})
            });
            let duels: Vec<_> = duels.collect();
            terminal::json(
                &json!({"seed": seed.to_string(), "games": games, "steps": steps, "duels": duels}),
            )
        }
    })?;
    for Duel { field, totals, .. } in &duels {
        let games = Games { bots: &field.bots, seed, steps, conditions };
        (0..2).for_each(|side| games.warn_of_faults(totals, side));
    }
    Ok(())
}

fn matrix(bots: &[Member], duels: &[Duel], clear: &[bool], format: Format) -> Grid {
    let mut cells = vec![vec![String::new(); bots.len()]; bots.len()];
    for (duel @ Duel { sides: [a, b], .. }, &clear) in duels.iter().zip(clear) {
        let cell = |lead: f64| match format {
            Format::Csv => lead.to_string(),
            _ => format!("{}{lead:+.1}", if clear { "" } else { "~" }),
        };
        (cells[*a][*b], cells[*b][*a]) = (cell(duel.lead().mean()), cell(0.0 - duel.lead().mean()));
    }
    let names = bots.iter().map(|member| member.record.name.clone());
    // Numbers head a terminal's columns, where names would not fit.
    let (columns, rows): (Vec<_>, Vec<_>) = match format {
        Format::Table => {
            names.zip(1..).map(|(name, n)| (format!("{n}"), format!("{n:>2} {name}"))).unzip()
        }
        _ => names.map(|name| (name.clone(), name)).unzip(),
    };
    let mut grid = Grid::new(["Bot".to_owned()].into_iter().chain(columns), 0);
    rows.into_iter()
        .zip(cells)
        .for_each(|(name, cells)| grid.push([name].into_iter().chain(cells)));
    grid
}
