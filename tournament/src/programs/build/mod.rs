//! Running a compiler, and the kits that this executable carries.

pub mod compiler;
pub mod kits;
