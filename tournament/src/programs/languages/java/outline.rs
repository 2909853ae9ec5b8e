//! Just enough reading of Java to see what a file declares and what it names.

use std::collections::BTreeSet;

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    pub package: Vec<String>,
    /// The top-level types.
    pub types: Vec<Type>,
    /// Every identifier outside comments and strings, but for its own nested types.
    pub words: BTreeSet<String>,
    /// Each start of a dotted name that a dot follows, and so may be a package.
    pub qualifiers: BTreeSet<Vec<String>>,
    /// The text of each string, as it is written.
    pub strings: BTreeSet<String>,
}

#[derive(Debug, PartialEq)]
pub struct Type {
    pub name: String,
    pub is_public: bool,
    pub is_abstract: bool,
    /// The simple name of what it extends.
    pub parent: Option<String>,
}

const DECLARERS: [&str; 4] = ["class", "interface", "enum", "record"];
const MAX_DEPTH: usize = 16;

impl Outline {
    pub fn of(source: &str) -> Self {
        let mut outline = Self::default();
        let tokens = tokens(source, &mut outline.strings);
        let mut depth = 0;
        let mut statement = Vec::new();
        for &token in &tokens {
            match token {
                "{" | ";" if depth == 0 => outline.declare(&std::mem::take(&mut statement)),
                _ if depth == 0 => statement.push(token),
                _ => {}
            }
            depth += i32::from(token == "{") - i32::from(token == "}");
        }
        let own = tokens.windows(2).filter(|pair| DECLARERS.contains(&pair[0])).map(|pair| pair[1]);
        let own: BTreeSet<&str> = own.collect();
        let words = tokens.iter().filter(|it| it.starts_with(is_word_part) && !own.contains(*it));
        outline.words = words.map(|&word| word.into()).collect();
        let mut dotted = Vec::new();
        for pair in tokens.windows(2) {
            match *pair {
                [word, "."] if word.starts_with(is_word_part) && dotted.len() < MAX_DEPTH => {
                    dotted.push(word.to_owned());
                    outline.qualifiers.insert(dotted.clone());
                }
                [".", _] => {}
                _ => dotted.clear(),
            }
        }
        outline
    }

    fn declare(&mut self, statement: &[&str]) {
        if let ["package", path @ ..] = statement {
            let parts = path.iter().filter(|part| part.starts_with(is_word_part));
            self.package = parts.map(|&part| part.into()).collect();
        }
        // Type parameters and annotations have `extends` and `class` of their own.
        let mut nesting = 0;
        let plain = statement.iter().copied().filter(|token| {
            nesting +=
                i32::from(["<", "("].contains(token)) - i32::from([">", ")"].contains(token));
            nesting == 0
        });
        let plain: Vec<&str> = plain.collect();
        let Some(at) = plain
            .windows(2)
            .position(|it| DECLARERS.contains(&it[0]) && it[1].starts_with(is_word_part))
        else {
            return;
        };
        let clause = plain.split(|&token| token == "extends").nth(1).unwrap_or_default();
        let parent =
            clause.chunks(2).find(|pair| pair.get(1) != Some(&".")).map(|pair| pair[0].into());
        let is_abstract = plain[at] != "class" || plain[..at].contains(&"abstract");
        let is_public = plain[..at].contains(&"public");
        self.types.push(Type { name: plain[at + 1].into(), is_public, is_abstract, parent });
    }
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single marks, without comments and literals.
fn tokens<'a>(mut rest: &'a str, strings: &mut BTreeSet<String>) -> Vec<&'a str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().starts_with(close)
                && let Some(c) = inside.next()
            {
                if c == '\\' && !open.starts_with('/') {
                    inside.next();
                }
            }
            if *open == "\"" {
                strings.insert(rest[1..rest.len() - inside.as_str().len()].into());
            }
            rest = inside.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let word = rest.find(|c| !is_word_part(c)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(word.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
        rest = after;
    }
    tokens
}

#[test]
fn sees_through_comments_strings_and_generics() {
    let outline = Outline::of(
        r#"/* class Old extends Player { */ package my . players; import balloon.*;
        @Note(Other.class) public final class Mine<T extends Tool> extends balloon.Player implements X {
            char c = '"'; String s = "\" Hidden {"; // Secret }
            static class Inner extends Player { Maths m; }
        }
        abstract class Base {}"#,
    );
    assert_eq!(outline.package, ["my", "players"]);
    let parent = Some("Player".into());
    let mine = Type { name: "Mine".into(), is_public: true, is_abstract: false, parent };
    assert_eq!(
        outline.types,
        [mine, Type { name: "Base".into(), is_public: false, is_abstract: true, parent: None }]
    );
    let named =
        ["Maths", "Tool", "Old", "Hidden", "Secret", "Inner"].map(|it| outline.words.contains(it));
    assert_eq!(named, [true, true, false, false, false, false]);
}
