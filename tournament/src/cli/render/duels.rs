//! The matrix of duels in each format.

use super::Grid;
use crate::cli::flags::Format;
use crate::contests::{Duel, Duelled};
use crate::text::{counted, json};

const KEY: &str =
    "Each cell is the row's mean score minus the column's, with only those two playing.
~ marks a lead that these games do not tell from 0.\n";

pub fn matrix(duelled: &Duelled, format: Format) -> String {
    let title = format!(
        "{}{} of {} for each pair, seed {}",
        if duelled.partial { "So far (partial): " } else { "" },
        counted(duelled.games, "game"),
        counted(duelled.steps.into(), "step"),
        duelled.seed,
    );
    match format {
        Format::Table => format!("{title}\n\n{}\n{KEY}", grid(duelled, format).table()),
        Format::Markdown => format!("**{title}**\n\n{}\n{KEY}", grid(duelled, format).markdown()),
        Format::Csv => grid(duelled, format).csv(),
        Format::Json => json(duelled),
    }
}

fn grid(duelled: &Duelled, format: Format) -> Grid {
    let names = duelled.names.iter().cloned();
    let mut cells = vec![vec![String::new(); names.len()]; names.len()];
    for &Duel { sides: [a, b], difference, separated, .. } in &duelled.duels {
        let cell = |lead: f64| match format {
            Format::Csv => lead.to_string(),
            _ => format!("{}{lead:+.1}", if separated { "" } else { "~" }),
        };
        cells[a][b] = cell(difference);
        cells[b][a] = cell(0.0 - difference);
    }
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
