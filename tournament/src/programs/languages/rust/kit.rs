//! The libraries that every entry is linked with, built once for each compiler.

use std::env::consts::{DLL_EXTENSION, EXE_SUFFIX};
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::{SHELF, put};
use crate::disk::cache;
use crate::disk::{self, hash};
use crate::model::{Error, ErrorKind, Host, Limits, Result, usage};
use crate::programs::build::compiler::Build;

macro_rules! kit_files {
    ($($place:literal = $file:literal),*) => {
        &[$(($place, include_str!(concat!("../../../../kits/rust/", $file)))),*]
    };
}
const FILES: &[(&str, &str)] = kit_files!(
    "Cargo.toml" = "kit.toml",
    "Cargo.lock" = "kit.lock",
    "engine/Cargo.toml" = "engine.toml",
    "games.rs" = "games.rs",
    "lib.rs" = "lib.rs",
    "panics.rs" = "panics.rs",
    "start.rs" = "start.rs",
    "wire.rs" = "wire.rs"
);

const NEEDS: &str = concat!("Rust ", env!("CARGO_PKG_RUST_VERSION"), " or later");
/// Enough for a slow machine that must download the crates too.
const BUILD_TIME: Duration = Duration::from_secs(1800);
const LOCK_POLL: Duration = Duration::from_millis(50);

pub struct Kit {
    pub compiler: Compiler,
    /// The folder of libraries.
    pub folder: PathBuf,
}

/// The real compiler, behind any version manager's shim.
pub struct Compiler {
    pub rustc: PathBuf,
    pub sysroot: PathBuf,
    target: String,
    version: String,
}

/// The kit's files and the engine's, each with its place in their workspace.
fn sources() -> impl Iterator<Item = (String, &'static str)> {
    let engine =
        wbw_engine::SOURCES.iter().map(|&(name, text)| (format!("engine/src/{name}"), text));
    FILES.iter().map(|&(place, text)| (place.to_owned(), text)).chain(engine)
}

/// The hash of all that the kit is made from.
pub fn fingerprint() -> String {
    hash::sha256(sources().map(|(place, text)| format!("{place}\0{text}\0")))
}

impl Kit {
    /// Finds the kit in the cache, or builds it.
    pub fn ready(needed_by: &str, host: &Host) -> Result<Self> {
        let shelf = cache::folder(SHELF)?;
        let compiler = Compiler::find(needed_by, &shelf)?;
        let key = hash::sha256([&fingerprint(), &compiler.version]);
        let turn = wait_for_turn(&shelf, host)?;
        let folder = cache::made(SHELF, &key, |folder| {
            let yard = shelf.join("unfinished");
            if turn.is_some() {
                // What a build that was killed has left.
                let _ = fs::remove_dir_all(&yard);
            }
            disk::create_folder(&yard)?;
            let work = TempDir::new_in(&yard).map_err(|error| Error::writing(&yard, &error))?;
            host.note("Building the kit for Rust entries, which is done only once.");
            build(&compiler, work.path(), needed_by, host)?;
            let built = work.path().join("target");
            gather(&built.join(&compiler.target), "rlib", folder)?;
            gather(&built.join("kit"), DLL_EXTENSION, folder)
        })?;
        Ok(Self { compiler, folder })
    }
}

impl Compiler {
    /// It is asked in `neutral`, since a `rust-toolchain.toml` among the entries could name any
    /// program as the compiler.
    fn find(needed_by: &str, neutral: &Path) -> Result<Self> {
        let shim = tool("rustc", needed_by)?;
        let ask = |rustc: &Path, question: &[&str]| {
            let mut command = Command::new(rustc);
            let asked = command.args(question).current_dir(neutral).stdin(Stdio::null()).output();
            let why = match asked {
                Ok(it) if it.status.success() => {
                    return Ok(String::from_utf8_lossy(&it.stdout).trim_end().to_owned());
                }
                Ok(it) => String::from_utf8_lossy(&it.stderr).trim_end().to_owned(),
                Err(error) => error.to_string(),
            };
            Err(usage!(
                "{needed_by} needs {NEEDS}: check that install.\n{}: {why}",
                rustc.display()
            ))
        };
        let sysroot = PathBuf::from(ask(&shim, &["--print", "sysroot"])?);
        let rustc = sysroot.join("bin").join(format!("rustc{EXE_SUFFIX}"));
        let (target, version) = (ask(&rustc, &["--print", "host-tuple"])?, ask(&rustc, &["-vV"])?);
        Ok(Self { rustc, sysroot, target, version })
    }
}

