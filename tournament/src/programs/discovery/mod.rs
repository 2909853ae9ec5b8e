//! What in a folder or an archive is an entry, and why the rest is not.

mod code_blocks;
mod found;
mod left_out;
mod markdown;
mod search;
mod source;
mod working_folder;
pub mod zip;

pub use found::Found;
pub use left_out::{is_clutter, or_as_command};
pub use source::{Source, SourceKind};
pub use working_folder::working_folder;
