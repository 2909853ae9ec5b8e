//! Players' names.

use std::collections::BTreeSet;

const MAX_NAME_CHARS: usize = 32;

/// A name that is plain text in a log, Markdown, CSV and a terminal: letters, digits, `_` and `-`,
/// beginning with a letter or a digit.
pub fn safe_name(chosen: &str) -> String {
    let words = chosen.split(|c: char| !(c.is_alphanumeric() || "_-".contains(c)));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let name: String = joined.trim_start_matches(['_', '-']).chars().take(MAX_NAME_CHARS).collect();
    if name.is_empty() { "Bot".into() } else { name }
}

/// Gives each repeat a suffix that is nobody's own name.
pub fn distinct(names: Vec<&str>) -> Vec<String> {
    let own: BTreeSet<&str> = names.iter().copied().collect();
    let mut taken = BTreeSet::new();
    let mut claim = |name: &str| {
        let suffixed = (2..).map(|n| format!("{name}_{n}")).filter(|it| !own.contains(it.as_str()));
        let mut candidates = [name.to_owned()].into_iter().chain(suffixed);
        candidates.find(|candidate| taken.insert(candidate.clone())).expect("they never run out")
    };
    names.iter().map(|name| claim(name)).collect()
}

/// ` Did you mean X?` for a near miss, and else nothing.
pub fn suggestion<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&given.to_lowercase(), &name.to_lowercase());
    let best = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let near = best.filter(|name| likeness(name) > 0.8);
    near.map_or(String::new(), |name| format!(" Did you mean {name}?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_plain_text() {
        let chosen = ["Zoé", "=cmd|' /C calc'!A0", "-1", "\x1b[31m<b>a;b:c,d</b>\n", "", "!!"];
        assert_eq!(
            chosen.map(safe_name),
            ["Zoé", "cmd_C_calc_A0", "1", "31m_b_a_b_c_d_b", "Bot", "Bot"]
        );
        assert_eq!(safe_name(&"é".repeat(99)).chars().count(), MAX_NAME_CHARS);
    }

    #[test]
    fn a_suffix_never_takes_anothers_name() {
        assert_eq!(distinct(vec!["A", "A", "A_2", "A"]), ["A", "A_3", "A_2", "A_4"]);
    }
}
