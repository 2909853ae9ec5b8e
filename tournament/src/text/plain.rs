//! Small pieces of messages.

use std::collections::BTreeMap;

use serde::Serialize;

/// A count with its thousands marked.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count with its noun: `1 game`, `1,000 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Such as `12 crash, 1 timeout`, unless every count is 0.
pub fn by_cause(counts: &BTreeMap<&str, u64>, number: impl Fn(u64) -> String) -> Option<String> {
    let seen = counts.iter().filter(|(_, count)| **count > 0);
    let list = seen.map(|(cause, &count)| format!("{} {}", number(count), cause.replace('_', " ")));
    Some(list.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

/// Whether a character can steer a terminal, or reorder the text around it.
pub fn steers(c: char) -> bool {
    let is_direction = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    is_direction || (c.is_control() && !"\n\t".contains(c))
}

/// Text from a bot or a file, without the characters that steer.
pub fn harmless(text: &str) -> String {
    text.replace('\r', "").replace(steers, "\u{fffd}")
}

/// JSON for people to read too, so characters that steer are escaped.
pub fn json(document: &impl Serialize) -> String {
    let mut json = String::new();
    for c in serde_json::to_string_pretty(document).expect("every key is a string").chars() {
        if steers(c) { json += &format!("\\u{:04x}", u32::from(c)) } else { json.push(c) }
    }
    json + "\n"
}

pub fn indented(evidence: &str) -> String {
    evidence.lines().map(|line| format!("\n  | {line}")).collect()
}

#[test]
fn no_form_of_output_passes_on_what_steers() {
    let text = "a\u{202e}b\u{9b}c\x1b[2J";
    assert_eq!(harmless(text), "a\u{fffd}b\u{fffd}c\u{fffd}[2J");
    assert!(!json(&text).contains(steers));
    assert_eq!(serde_json::from_str::<String>(&json(&text)).unwrap(), text);
}
