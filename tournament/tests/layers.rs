//! The rules of `docs/architecture.md`: what each layer may use, what it must never do, and that no
//! files import each other in a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Each may use only those before it.
const LAYERS: &[&str] = &[
    "text",
    "model",
    "threads",
    "disk",
    "statistics",
    "programs::diagnosis",
    "programs::protocol",
    "programs::process",
    "programs::build",
    "programs::languages",
    "programs::discovery",
    "programs::launch",
    "programs::session",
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
    "print!",
    "println!",
    "eprint!",
    "eprintln!",
    "dbg!",
    "panic::set_hook",
    "process::exit",
    "io::stderr",
    "io::stdout",
];
const INPUT_AND_OUTPUT: &[&str] =
    &["std::fs", "std::process", "std::env", "std::time::Instant", "crate::disk"];
const PURE_LAYERS: [&str; 4] = ["text", "model", "statistics", "programs::protocol"];

/// The supervisor is a process of its own, and a draft may stand for standard output if asked to.
const EXCEPTIONS: [(&str, &str); 2] =
    [("programs::process::supervisor", "io::stderr"), ("disk::draft", "io::stdout")];

/// A file, without its tests.
#[derive(Default)]
struct Module {
    /// Each path in it, such as `crate::disk::Draft` or `println!`.
    paths: BTreeSet<String>,
    /// The names that it has from other files, with their paths.
    imports: BTreeMap<String, String>,
}

/// By the path from the crate's root.
type Modules = BTreeMap<String, Module>;

fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

fn read_module(source: &str) -> Module {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = code.split("\n#[test]").next().unwrap();
    // Who may see an item is not what it uses.
    let code = code.replace("pub(in crate::contests)", "pub");
    let mut module = Module::default();
    scan(code.parse().unwrap(), "", false, &mut module);
    module
}

