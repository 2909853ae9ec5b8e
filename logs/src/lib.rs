//! Game logs: the 2015 controller's `log.out`, the JSON log, and the pages that replay them.
//!
//! Everything streams. A [`Recorder`] feeds a live game to a [`Sink`], [`read`] feeds it a stored
//! log of either format, and the two writers are sinks.
//!
//! ```
//! let text = "players.Solo:10,0:0;!0,0,30\n";
//! let mut json = Vec::new();
//! let summary = wbw_logs::read(text.as_bytes(), &mut wbw_logs::JsonWriter::new(&mut json))?;
//! assert_eq!(summary.frames, 1);
//! # Ok::<(), wbw_logs::Error>(())
//! ```

mod buffer;
mod error;
mod input;
mod json_reader;
mod json_writer;
mod model;
pub mod page;
mod recorder;
mod situation;
mod text_line;
mod text_number;
mod text_reader;
mod text_writer;

pub use error::Error;
pub use input::{MAX_LOG_BYTES, read, read_text};
pub use json_writer::JsonWriter;
pub use model::{
    Format, Frame, Header, LoggedAction, LoggedFault, LoggedMark, LoggedPlayer, LoggedSplash,
    MarkJson, Sink, Summary, WithNotices,
};
pub use recorder::Recorder;
pub use situation::{FrameError, situation, situation_of};
pub use text_writer::TextWriter;
