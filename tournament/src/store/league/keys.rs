//! An entrant's key, which it gets from its first file or folder and then keeps.

use std::collections::BTreeSet;

use crate::model::names::with_suffixes;

/// The file or folder directly in `entries/` that a path such as `entries/team/bot.py` is in.
pub fn item_of(path: &str) -> &str {
    path.split(std::path::is_separator).nth(1).unwrap_or(path)
}

/// An item's name without the ending of a bot or an archive.
pub fn stem_of(item: &str) -> &str {
    const ENDINGS: [&str; 8] = ["py", "js", "mjs", "cjs", "java", "rs", "md", "zip"];
    match item.rsplit_once('.') {
        Some((stem, ending)) if !stem.is_empty() && ENDINGS.contains(&&*ending.to_lowercase()) => {
            stem
        }
        _ => item,
    }
}

/// The item's stem, or its whole name if that is taken.
pub fn claim_key(item: &str, taken: &mut BTreeSet<String>) -> String {
    let mut keys = [stem_of(item).to_owned()].into_iter().chain(with_suffixes(item));
    keys.find(|key| taken.insert(key.clone())).expect("they never run out")
}