/// `prefix` is the path before a `use`'s braces.
fn scan(tokens: TokenStream, prefix: &str, mut is_use: bool, module: &mut Module) {
    let mut path = prefix.to_owned();
    let end = TokenTree::Punct(proc_macro2::Punct::new(',', proc_macro2::Spacing::Alone));
    for token in tokens.into_iter().chain([end]) {
        let is_open = path.is_empty() || path.ends_with("::");
        match &token {
            TokenTree::Ident(word) if is_open && word != "use" => path += &word.to_string(),
            TokenTree::Punct(mark) if mark.as_char() == ':' && !path.is_empty() => path.push(':'),
            TokenTree::Group(group) if is_use && group.delimiter() == Delimiter::Brace => {
                scan(group.stream(), &std::mem::take(&mut path), true, module);
            }
            _ => {
                let whole = path.trim_end_matches(':').trim_end_matches("::self");
                if let Some((_, name)) = whole.rsplit_once("::").filter(|_| !is_open) {
                    module.paths.insert(whole.into());
                    module.imports.extend(is_use.then(|| (name.into(), whole.into())));
                } else if token.to_string() == "!" {
                    module.paths.insert(format!("{whole}!"));
                }
                path = prefix.to_owned();
                match token {
                    TokenTree::Ident(word) if word == "use" => is_use = true,
                    TokenTree::Ident(word) if !is_use => path = word.to_string(),
                    TokenTree::Punct(mark) if mark.as_char() == ';' => is_use = false,
                    TokenTree::Group(group) => scan(group.stream(), "", false, module),
                    _ => {}
                }
            }
        }
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn this_crate() -> Modules {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let modules = files_in(&root).into_iter().filter_map(|file| {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().map(|it| it.to_str().unwrap()).collect();
        let name = parts.join("::").trim_end_matches("::mod").to_owned();
        let is_in_a_layer = !["lib", "main", "programs"].contains(&&*name);
        (is_in_a_layer && !name.ends_with("::tests"))
            .then(|| (name, read_module(&fs::read_to_string(&file).unwrap())))
    });
    modules.collect()
}

/// The file that defines what `path` means in the module `from`. None for another crate's.
fn defining_module(modules: &Modules, from: &str, path: &str) -> Option<String> {
    let (first, rest) = path.split_once("::").unwrap_or((path, ""));
    let child = format!("{from}::{first}").trim_start_matches("::").to_owned();
    let import = modules.get(from).and_then(|module| module.imports.get(first));
    match first {
        "" => Some(from.into()),
        "crate" => defining_module(modules, "", rest).or(Some("the crate's root".into())),
        "self" => defining_module(modules, from, rest),
        "super" => {
            let parent = from.rsplit_once("::").map_or("", |(parent, _)| parent);
            defining_module(modules, parent, rest).or(Some(parent.into()))
        }
        _ if modules.keys().any(|name| is_within(name, &child)) => {
            defining_module(modules, &child, rest).or(Some(child))
        }
        _ => {
            let import = import.filter(|import| !import.starts_with(&format!("{first}::")))?;
            defining_module(modules, from, &format!("{import}::{rest}"))
        }
    }
}

fn used_modules(modules: &Modules, name: &str) -> BTreeSet<String> {
    let used = modules[name].paths.iter().filter_map(|path| defining_module(modules, name, path));
    used.filter(|used| used != name).collect()
}

/// What a file uses against the rules of its layer.
fn offences(modules: &Modules, name: &str) -> Vec<String> {
    let layer_of = |name: &str| LAYERS.iter().position(|layer| is_within(name, layer));
    let layer = layer_of(name).unwrap_or_else(|| panic!("{name} is in no layer"));
    let mut banned = Vec::new();
    if LAYERS[layer] != "cli" {
        banned.extend(FOR_THE_COMMAND_LINE);
    }
    if PURE_LAYERS.contains(&LAYERS[layer]) {
        banned.extend(INPUT_AND_OUTPUT);
    }
    banned.retain(|word: &&str| !EXCEPTIONS.contains(&(name, *word)));
    let has = |word: &&str| {
        let mut paths = modules[name].paths.iter();
        paths.any(|path| is_within(path, word) || is_within(path, &format!("std::{word}")))
    };
    let later = used_modules(modules, name).into_iter();
    let later = later.filter(|used| layer_of(used).is_none_or(|other| other > layer));
    banned.into_iter().filter(has).map(String::from).chain(later).collect()
}

/// The files that some chain of imports leads back to, each with those of them that it uses.
fn cycles(modules: &Modules) -> BTreeMap<String, BTreeSet<String>> {
    let uses: BTreeMap<_, _> = modules.keys().map(|it| (it, used_modules(modules, it))).collect();
    let leads_to = |from: &String, goal: &String| {
        let mut seen = BTreeSet::new();
        let mut next = vec![from];
        while let Some(name) = next.pop() {
            next.extend(uses.get(name).into_iter().flatten().filter(|&used| seen.insert(used)));
        }
        seen.contains(goal)
    };
    let on_cycles = uses.iter().map(|(&name, used)| {
        (
            name.clone(),
            used.iter().filter(|it| leads_to(it, name)).cloned().collect::<BTreeSet<_>>(),
        )
    });
    on_cycles.filter(|(_, used)| !used.is_empty()).collect()
}

#[test]
fn each_layer_keeps_to_its_rules() {
    let modules = this_crate();
    let found = modules.keys().map(|name| (name, offences(&modules, name)));
    let found: Vec<_> = found.filter(|(_, offences)| !offences.is_empty()).collect();
    assert!(modules.len() > 100 && found.is_empty(), "{found:#?}");
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let found = cycles(&this_crate());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_checks_find_each_kind_of_offence() {
    let files = [
        ("model", "mod a; mod b; pub use a::A; pub use b::B;"),
        ("model::a", "use super::{B}; use std::{fs, io}; struct A; fn f() { println!(); } // dbg!"),
        ("model::b", "struct B(crate::model::A, crate::store::Folder, crate::Stop);"),
        ("store", "#[derive(clap::Args)] struct Folder;"),
    ];
    let modules = files.map(|(name, source)| (name.into(), read_module(source))).into();
    assert_eq!(offences(&modules, "model::a"), ["println!", "std::fs"]);
    assert_eq!(offences(&modules, "model::b"), ["store", "the crate's root"]);
    assert_eq!(offences(&modules, "store"), ["clap"]);
    assert_eq!(Vec::from_iter(cycles(&modules).into_keys()), ["model::a", "model::b"]);
}
