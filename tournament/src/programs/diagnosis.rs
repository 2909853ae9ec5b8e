//! Finds the error in what a compiler or an interpreter printed.

use wbw_engine::FaultCause;

use crate::model::Diagnosis;

const MAX_MESSAGE_CHARS: usize = 300;

/// The first error of a build that failed.
pub fn of_build(output: &str) -> Diagnosis {
    let lines: Vec<&str> = output.lines().collect();
    let compiled = (0..lines.len()).find_map(|start| compiler_error(&lines[start..]));
    compiled.or_else(|| exception(&lines)).unwrap_or_else(|| diagnosis("build error", "", None))
}

/// The exception behind a fault, or else the fault itself. `cause` is a [`FaultCause::key`].
pub fn of_fault(cause: &str, message: &str, evidence: &str) -> Diagnosis {
    // What a slow bot printed earlier is not why it faulted.
    if cause != FaultCause::Crash.key() && cause != FaultCause::Panic.key() {
        return diagnosis(cause, message, None);
    }
    let lines: Vec<&str> = evidence.lines().collect();
    exception(&lines).unwrap_or_else(|| diagnosis(cause, message, first_own_frame(&lines)))
}

/// The line of the bot's own code that raised the exception in `evidence`, as `line 12`.
pub fn place_of_exception(evidence: &str) -> Option<String> {
    let line = exception(&evidence.lines().collect::<Vec<_>>())?.line?;
    Some(format!("line {line}"))
}

fn diagnosis(kind: &str, message: &str, line: Option<u32>) -> Diagnosis {
    let message = message.lines().next().unwrap_or_default().trim();
    let message = message.chars().take(MAX_MESSAGE_CHARS).collect();
    Diagnosis { kind: kind.into(), message, line }
}

/// The error that begins on the first of these lines, in the form of rustc or of javac and gcc.
fn compiler_error(lines: &[&str]) -> Option<Diagnosis> {
    let (start, message) = lines[0].split_once(": ")?;
    if start == "error" || start.starts_with("error[") {
        let place = lines.get(1).and_then(|next| next.trim_start().strip_prefix("--> "));
        return Some(diagnosis("compile error", message, place.and_then(line_of_place)));
    }
    let message = message.trim_start_matches("fatal ").strip_prefix("error: ")?;
    Some(diagnosis("compile error", message, Some(line_of_place(start)?)))
}

/// The line of `file:line` or `file:line:column`.
fn line_of_place(place: &str) -> Option<u32> {
    place.rsplit(':').take(2).map_while(|number| number.parse().ok()).last()
}

fn exception(lines: &[&str]) -> Option<Diagnosis> {
    python_exception(lines).or_else(|| stack_trace(lines))
}

/// Python lists the frames, innermost last, and then the exception.
fn python_exception(lines: &[&str]) -> Option<Diagnosis> {
    let last = lines.iter().rposition(|line| python_frame(line).is_some())?;
    let (kind, message) = heading(lines[last..].iter().find(|line| !line.starts_with(' '))?)?;
    let mut frames = lines.iter().rev().filter_map(|line| python_frame(line));
    let own = frames.find(|(file, _)| !file.starts_with('<') && !is_library(file));
    Some(diagnosis(kind, message, own.map(|(_, line)| line)))
}

fn python_frame(line: &str) -> Option<(&str, u32)> {
    let (file, rest) = line.strip_prefix("  File \"")?.rsplit_once("\", line ")?;
    Some((file, rest.split(',').next()?.parse().ok()?))
}

/// Java and Node give the exception, and then the frames, innermost first.
fn stack_trace(lines: &[&str]) -> Option<Diagnosis> {
    let first_frame = lines.iter().position(|line| frame(line).is_some())?;
    let (start, (kind, message)) = (0..first_frame).rev().find_map(|index| {
        let line = lines[index].trim_start_matches("Exception in thread \"main\" ");
        let is_error = |kind: &str| kind.contains("Error") || kind.contains("Exception");
        heading(line).filter(|(kind, _)| is_error(kind)).map(|found| (index, found))
    })?;
    // For bad syntax, Node has the place only above the line that it quotes.
    let above = || lines[start.checked_sub(4)?].rsplit_once(':').filter(|it| !is_library(it.0));
    let line = first_own_frame(&lines[start..]).or_else(|| above()?.1.parse().ok());
    Some(diagnosis(kind, message, line))
}

