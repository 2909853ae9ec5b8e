//! Self-contained HTML pages: the replay of a game and the report of a run.
//!
//! A page is the styles and modules of `viewer/`, followed by its data as JSON. The same input
//! always gives the same bytes.

mod assets;
mod blocks;
mod excerpt;

use std::io::{BufWriter, Read, Write};

use serde_json::json;

use self::assets::Page;
use self::blocks::Blocks;
use self::excerpt::Excerpt;
use crate::{Error, Summary};

/// The most bytes of frames in a report, which is meant to be published.
const REPORT_REPLAY_BYTES: usize = 4 << 20;

/// Writes a page that replays a log of either format.
pub fn write_replay(log: impl Read, title: &str, out: impl Write) -> Result<Summary, Error> {
    write_page(&assets::REPLAY, out, |out| write_game(log, title, None, out))
}

/// Writes the report of a run, from the text of its `results.json` and the log of its first game.
///
/// The replay stops at 4 MiB, and the page says so when it does.
#[doc(hidden)]
pub fn write_report(
    results_json: &str,
    first_game: Option<impl Read>,
    out: impl Write,
) -> Result<(), Error> {
    write_page(&assets::REPORT, out, |out| {
        write_data("results", &mut *out, |out| write_text(results_json, out))?;
        if let Some(log) = first_game {
            write_game(log, "", Some(REPORT_REPLAY_BYTES), out)?;
        }
        Ok(())
    })
}

/// Writes the replay page with no log in it, which opens one by file picker, drop or paste.
pub fn write_viewer(out: impl Write) -> Result<(), Error> {
    write_page(&assets::REPLAY, out, |_| Ok(()))
}

fn write_page<W: Write, T>(
    page: &Page,
    out: W,
    data: impl FnOnce(&mut BufWriter<W>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut out = BufWriter::new(out);
    write_text(&page.opening(), &mut out)?;
    let outcome = data(&mut out)?;
    write_text("</body>\n</html>\n", &mut out)?;
    out.flush().map_err(Error::Write)?;
    Ok(outcome)
}

fn write_game(
    log: impl Read,
    title: &str,
    most_bytes: Option<usize>,
    out: &mut impl Write,
) -> Result<Summary, Error> {
    let (summary, kept) = write_data("log", &mut *out, |out| {
        let mut excerpt = Excerpt::new(out, most_bytes);
        Ok((crate::read(log, &mut excerpt)?, excerpt.frames()))
    })?;
    let cut = (kept < summary.frames).then(|| {
        format!(
            "this replay is cut after step {} of {}, to keep the report small; \
             `wbw view` shows a whole log",
            kept - 1,
            summary.frames - 1,
        )
    });
    let warnings: Vec<_> = summary.warning.iter().chain(&cut).collect();
    let notes = json!({ "title": title, "warnings": warnings });
    write_data("notes", out, |out| write_text(&notes.to_string(), out))?;
    Ok(summary)
}

/// Writes JSON that the page's scripts find by `name`.
fn write_data<W: Write, T>(
    name: &'static str,
    out: W,
    json: impl FnOnce(&mut Blocks<W>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut blocks = Blocks::new(name, out).map_err(Error::Write)?;
    let outcome = json(&mut blocks)?;
    blocks.close().map_err(Error::Write)?;
    Ok(outcome)
}

fn write_text(text: &str, mut out: impl Write) -> Result<(), Error> {
    out.write_all(text.as_bytes()).map_err(Error::Write)
}

#[cfg(test)]
mod tests;
