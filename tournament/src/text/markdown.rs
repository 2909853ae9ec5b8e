//! Text in a Markdown document.

use super::plain::harmless;

/// Text that Markdown shows as it is, on one line.
pub fn markdown_text(text: &str) -> String {
    let escape = |c: char| match c {
        '\n' | '\t' => " ".into(),
        _ if "\\`*_[]<>|&$".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    harmless(text).chars().map(escape).collect()
}

#[test]
fn markup_and_control_characters_stay_text() {
    assert_eq!(markdown_text("a\u{2066}\n# b|"), "a\u{fffd} # b\\|");
}
