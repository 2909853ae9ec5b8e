//! The JVM, which a Java entry, a `bot.toml` or a command may start.

use std::path::Path;

use crate::model::Limits;
use crate::programs::process::job::Word;

/// Standard output is the protocol's, so all that the JVM has to say goes to standard error.
const QUIET: [&str; 5] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xlog:all=warning:stderr",
    "-XX:-UsePerfData",
];

/// The flags that go before all others, if a program is the JVM.
pub fn flags_for(program: &Path, limits: Limits) -> Vec<Word> {
    if program.file_stem().is_none_or(|name| name != "java") {
        return Vec::new();
    }
    // Left to itself, it would size its heap by the machine and outgrow the cap.
    let heap = limits.sandbox_mib.map(|cap| Word::text(format!("-Xmx{}m", cap / 2)));
    QUIET.map(Word::text).into_iter().chain(heap).collect()
}
