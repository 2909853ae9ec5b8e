//! What the languages share.

mod change_warning;
mod contents;
mod folder_kinds;
mod hashed_file;
pub mod jvm;
mod language;
mod prepared;
pub mod script_text;

pub use change_warning::ChangeWarning;
pub use contents::Contents;
pub use folder_kinds::{MANIFEST, has_manifest, is_manifest, is_output, manifest_in};
pub use hashed_file::HashedFile;
pub use language::{EntryPath, Language, Origin, Role};
pub use prepared::{AfterPlay, Prepared};
