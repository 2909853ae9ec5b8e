//! `wbw view`.

use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};

use wbw_logs::page;

use super::convert::{open_log, pass_on};
use crate::failure::{Failure, Result};
use crate::files::Draft;
use crate::terminal;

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
    let input =
        args.log.as_ref().map(|log| if log.is_dir() { log.join("log.json") } else { log.clone() });
    let log = input.as_deref().map(open_log).transpose()?;
    let mut draft = Draft::for_user(args.out.as_deref(), "replay.html", args.force)?;
    let output = draft.path().to_owned();
    if let Some((input, log)) = input.zip(log) {
        let title = input.file_name().unwrap_or_default().to_string_lossy();
        pass_on(&input, draft, |out| page::write_replay(log, &title, BufWriter::new(out)))?;
    } else {
        page::write_viewer(&mut draft).map_err(|error| Failure::log(error, &output, &output))?;
        draft.commit()?;
        terminal::note(&format!("Wrote {}: drop a log on it.", output.display()));
    }
    if !args.no_open && on_a_desktop() {
        show(&output);
    }
    Ok(())
}

fn on_a_desktop() -> bool {
    let has = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let native = cfg!(any(windows, target_os = "macos")) && !has("SSH_CONNECTION");
    io::stdout().is_terminal() && (native || has("DISPLAY") || has("WAYLAND_DISPLAY"))
}

fn show(page: &Path) {
    if page.is_file() && std::path::absolute(page).and_then(open::that_detached).is_err() {
        terminal::note("No browser would start: open the file yourself.");
    }
}