fn tool(name: &str, needed_by: &str) -> Result<PathBuf> {
    which::which(name).map_err(|_| {
        Error::runtime_missing(format!(
            "{needed_by} needs {name}, which is not on PATH: install {NEEDS}, from https://rustup.rs"
        ))
    })
}

/// Waits until no other process is building the kit. On a disk without locks each builds its own.
fn wait_for_turn(shelf: &Path, host: &Host) -> Result<Option<File>> {
    let path = shelf.join("kit.lock");
    let file = File::create(&path).map_err(|error| Error::writing(&path, &error))?;
    for polls in 0.. {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => break,
            Err(_) if host.stop.is_stopped() => {
                return Err(Error::new(ErrorKind::Stopped, "stopped before the kit was built"));
            }
            Err(_) if polls == 20 => {
                host.note("Waiting for another build of the kit for Rust entries.")
            }
            Err(_) => {}
        }
        thread::sleep(LOCK_POLL);
    }
    Ok(None)
}

/// The lock file is whole, so cargo uses the network only for a crate that it does not have.
fn build(compiler: &Compiler, work: &Path, needed_by: &str, host: &Host) -> Result {
    sources().try_for_each(|(place, text)| put(&work.join(place), text.as_bytes()))?;
    let arguments =
        "build --quiet --locked --profile kit --target-dir target --color never --target";
    let environment = [
        ("RUSTC", compiler.rustc.clone().into()),
        ("CARGO_BUILD_BUILD_DIR", work.join("target").into()),
        // This outranks every other source of flags.
        ("CARGO_ENCODED_RUSTFLAGS", OsString::from("--cap-lints=allow")),
    ];
    let build = Build {
        shown: "the kit for Rust entries",
        program: tool("cargo", needed_by)?,
        arguments: arguments.split(' ').chain([&*compiler.target]).map(Into::into).collect(),
        folder: work.into(),
        readable: Vec::new(),
        environment: environment.map(|(name, value)| (name.into(), value)).into(),
        time: BUILD_TIME,
    };
    // It is all our own code, so it needs no sandbox.
    let outcome = build.run(Limits::default(), host)?;
    if outcome.succeeded {
        return Ok(());
    }
    Err(usage!(
        "{needed_by} needs the kit for Rust entries, which did not build. \
         It takes {NEEDS}, a linker, and once the network:\n{}",
        outcome.output.trim_end()
    ))
}

/// Moves the libraries of one kind, wherever under `from` cargo has put them.
fn gather(from: &Path, extension: &str, to: &Path) -> Result {
    for path in disk::list(from).map_err(|error| Error::reading(from, &error))? {
        let name = path.file_name().unwrap_or_default();
        // A name without a hash is a second copy.
        let is_hashed = name.to_string_lossy().contains('-');
        if path.is_dir() {
            gather(&path, extension, to)?;
        } else if is_hashed && path.extension().is_some_and(|it| it == extension) {
            fs::rename(&path, to.join(name)).map_err(|error| Error::writing(to, &error))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(path: &str) -> toml::Table {
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
            .unwrap()
            .parse()
            .unwrap()
    }

    /// With `WBW_UPDATE_KIT_LOCK=1` it rewrites the file instead.
    #[test]
    fn kit_lock_has_the_versions_that_wbw_is_built_with() {
        let package = Path::new(env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("WBW_UPDATE_KIT_LOCK").is_some() {
            let work = TempDir::new().unwrap();
            sources()
                .for_each(|(place, text)| put(&work.path().join(place), text.as_bytes()).unwrap());
            let lock = work.path().join("Cargo.lock");
            fs::copy(package.join("../Cargo.lock"), &lock).unwrap();
            let mut prune = Command::new(env!("CARGO"));
            assert!(
                prune
                    .args(["update", "--workspace"])
                    .current_dir(&work)
                    .status()
                    .unwrap()
                    .success()
            );
            fs::copy(lock, package.join("kits/rust/kit.lock")).unwrap();
        }
        let checksums = |path| -> Vec<toml::Value> {
            let lock = table(path);
            lock["package"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|it| it.get("checksum").cloned())
                .collect()
        };
        let (kit, ours) = (checksums("kits/rust/kit.lock"), checksums("../Cargo.lock"));
        let is_subset = !kit.is_empty() && kit.iter().all(|it| ours.contains(it));
        assert!(is_subset, "run `WBW_UPDATE_KIT_LOCK=1 cargo test kit_lock`");
    }
}
