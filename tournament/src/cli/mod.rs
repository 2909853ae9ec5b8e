//! The command line: flags, progress, tables, signals and exit statuses. It decides nothing that a
//! user of the library would need too.

mod commands;
mod explain;
mod flags;
mod output;
mod render;
mod scaffold;
mod signals;
mod terminal;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use commands::{bots, compare, convert, duels, league, merge, new, play, run, tune, view};
use wbw_engine::Roster;

use crate::contests::Setup;
use crate::model::{Error, ErrorKind, Host, Result};
use crate::runner::panics;

const HELP_LAYOUT: &str = "{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

/// Water Balloon Wars: run, watch and tune bots that bat a falling water balloon
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  wbw run                         A 1000-game leaderboard of the built-in bots
  wbw new Lobber --file           Start a bot of your own
  wbw run lobber.rs contest       See how it does
  wbw view out/log.json           Watch the last run's first game
  wbw compare lobber.rs Shepherd  Which does better?
  wbw league spring               Play the next round of a contest"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Play(play::Args),
    View(view::Args),
    Convert(convert::Args),
    Bots(bots::Args),
    New(new::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    Duels(duels::Args),
    League(league::Args),
    Merge(merge::Args),
    /// Print a script that completes commands and flags in your shell
    #[command(after_help = "Examples:\n  source <(wbw completions bash)\n  \
        wbw completions fish > ~/.config/fish/completions/wbw.fish")]
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments name, with these bots registered.
///
/// Call it once, first thing in `main`. It takes over Ctrl-C and the panic hook, and starts this
/// same executable again to watch over each bot that is a program.
pub fn main(roster: Roster) -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = crate::programs::process::supervisor::serve_if_asked() {
        return status;
    }
    let cli = Cli::from_arg_matches(&definition().get_matches()).unwrap_or_else(|it| it.exit());
    let name = terminal::program_name();
    let path = terminal::program();
    let listener = std::sync::Arc::new(terminal::show);
    let host = Host { listener, name, path, has_supervisor: cfg!(unix), ..Host::default() };
    let has_nothing_to_save =
        matches!(cli.command, Command::View(_) | Command::Convert(_) | Command::New(_));
    signals::install(host.stop.clone(), has_nothing_to_save);
    std::panic::set_hook(Box::new(panics::note_location));
    let result =
        panics::contain(|| execute(cli.command, Setup { roster, host, ..Setup::default() }));
    terminal::end_progress();
    output::remove_unfinished();
    result.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

fn definition() -> clap::Command {
    Cli::command().mut_subcommands(|command| {
        // For a command with a long description, clap would spread each flag over several lines.
        let description = command.get_long_about().or(command.get_about()).cloned();
        let command = command.before_help(description.unwrap_or_default()).long_about(None);
        // So that `--games -1` is told what is wrong with -1, and not that it is an unknown flag.
        command.help_template(HELP_LAYOUT).allow_negative_numbers(true)
    })
}

fn execute(command: Command, setup: Setup) -> Result {
    match command {
        Command::Run(args) => run::execute(args, setup),
        Command::Play(args) => play::execute(args, setup),
        Command::View(args) => view::execute(&args),
        Command::Convert(args) => convert::execute(&args),
        Command::Bots(args) => bots::execute(args, setup),
        Command::New(args) => new::execute(&args, &setup.roster),
        Command::Compare(args) => compare::execute(args, setup),
        Command::Tune(args) => tune::execute(args, setup),
        Command::Duels(args) => duels::execute(args, setup),
        Command::League(args) => league::execute(args, setup),
        Command::Merge(args) => merge::execute(args, setup),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut definition(), setup.host.name, &mut script);
            terminal::print(&String::from_utf8_lossy(&script))
        }
    }
}

fn report(error: &Error) -> ExitCode {
    let status = match error.kind() {
        ErrorKind::Stopped => return signals::INTERRUPTED_STATUS.into(),
        ErrorKind::ClosedPipe => return ExitCode::SUCCESS,
        ErrorKind::Input | ErrorKind::BotCannotStart | ErrorKind::RuntimeMissing => 2,
        _ => 1,
    };
    terminal::error(&error.to_string());
    status.into()
}

#[test]
fn the_definition_is_consistent() {
    definition().debug_assert();
}
