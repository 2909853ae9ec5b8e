//! What in a folder is an entry, and why the rest is not.

mod folder;
mod left_out;
mod source;

pub use folder::Found;
pub use source::{Source, SourceKind};
