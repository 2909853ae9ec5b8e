//! Paths in text that other people, or other systems, will read.

use std::path::{MAIN_SEPARATOR, Path};

/// A path in the form that every system reads.
pub fn with_slashes(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The text with each absolute path cut to its last part, as in `…/bot.py`.
pub fn without_folders(text: &str) -> String {
    let text = text.replace("file://", "");
    let mut shown = String::new();
    let mut rest = &text[..];
    while let Some(next) = rest.chars().next() {
        let starts_word =
            !shown.ends_with(|c: char| c.is_alphanumeric() || "…)]}._-/\\".contains(c));
        let folders = if starts_word { folders_at_start(rest, &shown) } else { None };
        shown.push(if folders.is_some() { '…' } else { next });
        rest = &rest[folders.unwrap_or(next.len_utf8())..];
    }
    shown
}

/// The length of the folders of an absolute path, if `text` begins with one.
fn folders_at_start(text: &str, before: &str) -> Option<usize> {
    let has_drive = text.get(1..3).is_some_and(|it| [":\\", ":/"].contains(&it));
    let is_absolute = has_drive || text.starts_with('/') || text.starts_with("\\\\");
    let end = match before.chars().last() {
        Some(quote @ ('"' | '\'' | '`')) => quote,
        Some('(') => ')',
        _ => '\n',
    };
    let path = text.split([end, '\n']).next().filter(|_| is_absolute)?;
    // A folder's name may have spaces in it, but neither begins nor ends with one.
    let path =
        [" /", "/ ", ": "].iter().fold(path, |path, gap| path.split(gap).next().unwrap_or(path));
    path.rfind(['/', '\\']).filter(|&end| path[..end].contains(char::is_alphanumeric))
}

#[test]
fn the_folders_of_absolute_paths_go_and_all_else_stays() {
    for (said, shown) in [
        ("File \"/home/a b/lg/bot.py\", line 3, in a/b", "File \"…/bot.py\", line 3, in a/b"),
        ("at f (file:///opt/my bots/x.js:1:2)\nat /a b/y.js:3", "at f (…/x.js:1:2)\nat …/y.js:3"),
        (r#"File "C:\Users\Zoé\bot.py""#, r#"File "…\bot.py""#),
        ("cp /a/b /c/d: no '/e/f.txt' in g/h", "cp …/b …/d: no '…/f.txt' in g/h"),
    ] {
        assert_eq!(without_folders(said), shown);
    }
    let plain = "a / b // c (A+1)/2/x src/bots/a.rs:3 ../b/c.py java.base/java.util.X 1/2/3";
    assert_eq!(without_folders(plain), plain);
}
