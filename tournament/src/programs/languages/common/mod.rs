//! What the languages share.

mod change_warning;
mod contents;
mod folder_kinds;
mod hashed_file;
pub mod jvm;
mod language;
mod prepared;

pub use change_warning::ChangeWarning;
pub use contents::Contents;
pub use folder_kinds::{MANIFEST, has_manifest, is_output};
pub use hashed_file::HashedFile;
pub use language::{EntryPath, Language, Role};
pub use prepared::Prepared;
