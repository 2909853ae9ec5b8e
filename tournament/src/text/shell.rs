//! Words of a command for this system's shells: POSIX ones, or PowerShell and cmd.

use std::path::Path;

use super::paths::with_slashes;
use super::plain::steers;

/// A path in a form that no command takes for a flag.
pub fn path_word(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

pub fn quoted_path(path: &Path) -> String {
    quoted(&path_word(&with_slashes(path)))
}

/// The words of a line, with their quotes removed. Nothing, if a quote is never closed.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_windows_words(line) } else { shlex::split(line) }
}

/// There a backslash is part of a path, and an apostrophe is a quote only at the start of a word.
fn split_windows_words(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for c in line.chars() {
        if open_quote == Some(c) {
            open_quote = None;
        } else if open_quote.is_none() && (c == '"' || (c == '\'' && word.is_none())) {
            open_quote = Some(c);
            word.get_or_insert_default();
        } else if open_quote.is_none() && c.is_whitespace() {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(c);
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

/// One word, which a shell passes on as it is and a terminal shows as it is.
pub fn quoted(word: &str) -> String {
    if cfg!(windows) { quoted_for_windows(word) } else { quoted_for_posix(word) }
}

fn is_unseen(c: char) -> bool {
    c.is_control() || steers(c)
}

/// Both shells know double quotes. Where they differ within those, it is right for PowerShell, in
/// which the wrong form would run part of the word.
fn quoted_for_windows(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "._/\\:=+-".contains(c)) {
        return word.into();
    }
    let spell = |c: char| match c {
        '"' => "\"\"".into(),
        '$' | '`' | '“'..='„' => format!("`{c}"),
        _ if is_unseen(c) => format!("$([char]{})", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", word.chars().map(spell).collect::<String>())
}

fn quoted_for_posix(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(plain) if !word.contains(is_unseen) => plain.into_owned(),
        _ => {
            let spell = |byte: u8| match byte {
                b'.' | b'/' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
                    char::from(byte).to_string()
                }
                _ => format!("\\{byte:03o}"),
            };
            format!("\"$(printf '{}')\"", word.bytes().map(spell).collect::<String>())
        }
    }
}

#[cfg(unix)]
#[test]
fn a_shell_gives_back_each_quoted_word() {
    for word in ["{a,b}.py", "wow!.py", "it's $HOME `x`", "~", "a\nb\x1b[2J%s", "\u{202e}yp.é"] {
        let command = format!("printf %s {}", quoted(word));
        assert!(!command.contains(|c: char| c.is_control() || steers(c)), "{command:?}");
        let said = std::process::Command::new("sh").args(["-c", &command]).output().unwrap();
        assert_eq!(String::from_utf8(said.stdout).unwrap(), word);
    }
    assert_eq!([quoted("{a,b}"), quoted("a!b"), quoted("a/b.py")], ["'{a,b}'", "'a!b'", "a/b.py"]);
}

#[test]
fn on_windows_a_word_is_quoted_only_where_a_shell_would_change_it() {
    for (word, shown) in [
        (r"C:\w\wbw.exe", r"C:\w\wbw.exe"),
        ("Old=lg/rounds/001:gap=2", "Old=lg/rounds/001:gap=2"),
        ("Shepherd:speed=4,luck=3", r#""Shepherd:speed=4,luck=3""#),
        ("Ann O'Neil/a&b.py", r#""Ann O'Neil/a&b.py""#),
        ("$(calc)`”\n.py", r#""`$(calc)```”$([char]10).py""#),
    ] {
        assert_eq!(quoted_for_windows(word), shown);
    }
}

#[test]
fn on_windows_a_backslash_stays() {
    let line = r#" py  .\bot.py "C:\My Bots\" --in="a b" C:\O'Brien 'x y' "" "#;
    let words = ["py", r".\bot.py", r"C:\My Bots\", "--in=a b", r"C:\O'Brien", "x y", ""];
    assert_eq!(split_windows_words(line).unwrap(), words);
    assert_eq!(split_windows_words(r#"py "open"#), None);
}

#[cfg(unix)]
#[test]
fn commands_that_earlier_releases_stored_split_into_the_same_words() {
    let stored = r#"ruby 'it'\''s.rb' '' 'a=b #c' {x,y}! 'say "hi"' 'a\b' é"#;
    let words = ["ruby", "it's.rb", "", "a=b #c", "{x,y}!", "say \"hi\"", r"a\b", "é"];
    assert_eq!(split_words(stored).unwrap(), words);
}
