//! Finds the error in what a compiler or an interpreter printed.

use wbw_engine::FaultCause;

use crate::model::{Diagnosis, FaultNote};

const MAX_MESSAGE_CHARS: usize = 300;

/// A file's name, and a line of it.
type Place<'a> = (&'a str, u32);

/// An error as it was printed.
struct Printed<'a> {
    kind: &'a str,
    code: Option<&'a str>,
    message: &'a str,
    place: Option<Place<'a>>,
}

/// The first error of a build that failed. `main_file` is the name of the bot's own, if it is known.
pub fn of_build(output: &str, main_file: Option<&str>) -> Diagnosis {
    let lines: Vec<&str> = output.lines().collect();
    let compiled = (0..lines.len()).find_map(|start| compiler_error(&lines[start..]));
    let found = compiled.or_else(|| exception(&lines));
    found.unwrap_or(Printed::new("build error", "", None)).diagnosis(main_file)
}

/// The exception behind a fault, or else the fault itself.
pub fn of_fault(fault: &FaultNote, place: Option<&str>, main_file: Option<&str>) -> Diagnosis {
    let FaultNote { cause, message, evidence, .. } = fault;
    // What a slow bot printed earlier is not why it faulted.
    if cause != FaultCause::Crash.key() && cause != FaultCause::Panic.key() {
        return Printed::new(cause, message, None).diagnosis(main_file);
    }
    let lines: Vec<&str> = evidence.lines().collect();
    let mut found = exception(&lines).unwrap_or_else(|| {
        // A kit's message begins with the exception's type.
        let named = heading(message).filter(|(kind, _)| is_exception(kind));
        let (kind, message) = named.unwrap_or((cause, message));
        Printed::new(kind, message, first_own_frame(&lines))
    });
    found.place = place.and_then(file_and_line).or(found.place);
    found.diagnosis(main_file)
}

/// The line of the bot's own code that raised the exception in `evidence`, as `line 12`.
pub fn place_of_exception(evidence: &str) -> Option<String> {
    let (_, line) = exception(&evidence.lines().collect::<Vec<_>>())?.place?;
    Some(format!("line {line}"))
}

/// What a program printed, without the frames of Node's own code, which would bury its error.
pub fn without_internal_frames(printed: &str) -> String {
    let is_internal = |line: &&str| frame(line).is_some_and(|it| it.contains("node:"));
    printed.lines().filter(|line| !is_internal(line)).collect::<Vec<_>>().join("\n")
}

impl<'a> Printed<'a> {
    fn new(kind: &'a str, message: &'a str, place: Option<Place<'a>>) -> Self {
        Self { kind, code: None, message, place }
    }

    fn diagnosis(self, main_file: Option<&str>) -> Diagnosis {
        let message = self.message.lines().next().unwrap_or_default().trim();
        Diagnosis {
            kind: self.kind.into(),
            message: message.chars().take(MAX_MESSAGE_CHARS).collect(),
            line: self.place.map(|(_, line)| line),
            is_in_helper: self.place.zip(main_file).is_some_and(|((file, _), main)| file != main),
            code: self.code.map(Into::into),
        }
    }
}

/// The error that begins on the first of these lines, in the form of rustc or of javac and gcc.
fn compiler_error<'a>(lines: &[&'a str]) -> Option<Printed<'a>> {
    let (start, message) = lines[0].split_once(": ")?;
    let code = start.strip_prefix("error[").and_then(|it| it.strip_suffix(']'));
    if start == "error" || code.is_some() {
        let place = lines.get(1).and_then(|next| next.trim_start().strip_prefix("--> "));
        let place = place.and_then(file_and_line);
        return Some(Printed { code, ..Printed::new("compile error", message, place) });
    }
    let message = message.trim_start_matches("fatal ").strip_prefix("error: ")?;
    Some(Printed::new("compile error", message, Some(file_and_line(start)?)))
}

