//! A user's own crate: their bots, and the whole command line.

use std::fs;
use std::path::{Path, PathBuf};

use super::name::Name;
use super::registry::Registry;
use crate::disk;
use crate::model::{Result, usage};

const MANIFEST: &str = include_str!("templates/crate.toml");
const MAIN: &str = "mod bots;

fn main() -> std::process::ExitCode {
    wbw::main(bots::register(wbw::roster()))
}
";

/// Where the crate gets `wbw` from.
pub enum Dependency {
    Path(PathBuf),
    Git(String),
}

impl Dependency {
    pub fn choose(path: Option<&Path>, git: Option<&str>) -> Result<Self> {
        match (path, git) {
            (_, Some(url)) => Ok(Self::Git(url.into())),
            (Some(path), _) => Self::checkout(path)
                .ok_or_else(|| usage!("--path: {} is not a checkout of wbw", path.display())),
            (None, None) => Self::checkout(Path::new(env!("CARGO_MANIFEST_DIR"))).ok_or_else(|| {
                usage!("a crate needs wbw's source: give a checkout with --path or its URL with --git, or write only the bot with --file")
            }),
        }
    }

    fn checkout(path: &Path) -> Option<Self> {
        let mut packages = [path.join("tournament"), path.to_owned()].into_iter();
        let package = packages
            .find(|it| it.join("../engine/Cargo.toml").is_file() && it.join("kits").is_dir())?;
        std::path::absolute(package).ok().map(Self::Path)
    }

    fn toml(&self) -> String {
        // A JSON string is a TOML string too.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Path(path) => format!("{{ path = {} }}", quoted(&path.to_string_lossy())),
            Self::Git(url) => format!("{{ git = {} }}", quoted(url)),
        }
    }
}

pub fn make_crate(name: &Name, dependency: &Dependency, force: bool) -> Result<Registry> {
    let root = Path::new(&name.snake);
    if !force && fs::read_dir(root).map_or(root.exists(), |mut entries| entries.next().is_some()) {
        return Err(usage!(
            "{} exists: choose another name, or add --force to replace its Cargo.toml, Cargo.lock, \
             .gitignore and src/main.rs",
            root.display()
        ));
    }
    let registry = Registry::create(root.join("src/bots"))?;
    let manifest = MANIFEST.replace("NAME", &name.snake).replace("\"SOURCE\"", &dependency.toml());
    disk::write(&root.join("Cargo.toml"), &manifest)?;
    disk::write(&root.join("src/main.rs"), MAIN)?;
    disk::write(&root.join(".gitignore"), "/target/\n/out/\n/log.out\n/replay.html\n")?;
    // The versions that wbw was tested with.
    if let Dependency::Path(package) = dependency
        && package.join("../Cargo.lock").is_file()
    {
        disk::copy(&package.join("../Cargo.lock"), &root.join("Cargo.lock"))?;
    }
    Ok(registry)
}
