//! Starting, confining, timing and ending a process. Nothing here knows of bots or languages.

pub mod child;
pub mod host_limits;
pub mod invocation;
pub mod job;
pub mod pipe;
pub mod sandbox;
pub mod script;
#[cfg(unix)]
pub mod supervisor;
