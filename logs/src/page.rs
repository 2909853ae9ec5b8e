//! Self-contained HTML pages: the replay of a game, the report of a run and a league's [`site`].
//!
//! A page is the styles and modules of `viewer/`, followed by its data. The same input
//! always gives the same bytes.

mod assets;
mod clip;
mod line_encoder;
mod packer;
mod script_blocks;
pub mod site;

use std::io::{BufWriter, Read, Write};

use serde_json::json;

use self::assets::Page;
pub use self::clip::{Clip, with_public_text};
use self::packer::Packer;
use self::script_blocks::ScriptBlocks;
use crate::{Error, Format, Summary};

/// Where a report cuts its first game.
const FIRST_GAME_BYTES: usize = 1 << 20;

/// Where the replay page cuts a game. Unpacked, this much takes about 1 GB of a browser's memory.
const REPLAY_BYTES: usize = 128 << 20;

/// Writes a page that replays a log of either format.
///
/// A game too large for a browser is cut, which the page and the summary's warning both say.
pub fn write_replay(mut log: impl Read, title: &str, out: impl Write) -> Result<Summary, Error> {
    write_page(&assets::REPLAY, out, |out| write_game(&mut log, title, REPLAY_BYTES, out))
}

fn write_game(
    log: &mut dyn Read,
    title: &str,
    most_bytes: usize,
    mut out: &mut dyn Write,
) -> Result<Summary, Error> {
    let mut blocks = ScriptBlocks::new("game", &mut out).map_err(Error::Write)?;
    let mut game = Clip::new(&mut blocks, most_bytes);
    let whole = crate::read(log, &mut game)?;
    let Clip { frames_kept: kept, is_unrounded, .. } = game;
    blocks.close().map_err(Error::Write)?;

    let is_cut = kept < whole.frames;
    let cut = is_cut.then(|| {
        let last = kept.saturating_sub(1);
        let steps = whole.frames - 1;
        format!("the replay is cut after step {last} of {steps}, since a browser holds no more")
    });
    let summary = Summary {
        game: whole.game,
        ..Summary::new(whole.format, whole.frames, [whole.warning, cut])
    };
    let notes = json!({
        "title": title,
        "warnings": summary.warning.as_slice(),
        "isCut": is_cut,
        "isEarlierForm": summary.format == Format::Text && is_unrounded,
    });
    write_data("notes", out, |out| write_text(&notes.to_string(), out))?;
    Ok(summary)
}

/// What the report of a run shows.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// The text of `results.json`.
    pub results_json: &'a str,
    /// A list of `{"name","game","evidence"}`, for the faults in the results that have any.
    pub evidence_json: &'a str,
    /// What the run's folder holds: `stored_command`, `played` and `kept`.
    pub run_json: &'a str,
    /// The texts of [`Clip`]s, by game number.
    pub clips: &'a [(u64, String)],
}

impl Report<'_> {
    /// Writes the page. `first_game` is game 0's log, of which it reads only what fits, and nothing
    /// if that game is among the clips.
    pub fn write(&self, first_game: Option<impl Read>, out: impl Write) -> Result<(), Error> {
        write_page(&assets::REPORT, out, |out| {
            write_data("results", &mut *out, |out| write_text(self.results_json, out))?;
            write_data("evidence", &mut *out, |out| write_text(self.evidence_json, out))?;
            write_data("run", &mut *out, |out| write_text(self.run_json, out))?;
            for (game, clip) in self.clips {
                write_data(&format!("game-{game}"), &mut *out, |out| write_text(clip, out))?;
            }
            match first_game.filter(|_| self.clips.iter().all(|&(game, _)| game != 0)) {
                Some(mut log) => write_data("game-0", out, |out| write_start_of(&mut log, out)),
                None => Ok(()),
            }
        })
    }
}

/// Whether the first 1024 bytes of a file are those of a page, or of a site's game, that `wbw` wrote.
pub fn is_page(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&start[..start.len().min(1024)]);
    start.starts_with(site::GAME_SCRIPT_START)
        || assets::SIGNATURES.iter().any(|parts| parts.iter().all(|part| start.contains(part)))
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

fn write_start_of(log: &mut dyn Read, out: &mut dyn Write) -> Result<(), Error> {
    let mut packer = Packer::new(out, FIRST_GAME_BYTES);
    match crate::read(log, &mut packer) {
        Err(Error::Write(_)) if packer.is_full() => Ok(()),
        outcome => outcome.map(drop),
    }
}

/// Writes JSON, or a packed game, that the page's scripts find by `name`.
fn write_data<W: Write, T>(
    name: &str,
    out: W,
    data: impl FnOnce(&mut ScriptBlocks<W>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut blocks = ScriptBlocks::new(name, out).map_err(Error::Write)?;
    let outcome = data(&mut blocks)?;
    blocks.close().map_err(Error::Write)?;
    Ok(outcome)
}

fn write_text(text: &str, mut out: impl Write) -> Result<(), Error> {
    out.write_all(text.as_bytes()).map_err(Error::Write)
}

#[cfg(test)]
mod tests;
