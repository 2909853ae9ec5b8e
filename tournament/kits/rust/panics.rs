//! Where the bot panicked, as a place in its author's own files.

use std::cell::Cell;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Location {
    /// The file's name and the line.
    pub place: Option<String>,
    /// The whole path, as the user knows it.
    pub evidence: String,
}

thread_local! {
    static LATEST: Cell<Location> = Cell::default();
}

/// From now on a panic prints nothing, and a file under `staged` is said to be under `shown`.
pub fn remember_places(staged: &'static str, shown: PathBuf) {
    std::panic::set_hook(Box::new(move |panic| {
        let Some(location) = panic.location() else { return };
        let file = Path::new(location.file());
        let file = file.strip_prefix(staged).map_or(file.into(), |own| shown.join(own));
        let line = location.line();
        let place = file.file_name().map(|name| format!("{}:{line}", name.display()));
        let evidence = format!("at {}:{line}:{}", file.display(), location.column());
        let _ = LATEST.try_with(|latest| latest.set(Location { place, evidence }));
    }));
}

/// Where this thread's latest panic was, once.
pub fn take_location() -> Location {
    LATEST.take()
}
