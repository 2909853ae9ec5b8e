//! `wbw view`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use wbw_logs::page;

use super::log_files::{open_log, write_from_log};
use crate::cli::output::Output;
use crate::cli::terminal;
use crate::model::Result;

pub const PAGE: &str = "replay.html";

/// Make a page that replays a log, and open it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wbw view out/log.json\n  wbw view log.out --out game.html")]
pub struct Args {
    /// A log in either format, or a run's folder [default: none, for a page to drop logs on]
    log: Option<PathBuf>,
    /// The file to write [default: replay.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace --out if it exists
    #[arg(long)]
    force: bool,
    /// Do not open the page
    #[arg(long)]
    no_open: bool,
}

pub fn execute(args: &Args) -> Result {
    let output = Output { named: args.out.as_deref(), default: PAGE, force: args.force };
    let input =
        args.log.as_ref().map(|log| if log.is_dir() { log.join("log.json") } else { log.clone() });
    if let Some(input) = input {
        let log = open_log(&input)?;
        let title = input.file_name().unwrap_or_default().to_string_lossy();
        write_from_log(&input, &output, |out| page::write_replay(log, &title, out))?;
    } else {
        output.check()?;
        output.draft()?.fill(page::write_viewer)?;
        terminal::note(&format!("Wrote {}: drop a log on it.", output.path().display()));
    }
    if !args.no_open {
        show(output.path());
    }
    Ok(())
}

fn on_a_desktop() -> bool {
    let has = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let native = cfg!(any(windows, target_os = "macos")) && !has("SSH_CONNECTION");
    io::stdout().is_terminal() && (native || has("DISPLAY") || has("WAYLAND_DISPLAY"))
}

/// Opens a page in a browser, if the user is at one.
pub fn show(page: &Path) {
    if on_a_desktop()
        && page.is_file()
        && std::path::absolute(page).and_then(open::that_detached).is_err()
    {
        terminal::note("No browser would start: open the file yourself.");
    }
}
