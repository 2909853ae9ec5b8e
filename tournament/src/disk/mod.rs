//! Reading files, and writing them so that they appear whole or not at all.

pub mod cache;
mod draft;
pub mod hash;
pub mod intent;
mod names;
mod whole;

pub use draft::{DRAFT_PREFIX, Draft};
pub use names::{extension, file_name};
pub use whole::{
    copy, create_folder, leads_out, list, names_in, open, read_bytes, read_text, sync, write,
    write_all,
};
