//! Self-contained HTML pages.

use std::io::{Read, Write};

use crate::{Error, JsonWriter, Summary};

/// Writes a page that replays a log of either format.
pub fn write_replay(log: impl Read, _title: &str, out: impl Write) -> Result<Summary, Error> {
    crate::read(log, &mut JsonWriter::new(out))
}

/// Writes the report of a run.
pub fn write_report(
    results_json: &str,
    _first_game: Option<impl Read>,
    mut out: impl Write,
) -> Result<(), Error> {
    out.write_all(results_json.as_bytes()).map_err(Error::Write)
}

/// Writes the replay page with no log in it.
pub fn write_viewer(mut out: impl Write) -> Result<(), Error> {
    out.write_all(b"<!doctype html>").map_err(Error::Write)
}
