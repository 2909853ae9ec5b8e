//! What in a folder or an archive is an entry, and why the rest is not.

mod found;
mod left_out;
mod markdown;
mod own_folder;
mod search;
mod source;
mod zip;

pub use found::Found;
pub use source::{Source, SourceKind};
