//! A running program, together with all that it starts.

#[cfg(unix)]
mod supervised;
#[cfg(not(unix))]
mod unsupervised;

#[cfg(unix)]
pub use supervised::Child;
#[cfg(not(unix))]
pub use unsupervised::Child;
