//! The rules of `docs/architecture.md`: what each layer may use, and what it must never do.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 11] = [
    "text",
    "model",
    "threads",
    "disk",
    "statistics",
    "programs",
    "entrants",
    "runner",
    "store",
    "contests",
    "cli",
];

const FOR_THE_COMMAND_LINE: &[&str] = &[
    "clap",
    "console",
    "ctrlc",
    "signal_hook",
    "indicatif",
    "print",
    "println",
    "eprint",
    "eprintln",
    "dbg",
    "set_hook",
    "process::exit",
    "io::stderr",
    "io::stdout",
];
const INPUT_AND_OUTPUT: &[&str] = &["fs", "File", "disk", "Command", "env"];

/// The keeper is a process of its own, and a draft may stand for standard output if asked to.
const EXCEPTIONS: [(&str, &str); 2] = [("supervisor", "io::stderr"), ("draft.rs", "io::stdout")];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn has_word(code: &str, word: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    code.match_indices(word).any(|(at, _)| {
        !code[..at].ends_with(is_part) && !code[at + word.len()..].starts_with(is_part)
    })
}

/// The words that a file of this layer may not have.
fn offences(layer: usize, source: &str) -> Vec<String> {
    let product =
        source.split("#[cfg(test)]\nmod").next().unwrap().split("#[test]").next().unwrap();
    let lines = product.lines().filter(|line| !line.trim_start().starts_with("//"));
    let lines: Vec<_> = lines.map(|line| line.split('"').step_by(2).collect::<String>()).collect();
    let code = lines.join("\n");
    let mut banned: Vec<String> = Vec::new();
    if LAYERS[layer] != "cli" {
        banned.extend(FOR_THE_COMMAND_LINE.iter().map(|word| word.to_string()));
    }
    if ["model", "statistics"].contains(&LAYERS[layer]) {
        banned.extend(INPUT_AND_OUTPUT.iter().map(|word| word.to_string()));
    }
    banned.extend(
        LAYERS[layer + 1..].iter().flat_map(|it| [format!("crate::{it}"), format!("super::{it}")]),
    );
    // A word that is only a variable or a method does no harm.
    let is_used = |word: &String| {
        let uses = [format!("{word}::"), format!("{word}!")];
        (word.contains("::") && has_word(&code, word))
            || uses.iter().any(|it| {
                code.match_indices(it).any(|(at, _)| !code[..at].ends_with(char::is_alphanumeric))
            })
    };
    let mut found: Vec<String> = banned.into_iter().filter(is_used).collect();
    // Going by way of the crate's root would hide the layer.
    let roots = code.match_indices("crate::").filter(|(at, _)| !code[..*at].ends_with(['$', '_']));
    let hidden = roots.filter(|(at, _)| !LAYERS.iter().any(|it| code[at + 7..].starts_with(it)));
    found.extend(hidden.map(|(at, _)| code[at..].lines().next().unwrap().to_owned()));
    found
}

#[test]
fn each_layer_keeps_to_its_rules() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut checked = 0;
    for (index, layer) in LAYERS.iter().enumerate() {
        for path in sources(&root.join(layer)) {
            let mut found = offences(index, &fs::read_to_string(&path).unwrap());
            found.retain(|word| {
                !EXCEPTIONS.iter().any(|it| path.iter().any(|part| part == it.0) && it.1 == word)
            });
            assert!(found.is_empty(), "{} may not use {found:?}", path.display());
            checked += 1;
        }
    }
    assert_eq!(checked + 2, sources(&root).len(), "only lib.rs and main.rs lie outside the layers");
}

#[test]
fn the_check_finds_each_kind_of_offence() {
    let source =
        "use crate::store::Folder;\nuse crate::{cli};\n#[derive(clap::Args)]\nprintln!();\n// dbg!";
    assert_eq!(offences(7, source), ["clap", "println", "crate::store", "crate::{cli};"]);
    assert_eq!(offences(1, "std::fs::read(path)"), ["fs"]);
}
