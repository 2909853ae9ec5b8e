//! What the start of a file says about how it runs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::disk::{extension, file_name};
use crate::model::{Problem, Result, problem};

/// The endings of files that hold code for some interpreter.
pub const ENDINGS: &[&str] = &[
    "py", "js", "mjs", "cjs", "ts", "java", "jar", "dll", "sh", "rb", "pl", "lua", "php", "r",
    "jl", "wasm",
];
/// The programs that are often installed outside the system's folders.
const RUNTIMES: [&str; 8] = ["python", "python3", "node", "java", "javac", "cargo", "rustc", "go"];

fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    // Opening a named pipe would block.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(length).read_to_end(&mut start));
    }
    start
}

pub fn looks_like_a_program(path: &Path) -> bool {
    let start = start_of(path, 4);
    let marks: [&[u8]; 5] = [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let is_library = ["class", "so", "dll", "dylib", "o"].contains(&&*extension(path));
    !is_library && marks.iter().any(|mark| start.starts_with(mark))
}

/// The program on its `#!` line, and then the one that `env` is asked for. A carriage return stays.
pub fn interpreters(path: &Path) -> Vec<String> {
    let start = start_of(path, 256);
    let start = String::from_utf8_lossy(&start);
    let line = start.strip_prefix("#!").and_then(|it| it.split('\n').next()).unwrap_or_default();
    let words = line.split([' ', '\t']).filter(|it| !it.is_empty() && !it.starts_with('-'));
    let words: Vec<String> = words.filter(|it| !it.contains('=')).map(String::from).collect();
    let count = if words.first().is_some_and(|it| it.ends_with("/env")) { 2 } else { 1 };
    words.into_iter().take(count).collect()
}

/// The programs that running a file is likely to start.
pub fn tools(path: &Path) -> Vec<String> {
    let mut tools = interpreters(path);
    let is_shell = |name: &String| file_name(Path::new(name)).ends_with("sh");
    if tools.iter().any(is_shell) || extension(path) == "sh" || file_name(path) == "Makefile" {
        let text = start_of(path, 64 * 1024);
        let text = String::from_utf8_lossy(&text);
        tools.extend(words(&text).filter(|it| RUNTIMES.contains(it)).map(String::from));
    }
    tools
}

/// The words of a shell's line that may name a program or a file.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ";&|()<>`'\"=".contains(c);
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Refuses a script whose interpreter is missing, which the system would blame on the script.
pub fn check(path: &Path, folder: &Path) -> Result<(), Problem> {
    let file = file_name(path);
    let is_missing = |it: &String| which::which_in(it, std::env::var_os("PATH"), folder).is_err();
    let why = match interpreters(path).into_iter().find(is_missing) {
        _ if start_of(path, 5) == "\u{feff}#!".as_bytes() => {
            "has a byte-order mark before its #! line: save it as plain UTF-8"
        }
        Some(name) if name.ends_with('\r') => {
            "was saved for Windows: fix its #! line and line ends with `dos2unix`"
        }
        Some(name) => {
            return Err(problem!(
                MissingProgram,
                "cannot start: there is no program {name}: check the #! line and line ends of {file}"
            ));
        }
        None => return Ok(()),
    };
    Err(problem!(Start, "cannot start: {file} {why}"))
}
