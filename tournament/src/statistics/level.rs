//! How sure every interval and test is.

/// The chance of any false claim in one answer.
pub const ALPHA: f64 = 0.05;
