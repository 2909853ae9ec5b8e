//! Results go to standard output. Notes and progress go to standard error.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use console::style;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::model::{Error, Event, InFile, Result};
use crate::text::{harmless, quoted, quoted_path};
use crate::threads::lock;

/// It shows only on a terminal, and leaves no trace.
static PROGRESS: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn print(text: &str) -> Result {
    end_progress();
    let mut out = io::stdout().lock();
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    written.writing(Path::new("standard output"))
}

/// Prints a contest's answer and its warnings. One that was interrupted ends with that status.
pub fn conclude(answer: &str, warnings: &[String], interruption: Option<String>) -> Result {
    let printed = print(answer);
    if printed.is_ok() {
        warnings.iter().for_each(|warning| warn(warning));
    }
    // The status must say "interrupted" even if nobody reads the answer.
    interruption.map_or(printed, |text| {
        note(&text);
        Err(Error::stopped())
    })
}

pub fn show(event: Event) {
    match event {
        Event::Note(text) => note(&text),
        Event::Warning(text) => warn(&text),
        Event::Progress { played, most, stage } => {
            let mut bar = lock(&PROGRESS);
            let bar = bar.get_or_insert_with(|| progress_bar(played, most));
            bar.update(|state| state.set_len(most));
            bar.set_position(played);
            if bar.message() != stage {
                bar.set_message(stage);
            }
        }
    }
}

fn progress_bar(played: u64, most: u64) -> ProgressBar {
    // Not the full width: the echo of Ctrl-C would wrap the line, and it could not be cleared.
    let template = "{bar:20.cyan/blue} {human_pos}/{human_len} games, {eta} left {msg}";
    let look = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(most).with_style(look).with_position(played);
    bar.reset_eta();
    bar.with_finish(ProgressFinish::AndClear)
}

pub fn end_progress() {
    lock(&PROGRESS).take();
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
    let say = || drop(writeln!(io::stderr().lock(), "{label}{}", harmless(text)));
    let bar = lock(&PROGRESS).clone();
    bar.map_or_else(say, |bar| bar.suspend(say));
}

/// This program as it was started, for a command that the user can paste. Under `cargo run` that
/// is a path.
pub fn program() -> String {
    if !cfg!(windows) {
        return quoted_path(&started_as());
    }
    // PowerShell runs no command that begins with a quote, and no file here by its name alone.
    let own = std::env::current_exe().unwrap_or_else(|_| started_as());
    if which::which_global(program_name()).is_ok_and(|found| found == own) {
        return program_name();
    }
    let own = own.to_string_lossy();
    let (drive, rest) = own.split_at(own.find('\\').map_or(0, |at| at + 1));
    format!("{drive}{}", quoted(rest))
}

/// This program's name. A user's crate has its own.
pub fn program_name() -> String {
    quoted(&started_as().file_stem().unwrap_or_default().to_string_lossy())
}

fn started_as() -> PathBuf {
    std::env::args_os().next().unwrap_or("wbw".into()).into()
}
