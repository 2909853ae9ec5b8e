//! Reading a log that the user named into a file of another kind.

use std::io::{self, Read, Write};
use std::path::Path;

use wbw_logs::{MAX_LOG_BYTES, Summary};

use crate::cli::output::{Output, is_standard_stream};
use crate::cli::terminal;
use crate::disk;
use crate::model::{Error, Result, usage};
use crate::text::counted;

pub fn open_log(path: &Path) -> Result<Box<dyn Read>> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin()));
    }
    let file = disk::open(path)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_LOG_BYTES) {
        return Err(Error::log(wbw_logs::Error::TOO_MANY_BYTES, path, path));
    }
    Ok(Box::new(file))
}

/// Fills the output from the log at `input`, and tells the user how that went.
pub fn write_from_log(
    input: &Path,
    output: &Output<'_>,
    fill: impl FnOnce(Box<dyn Write>) -> Result<Summary, wbw_logs::Error>,
) -> Result {
    let real = input.canonicalize().ok();
    if real.is_some() && real == output.path().canonicalize().ok() {
        return Err(usage!(
            "{} is the log itself, which would be lost: name another file to write",
            input.display()
        ));
    }
    // What is wrong with the log matters more than a file that happens to have the default name.
    output.named.map_or(Ok(()), |_| output.check())?;
    let path = output.path();
    let draft = output.draft()?;
    let summary = fill(draft.writer()).map_err(|error| Error::log(error, input, path))?;
    output.check().and_then(|()| draft.commit())?;
    if let Some(warning) = summary.warning {
        terminal::warn(&format!("{}: {warning}", input.display()));
    }
    if !is_standard_stream(path) {
        let steps = counted((summary.frames - 1).into(), "step");
        terminal::note(&format!("Wrote {} with {steps}.", path.display()));
    }
    Ok(())
}
