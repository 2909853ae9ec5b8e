//! How a process ended.

use serde::{Deserialize, Serialize};

/// The status of a shell that cannot find a program, and of a program that lacks a library.
pub const NOT_FOUND: i32 = 127;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ending {
    /// A signal counts as 128 and its number, as shells and the sandbox pass it on.
    Exited(i32),
    Killed,
    /// It passed this cap of the sandbox.
    OverCap(String),
    /// This machine ran out of something, for which no bot is to blame.
    HostLimit(String),
}

/// An exit status in words that follow "the program ended".
pub fn describe_status(status: i32) -> String {
    // These numbers are the same on every Unix, but for SIGBUS.
    let bus = if cfg!(target_os = "linux") { 7 } else { 10 };
    let signal = match status.saturating_sub(128) {
        _ if !cfg!(unix) => None,
        1 => Some("SIGHUP"),
        2 => Some("SIGINT"),
        3 => Some("SIGQUIT"),
        4 => Some("SIGILL, an illegal instruction"),
        5 => Some("SIGTRAP, a trap"),
        6 => Some("SIGABRT, an abort"),
        8 => Some("SIGFPE, an arithmetic error such as a division by zero"),
        9 => Some("SIGKILL"),
        11 => Some("SIGSEGV, a bad memory access or a stack overflow"),
        13 => Some("SIGPIPE, a write to a closed pipe"),
        14 => Some("SIGALRM, an alarm"),
        15 => Some("SIGTERM"),
        24 => Some("SIGXCPU, a limit on processor time"),
        25 => Some("SIGXFSZ, a limit on the size of files"),
        number => (number == bus).then_some("SIGBUS, a bad memory access"),
    };
    match signal {
        Some(signal) => format!("with status {status}, which means the signal {signal}"),
        None => format!("with status {status}"),
    }
}
