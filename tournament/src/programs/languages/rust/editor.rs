//! A Cargo workspace in which lone `.rs` entries compile, for rust-analyzer to read.

use std::path::{Path, PathBuf};

use super::{compile, kit};

const WORKSPACE: &str = "[workspace]\nmembers = [\"entries/*\"]\nresolver = \"3\"\n";
const API_ROOT: &str = "extern crate self as wbw;\npub use wbw_engine::*;\n";

/// The files of a workspace whose folder lies beside these entries, given by their file names.
pub fn editor_workspace(entries: &[String]) -> Vec<(PathBuf, String)> {
    let mut files = vec![
        ("Cargo.toml".into(), WORKSPACE.into()),
        ("api/Cargo.toml".into(), manifest("wbw", "lib.rs", "wbw-engine = { path = '../engine' }")),
        ("api/lib.rs".into(), format!("{API_ROOT}{}\n", compile::ROSTER)),
    ];
    let bots = compile::roster_sources();
    files.extend(bots.map(|(path, text)| (Path::new("api").join(path), text)));
    // The lock file keeps Cargo to the versions that entries are built with.
    let engine = kit::sources()
        .filter(|(path, _)| path.starts_with("engine") || path == Path::new("Cargo.lock"));
    files.extend(engine.map(|(path, text)| (path, text.into())));
    for (index, entry) in entries.iter().enumerate() {
        let dependencies = "wbw = { path = '../../api' }\nwbw-engine = { path = '../../engine' }";
        let text = manifest(&format!("entry-{index}"), &format!("../../../{entry}"), dependencies);
        files.push((format!("entries/{index}/Cargo.toml").into(), text));
    }
    files
}

fn manifest(name: &str, root: &str, dependencies: &str) -> String {
    // A JSON string is a TOML string too.
    let root = serde_json::Value::from(root);
    format!(
        r#"[package]
name = "{name}"
edition = "2024"

[lib]
path = {root}
doctest = false

[dependencies]
multiversion = "*"
{dependencies}
"#
    )
}
