//! Running a compiler, and the kits that this executable carries.

pub mod compiler;
pub mod files;
pub mod kits;
