//! The libraries that every entry is linked with, built once for each compiler.

use std::env::consts::{DLL_EXTENSION, EXE_SUFFIX};
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::disk::{self, cache, hash};
use crate::model::{EntryResult, Error, ErrorKind, Host, InFile, Limits, Problem, Result, problem};
use crate::programs::build::{compiler, files};
use crate::programs::process::job::{Job, Word};
use crate::programs::process::runtimes::printed;

/// The part of the cache that holds kits and compiled entries.
pub const CACHE: &str = "rust";

/// The start of each program's `main.rs`.
pub const ROOT: &str = include_str!("../../../../kits/rust/main.rs");

static KIT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/kits/rust");
/// Under Cargo's own names, `cargo package` would leave these out.
const RENAMED: [(&str, &str); 3] =
    [("kit.toml", "Cargo.toml"), ("kit.lock", "Cargo.lock"), ("engine.toml", "engine/Cargo.toml")];
/// The kit's engine needs no copy of itself, nor the crate that would embed one.
const NO_SOURCES: &str = "pub const SOURCES: () = ();";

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
    /// Changes with each new compiler, even one that gives the same version.
    identity: String,
}

/// The kit's files and the engine's, each with its place in their workspace.
pub fn sources() -> impl Iterator<Item = (PathBuf, &'static str)> {
    let kit = files::embedded(&KIT, &["rs", "toml", "lock"]).into_iter().map(|(path, text)| {
        let renamed = RENAMED.iter().find(|(name, _)| path == Path::new(name));
        (renamed.map_or(path.into(), |(_, place)| place.into()), text)
    });
    let engine = files::embedded(&wbw_engine::SOURCES, &["rs"]).into_iter().map(|(path, text)| {
        let text = if path == Path::new("sources.rs") { NO_SOURCES } else { text };
        (Path::new("engine/src").join(path), text)
    });
    kit.chain(engine)
}

/// The hash of all that the kit is made from.
pub fn fingerprint() -> String {
    hash::sha256(sources().map(|(place, text)| format!("{place:?}{text}\0")))
}

impl Kit {
    /// Finds the kit in the cache, or builds it.
    pub fn ready(host: &Host) -> EntryResult<Self> {
        let cache_folder = cache::folder(CACHE)?;
        let compiler = Compiler::find(&cache_folder)?;
        let key = hash::sha256([&fingerprint(), &compiler.identity]);
        let lock = lock_kit(&cache_folder, host)?;
        let folder = cache::made(CACHE, &key, |folder| {
            let unfinished = cache_folder.join("unfinished");
            if lock.is_some() {
                // What a build that was killed has left.
                let _ = fs::remove_dir_all(&unfinished);
            }
            disk::create_folder(&unfinished)?;
            let work = TempDir::new_in(&unfinished).writing(&unfinished)?;
            host.note("Building the kit for Rust entries, which is done only once.");
            build(&compiler, work.path(), host)?;
            let built = work.path().join("target");
            // Cargo may leave a library's metadata out of its `.rlib`, and only beside it.
            move_libraries(&built.join(&compiler.target), &["rlib", "rmeta"], folder)?;
            move_libraries(&built.join("kit"), &[DLL_EXTENSION], folder)?;
            check(&compiler, folder, work.path(), host)
        })?;
        Ok(Self { compiler, folder })
    }
}

impl Compiler {
    /// It is asked in `neutral`, since a `rust-toolchain.toml` among the entries could name any
    /// program as the compiler.
    fn find(neutral: &Path) -> Result<Self, Problem> {
        let shim = tool("rustc")?;
        let ask = |rustc: &Path, question: &[&str]| {
            printed(Command::new(rustc).args(question).current_dir(neutral), "").map_err(|why| {
                let rustc = rustc.display();
                problem!(MissingLanguage, "needs {NEEDS}: check that install.\n{rustc}: {why}")
            })
        };
        let sysroot = PathBuf::from(ask(&shim, &["--print", "sysroot"])?);
        let rustc = sysroot.join("bin").join(format!("rustc{EXE_SUFFIX}"));
        let target = ask(&rustc, &["--print", "host-tuple"])?;
        let version = ask(&rustc, &["-vV"])?;
        let installed = fs::metadata(&rustc).and_then(|it| it.modified()).ok();
        let identity = format!("{version} {target} {installed:?}");
        Ok(Self { rustc, sysroot, target, identity })
    }
}

