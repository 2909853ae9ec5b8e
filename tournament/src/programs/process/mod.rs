//! Starting, confining, timing and ending a process. Nothing here knows of bots or languages.

pub mod affinity;
pub mod child;
pub mod connection;
pub mod ending;
pub mod host_limits;
pub mod installed;
pub mod interface;
pub mod job;
pub mod meter;
mod pipe;
pub mod proc_files;
pub mod runtimes;
pub mod sandbox;
pub mod script;
#[cfg(target_os = "linux")]
mod shared_memory;
#[cfg(unix)]
pub mod supervisor;
pub mod system_process;
pub mod timer;
