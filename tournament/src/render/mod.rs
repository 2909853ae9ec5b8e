//! Results as text for people and spreadsheets.

mod grid;
mod leaderboard;

pub use grid::{Grid, markdown_text};
pub use leaderboard::leaderboard;

/// The columns that a table keeps within.
pub const WIDTH: usize = 100;

/// An interval as `+1.20 to +3.40`.
pub fn signed_range([low, high]: [f64; 2]) -> String {
    format!("{low:+.2} to {high:+.2}")
}

/// Breaks a line between words, so that it fits a table's width.
pub fn wrapped(text: &str, indent: usize) -> String {
    let (mut lines, mut column) = (" ".repeat(indent), indent);
    for word in text.split(' ') {
        let width = console::measure_text_width(word);
        if column > indent && column + 1 + width > WIDTH {
            lines += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            lines.push(' ');
            column += 1;
        }
        lines += word;
        column += width;
    }
    lines + "\n"
}
