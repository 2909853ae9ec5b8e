//! Tells a script that is a bot from a helper or a trainer, without running it.

use std::path::Path;

use super::language::Role;
use crate::disk;

const WAYS_TO_READ_INPUT: [&str; 6] = ["stdin", "input(", "readline", "(0)", "(0,", "read "];

/// Whether it hands a bot to a kit, or reads its input and has the stats that a hello needs.
pub fn is_bot(code: &str) -> bool {
    let has = |word: &&str| code.contains(word);
    calls_serve(code)
        || (["strength", "luck"].iter().all(has) && WAYS_TO_READ_INPUT.iter().any(has))
}

/// A comment or a definition is no call.
pub fn calls_serve(code: &str) -> bool {
    let is_call = |before: &str| {
        !before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
            && !["def ", "function "].iter().any(|it| before.ends_with(it))
            && !["#", "//"].iter().any(|it| before.trim_start().starts_with(it))
    };
    let mut lines = code.split(['\n', '\r']);
    lines.any(|line| line.match_indices("serve(").any(|(at, _)| is_call(&line[..at])))
}

pub fn role_of(script: &Path) -> Role {
    if disk::read_text(script).is_ok_and(|code| is_bot(&code)) {
        Role::Bot(None)
    } else {
        Role::Script
    }
}
