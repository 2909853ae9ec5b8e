//! Bots that are programs, in any language: finding, building, starting and talking to them.

// Each part uses only those before it. `tests/layers.rs` holds them to that.
pub mod protocol;

pub mod process;

pub mod diagnosis;

pub mod build;

pub mod languages;

pub mod discovery;

pub mod launch;

pub mod session;