fn tool(name: &str) -> Result<PathBuf, Problem> {
    which::which(name).map_err(|_| {
        problem!(
            MissingLanguage,
            "needs {name}, which is not on PATH: install {NEEDS}, from \
             https://rustup.rs. Only .rs entries need Rust"
        )
    })
}

/// Waits until no other process is building the kit. On a disk without locks each builds its own.
fn lock_kit(cache_folder: &Path, host: &Host) -> Result<Option<File>> {
    let path = cache_folder.join("kit.lock");
    let file = File::create(&path).writing(&path)?;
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
fn build(compiler: &Compiler, work: &Path, host: &Host) -> EntryResult {
    sources().try_for_each(|(place, text)| files::write(&work.join(place), text.as_bytes()))?;
    let arguments =
        "build --quiet --locked --profile kit --target-dir target --color never --target";
    let environment = [
        ("RUSTC", compiler.rustc.clone().into()),
        ("CARGO_BUILD_BUILD_DIR", work.join("target").into()),
        // This outranks every other source of flags.
        ("CARGO_ENCODED_RUSTFLAGS", OsString::from("--cap-lints=allow")),
    ];
    let arguments = arguments.split(' ').chain([&*compiler.target]).map(Word::text).collect();
    let mut job = Job::new(tool("cargo")?, arguments, work);
    job.environment = environment.map(|(name, value)| (name.into(), value)).into();
    run_step(job, host)
}

/// Links an empty program with the kit, so that one which does not work is not kept, and no entry
/// is blamed for it.
fn check(compiler: &Compiler, kit: &Path, work: &Path, host: &Host) -> EntryResult {
    files::write(&work.join("empty.rs"), format!("{ROOT}\nfn main() {{}}"))?;
    let flags = "empty.rs --edition 2024 --color never --cap-lints=allow -L".split(' ');
    let arguments = flags.map(Word::text).chain([Word::text(kit)]).collect();
    run_step(Job::new(compiler.rustc.clone(), arguments, work), host)
}

/// It is all our own code, so it needs no sandbox.
fn run_step(job: Job, host: &Host) -> EntryResult {
    let outcome = compiler::run(job, BUILD_TIME, Limits::default(), host)
        .map_err(|error| error.into_error("the kit for Rust entries"))?;
    if outcome.status == 0 {
        return Ok(());
    }
    Err(problem!(
        MissingLanguage,
        "needs the kit for Rust entries, which did not build. \
         It takes {NEEDS}, a linker, and once the network:\n{}",
        outcome.output.trim_end()
    )
    .into())
}

/// Moves the libraries with these endings, wherever under `from` cargo has left them.
fn move_libraries(from: &Path, endings: &[&str], to: &Path) -> Result {
    for found in WalkDir::new(from).into_iter().flatten() {
        // A name without a hash is a second copy.
        let is_hashed = found.file_name().as_encoded_bytes().contains(&b'-');
        if is_hashed && endings.contains(&&*disk::extension(found.path())) {
            fs::rename(found.path(), to.join(found.file_name())).writing(to)?;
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
            sources().for_each(|(place, text)| {
                files::write(&work.path().join(place), text.as_bytes()).unwrap()
            });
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
        let kit = checksums("kits/rust/kit.lock");
        let ours = checksums("../Cargo.lock");
        let is_subset = !kit.is_empty() && kit.iter().all(|it| ours.contains(it));
        assert!(is_subset, "run `WBW_UPDATE_KIT_LOCK=1 cargo test kit_lock`");
    }
}