/// The parts of `Kind: message`, `package.Kind` or `Kind [CODE]: message`.
fn heading(line: &str) -> Option<(&str, &str)> {
    let (kind, message) = line.split_once(": ").unwrap_or((line, ""));
    let kind = kind.split(" [").next()?;
    let is_name = kind.chars().all(|c| c.is_alphanumeric() || "_.$".contains(c));
    let kind = kind.rsplit(['.', '$']).next()?;
    (is_name && !kind.is_empty()).then_some((kind, message))
}

fn frame(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("at ")
}

fn first_own_frame(lines: &[&str]) -> Option<u32> {
    let own = lines.iter().filter_map(|line| frame(line)).filter(|frame| !is_library(frame));
    own.filter_map(|frame| line_of_place(frame.trim_end_matches(')'))).next()
}

/// Whether a frame or a file is a kit's or the language's own.
fn is_library(place: &str) -> bool {
    let place = place.replace('\\', "/");
    let folder = place.rsplit_once('/').map_or("", |(folder, _)| folder);
    ["java.", "jdk.", "sun.", "balloon.", "wbw.kit."].iter().any(|it| place.starts_with(it))
        || ["node:", "/lib/python", "/Lib/", "/rustc/"].iter().any(|it| place.contains(it))
        || ["/wbw", "/wbw/arrays"].iter().any(|it| folder.ends_with(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_gives_its_first_error() {
        for (output, expected) in [
            (
                "warning: unused\n --> a.rs:1:1\n\nerror[E0425]: no value `x`\n  --> b/a.rs:12:9\n",
                "compile error: no value `x` (line 12)",
            ),
            (
                "e/A.java:2: error: cannot find symbol\n int a = b;\ne/A.java:5: error: more",
                "compile error: cannot find symbol (line 2)",
            ),
            ("m.c: In function:\nm.c:7:9: fatal error: no x.h", "compile error: no x.h (line 7)"),
            ("a line of source", "build error"),
        ] {
            assert_eq!(of_build(output).to_string(), expected);
        }
    }

    #[test]
    fn a_crash_gives_its_exception_and_the_bots_own_line() {
        for (evidence, expected) in [
            (
                "Traceback (most recent call last):\n  File \"<string>\", line 31, in <module>\n  \
                 File \"/bot/a.py\", line 2\n    if x = 3: pass\n       ^\nSyntaxError: invalid syntax",
                "SyntaxError: invalid syntax (line 2)",
            ),
            (
                "  File \"/bot/a.py\", line 8, in act\n    view.chase()\n  \
                 File \"/k/wbw/_view.py\", line 90, in chase\n    assert gap\nAssertionError",
                "AssertionError (line 8)",
            ),
            (
                "/bot/a.js:2\nlet b = = 2;\n        ^\n\nSyntaxError: Unexpected token '='\n    \
                 at wrapSafe (node:internal/modules/cjs/loader:1464:18)",
                "SyntaxError: Unexpected token '=' (line 2)",
            ),
            (
                "TypeError [ERR_X]: no\n    at f (/k/wbw/view.js:9:1)\n    at A.act (/bot/a.js:3:1)",
                "TypeError: no (line 3)",
            ),
            (
                "java.lang.NumberFormatException: For \"x\"\n    \
                 at java.base/java.lang.Integer.parseInt(Integer.java:668)\n    at A.<init>(A.java:4)",
                "NumberFormatException: For \"x\" (line 4)",
            ),
            ("at entries/a.rs:21:13", "crash: it ended (line 21)"),
            ("Error: only printed", "crash: it ended"),
        ] {
            assert_eq!(of_fault("crash", "it ended", evidence).to_string(), expected);
        }
        assert_eq!(of_fault("timeout", "late", "at a.rs:1:1").to_string(), "timeout: late");
    }
}