/// The parts of `path:line` or `path:line:column`.
pub fn file_and_line(place: &str) -> Option<Place<'_>> {
    let split = |text| {
        let (rest, number) = str::rsplit_once(text, ':')?;
        Some((rest, number.parse::<u32>().ok()?))
    };
    let last = split(place)?;
    let (path, line) = split(last.0).unwrap_or(last);
    Some((name_of(path), line))
}

fn name_of(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn exception<'a>(lines: &[&'a str]) -> Option<Printed<'a>> {
    python_exception(lines).or_else(|| stack_trace(lines))
}

/// Python lists the frames, innermost last, and then the exception.
fn python_exception<'a>(lines: &[&'a str]) -> Option<Printed<'a>> {
    let last = lines.iter().rposition(|line| python_frame(line).is_some())?;
    let (kind, message) = heading(lines[last..].iter().find(|line| !line.starts_with(' '))?)?;
    let mut frames = lines.iter().rev().filter_map(|line| python_frame(line));
    let own = frames.find(|(path, _)| !path.starts_with('<') && !is_library(path));
    Some(Printed::new(kind, message, own.map(|(path, line)| (name_of(path), line))))
}

fn python_frame(line: &str) -> Option<(&str, u32)> {
    let (path, rest) = line.strip_prefix("  File \"")?.rsplit_once("\", line ")?;
    Some((path, rest.split(',').next()?.parse().ok()?))
}

/// Java and Node give the exception, and then the frames, innermost first.
fn stack_trace<'a>(lines: &[&'a str]) -> Option<Printed<'a>> {
    let first_frame = lines.iter().position(|line| frame(line).is_some())?;
    let (start, (kind, message)) = (0..first_frame).rev().find_map(|index| {
        let line = lines[index].trim_start_matches("Exception in thread \"main\" ");
        heading(line).filter(|(kind, _)| is_exception(kind)).map(|found| (index, found))
    })?;
    // For bad syntax, Node has the place only above the line that it quotes.
    let above = || Some(lines[start.checked_sub(4)?]).filter(|it| !is_library(it));
    let place = first_own_frame(&lines[start..]).or_else(|| file_and_line(above()?));
    Some(Printed::new(kind, message, place))
}

fn is_exception(kind: &str) -> bool {
    kind.contains("Error") || kind.contains("Exception")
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

fn first_own_frame<'a>(lines: &[&'a str]) -> Option<Place<'a>> {
    let mut own = lines.iter().filter_map(|line| frame(line)).filter(|frame| !is_library(frame));
    own.find_map(|frame| {
        // Java and Node put the place in brackets, after the function.
        let in_brackets = frame.strip_suffix(')').and_then(|it| it.split_once('('));
        file_and_line(in_brackets.map_or(frame, |(_, place)| place))
    })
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
            assert_eq!(of_build(output, None).to_string(), expected);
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
            assert_eq!(found("crash", evidence, None), expected);
        }
        assert_eq!(found("timeout", "at a.rs:1:1", None), "timeout: it ended");
    }

    #[test]
    fn a_line_in_another_file_than_the_main_one_is_a_helpers() {
        for (evidence, main_file) in [
            ("  File \"/bot/a.py\", line 8, in act\nKeyError", "a.py"),
            ("TypeError\n    at A.act (/bot/a (1).js:8:1)", "a (1).js"),
            ("java.lang.Error\n    at p.A.move(A.java:8)", "A.java"),
            ("at entries/a.rs:8:13", "a.rs"),
        ] {
            assert!(found("crash", evidence, Some(main_file)).ends_with("(line 8)"), "{evidence}");
            assert!(found("crash", evidence, Some("b")).ends_with("(line 8 of a helper file)"));
        }
    }

    fn found(cause: &str, evidence: &str, main_file: Option<&str>) -> String {
        let [cause, message, evidence] = [cause, "it ended", evidence].map(Into::into);
        let fault = FaultNote { game: 0, step: 0, cause, message, evidence };
        of_fault(&fault, None, main_file).to_string()
    }
}
