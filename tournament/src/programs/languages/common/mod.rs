//! What the languages share.

mod contents;
mod folder_kinds;
mod hashed_file;
pub mod jvm;
mod language;
mod prepared;
pub mod script_text;

pub use contents::{Contents, MAX_FILES, MAX_PATH_BYTES};
pub use folder_kinds::{
    ENVIRONMENT_MARKS, MANIFEST, TOOL_MARKS, has_manifest, has_mark, is_manifest, is_output,
    manifest_in,
};
pub use hashed_file::{HashedFile, is_code};
pub use language::{EntryPath, Language, Origin, OwnFolder, Role};
pub use prepared::Prepared;
