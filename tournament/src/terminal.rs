//! Results go to standard output. Notes and progress go to standard error.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use console::style;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::failure::{Failure, Result};

pub fn print(text: &str) -> Result {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    written.map_err(|error| Failure::writing(Path::new("standard output"), &error))
}

pub fn json(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect("every key is a string") + "\n"
}

pub fn note(text: &str) {
    say("", text);
}

pub fn warn(text: &str) {
    say(&style("warning: ").for_stderr().yellow().bold().to_string(), text);
}

pub fn error(text: &str) {
    say(&style("error: ").for_stderr().red().bold().to_string(), text);
}

fn say(label: &str, text: &str) {
    // If standard error is gone, there is nowhere to say so.
    let _ = writeln!(io::stderr().lock(), "{label}{}", harmless(text));
}

/// Text from a bot or a file, without the characters that would steer a terminal.
pub fn harmless(text: &str) -> String {
    text.replace('\r', "").replace(|c: char| c.is_control() && !"\n\t".contains(c), "\u{fffd}")
}

/// A bar that shows only on a terminal, and leaves no trace.
pub fn progress(games: u64) -> ProgressBar {
    // Not the full width: the echo of Ctrl-C would wrap the line, and it could not be cleared.
    let template = "{bar:20.cyan/blue} {human_pos}/{human_len} games, {eta} left {msg}";
    let look = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(games).with_style(look).with_finish(ProgressFinish::AndClear)
}

/// This program as it was started, for a command that the user can paste. Under `cargo run` that
/// is a path.
pub fn program() -> String {
    quoted(&started_as())
}

/// This program's name. A user's crate has its own.
pub fn program_name() -> String {
    started_as().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn started_as() -> PathBuf {
    std::env::args_os().next().unwrap_or("wbw".into()).into()
}

pub fn quoted(path: &Path) -> String {
    shell_words::quote(&path.to_string_lossy()).into_owned()
}

/// A count with its noun: `1 game`, `1,000 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
