//! Rows of cells as a terminal's table, Markdown or CSV.

use console::{Alignment, measure_text_width, pad_str, style};

use super::width::WIDTH;
use crate::text::markdown_text;

const GAP: &str = "  ";
const NARROWEST_NAME: usize = 14;

/// A header and its rows. The columns up to the one that holds names are text, the rest numbers.
pub struct Grid {
    rows: Vec<Vec<String>>,
    name_column: usize,
    ends_in_text: bool,
}

impl Grid {
    pub fn new(header: impl IntoIterator<Item = impl ToString>, name_column: usize) -> Self {
        let rows = vec![header.into_iter().map(|it| it.to_string()).collect()];
        Self { rows, name_column, ends_in_text: false }
    }

    /// Makes the last column text, which may run past the table's width.
    pub fn ending_in_text(self) -> Self {
        Self { ends_in_text: true, ..self }
    }

    fn is_text(&self, column: usize) -> bool {
        column <= self.name_column || self.ends_in_text && column + 1 == self.rows[0].len()
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Long names are shortened to keep the table within its width.
    pub fn table(&self) -> String {
        let mut widths = widths(&self.rows);
        let fitted = &widths[..widths.len() - usize::from(self.ends_in_text)];
        let excess =
            (fitted.iter().sum::<usize>() + GAP.len() * (fitted.len() - 1)).saturating_sub(WIDTH);
        let names = &mut widths[self.name_column];
        *names = names.saturating_sub(excess).max(NARROWEST_NAME).min(*names);
        let mut lines = self.rows.iter().map(|row| self.padded(row, &widths).join(GAP));
        let header = style(lines.next().unwrap_or_default()).bold().to_string();
        [header].into_iter().chain(lines).map(|line| line.trim_end().to_owned() + "\n").collect()
    }

    pub fn markdown(&self) -> String {
        let escape = |row: &Vec<String>| row.iter().map(|cell| markdown_text(cell)).collect();
        let mut rows: Vec<Vec<String>> = self.rows.iter().map(escape).collect();
        let widths: Vec<usize> = widths(&rows).into_iter().map(|width| width.max(3)).collect();
        let rule = widths.iter().enumerate().map(|(column, width)| {
            "-".repeat(width - 1) + if self.is_text(column) { "-" } else { ":" }
        });
        rows.insert(1, rule.collect());
        rows.iter().map(|row| format!("| {} |\n", self.padded(row, &widths).join(" | "))).collect()
    }

    pub fn csv(&self) -> String {
        let mut csv = csv::Writer::from_writer(Vec::new());
        self.rows.iter().for_each(|row| csv.write_record(row).expect("the rows are of one length"));
        String::from_utf8_lossy(&csv.into_inner().expect("memory takes any write")).into_owned()
    }

    fn padded(&self, row: &[String], widths: &[usize]) -> Vec<String> {
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            let side = if self.is_text(column) { Alignment::Left } else { Alignment::Right };
            pad_str(&shortened(cell, width), width, side, None).into_owned()
        };
        row.iter().zip(widths).enumerate().map(pad).collect()
    }
}

fn widths(rows: &[Vec<String>]) -> Vec<usize> {
    let widest = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    (0..rows[0].len()).filter_map(widest).collect()
}

/// Cuts from the middle, since the end is what tells `Weakling_2` from `Weakling_3`.
fn shortened(name: &str, width: usize) -> String {
    let Some((cut, _)) =
        name.char_indices().nth_back(3).filter(|_| measure_text_width(name) > width)
    else {
        return name.to_owned();
    };
    let (start, end) = name.split_at(cut);
    console::truncate_str(start, width - measure_text_width(end), "…").into_owned() + end
}

#[test]
fn long_and_wide_names_fit_the_width_and_keep_their_suffix() {
    let mut grid = Grid::new(["Bot", &"x".repeat(80)], 0);
    grid.push(["水".repeat(30) + "_2", "1".into()]);
    let table = grid.table();
    assert!(table.lines().all(|line| measure_text_width(line) <= WIDTH), "{table}");
    assert!(table.contains("…水水_2"), "{table}");
}
