//! The kinds of entry. Each implements [`Language`], and uses only `common`, never another language.

pub mod common;
mod executable;
mod java;
mod javascript;
mod package;
mod python;
pub mod rust;

use self::common::Language;
pub use self::package::present_sha256;

/// A path belongs to the first language that recognises it.
pub const ALL: &[&dyn Language] = &[
    &package::Package,
    &rust::Rust,
    &java::Java,
    &python::Python,
    &javascript::JavaScript,
    &executable::Executable,
];
