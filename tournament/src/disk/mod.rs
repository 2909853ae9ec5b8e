//! Reading files, and writing them so that they appear whole or not at all.

pub mod cache;
pub mod document;
mod draft;
pub mod hash;
pub mod intent;
mod whole;

pub use draft::{DRAFT_PREFIX, Draft};
pub use whole::{
    copy, create_folder, extension, file_name, leads_out, list, names_in, open, read_bytes,
    read_text, remove, remove_drafts, sync, write, write_all,
};
