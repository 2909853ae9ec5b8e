//! `wbw convert`.

use std::path::PathBuf;

use wbw_logs::{JsonWriter, TextWriter};

use super::log_files::{open_log, write_from_log};
use crate::cli::output::{Output, is_json};
use crate::model::Result;

/// Convert a log between log.out and JSON
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wbw convert log.out log.json\n  wbw convert log.json - | head"
)]
pub struct Args {
    /// A log in either format, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: JSON if its name ends in .json, else as log.out, or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub fn execute(args: &Args) -> Result {
    let log = open_log(&args.input)?;
    let output = Output { named: Some(&args.output), default: "", force: args.force };
    write_from_log(&args.input, &output, |out| {
        if is_json(&args.output) {
            wbw_logs::read(log, &mut JsonWriter::new(out))
        } else {
            wbw_logs::read(log, &mut TextWriter::new(out))
        }
    })
}
