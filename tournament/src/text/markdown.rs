//! Text in a Markdown document.

use super::plain::harmless;

/// Markup that a backslash makes text anywhere, and that a code span in a table might not.
const MARKUP: &str = "\\`*[]<>|$";
/// Markup that can be part of an address.
const ADDRESS_MARKUP: &str = "_~&";

/// Text that Markdown shows as it is, on one line.
pub fn markdown_text(text: &str) -> String {
    let text = harmless(text).replace(['\n', '\t'], " ");
    let is_gap = |c: char| c == ' ' || MARKUP.contains(c);
    let mut markdown = String::new();
    for piece in text.split_inclusive(is_gap) {
        let (word, gap) = piece.split_at(piece.find(is_gap).unwrap_or(piece.len()));
        markdown += &if is_linked(word) { format!("`{word}`") } else { escaped(word) };
        markdown += &escaped(gap);
    }
    markdown
}

/// A link to an address that has no white space and none of `<>\|`.
pub fn markdown_link(text: &str, address: &str) -> String {
    // In angle brackets, an address may have round brackets that do not pair up.
    format!("[{}](<{}>)", markdown_text(text), address.replace('&', "&amp;"))
}

/// Forums turn these into links, mentions and emoji after they have removed any backslashes. Only a
/// code span stops that.
fn is_linked(word: &str) -> bool {
    let is_emoji = word.starts_with(':') && word.matches(':').count() > 1;
    is_emoji || word.contains(['@', '#']) || word.contains("://") || word.contains("www.")
}

fn escaped(text: &str) -> String {
    let escape = |c: char| {
        let is_markup = MARKUP.contains(c) || ADDRESS_MARKUP.contains(c);
        is_markup.then_some('\\').into_iter().chain([c])
    };
    text.chars().flat_map(escape).collect()
}

#[test]
fn markup_and_control_characters_stay_text() {
    assert_eq!(markdown_text("a\u{2066}\n~~b~~|"), "a\u{fffd} \\~\\~b\\~\\~\\|");
}

#[test]
fn mentions_and_addresses_become_no_links() {
    assert_eq!(
        markdown_text("@all <a_b@c.org>|https://c.org/~a www.c.org #7 :x:"),
        "`@all` \\<`a_b@c.org`\\>\\|`https://c.org/~a` `www.c.org` `#7` `:x:`"
    );
}
