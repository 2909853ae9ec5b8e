use include_dir::{Dir, include_dir};

/// The files of this crate's `src`. An installed `wbw` builds `.rs` entries against them.
pub static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");
