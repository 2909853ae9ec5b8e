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
const FOR_THE_BRIDGE: [&str; 7] = [
    // Games already run side by side.
    "-XX:+UseSerialGC",
    // `wbw.kit.Heap` enlarges it for a bot that needs more.
    "-XX:NewSize=4m",
    // The JVM says so where it fits that size into a small heap.
    "-Xlog:gc+ergo=off:stderr",
    // A fault's message must not depend on the JIT.
    "-XX:-OmitStackTraceInFastThrow",
    // Code that only starts games, or is loaded anew for each, is not worth compiling.
    "-XX:Tier3InvocationThreshold=1500",
    "-XX:Tier3MinInvocationThreshold=1100",
    "-Djava.awt.headless=true",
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

/// The flags that follow those where the JVM runs our bridge.
pub fn flags_for_the_bridge(limits: Limits) -> Vec<Word> {
    // The old generation gets two thirds of the heap at most, and any more would go to the young.
    let start = limits.sandbox_mib.map(|cap| Word::text(format!("-Xms{}m", (cap / 3).min(384))));
    FOR_THE_BRIDGE.map(Word::text).into_iter().chain(start).collect()
}

#[test]
#[ignore = "needs Java"]
fn the_jvm_knows_each_flag() {
    let flags = QUIET.into_iter().chain(FOR_THE_BRIDGE).filter(|it| it.starts_with("-XX:"));
    let flags = flags.filter(|it| !it.contains("IgnoreUnrecognized"));
    let started = std::process::Command::new("java").args(flags).arg("-version").output().unwrap();
    assert!(started.status.success(), "{}", String::from_utf8_lossy(&started.stderr));
}
