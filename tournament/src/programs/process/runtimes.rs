//! Finds installed interpreters and compilers, past the stubs and shims that stand in for them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::script;
use crate::disk::file_name;
use crate::model::{Problem, Result, problem};

/// On Windows, Python's installer provides only the last two.
pub const PYTHON: [&str; 3] = ["python3", "python", "py"];

/// The first of these programs that is installed.
pub fn find(names: &[&str]) -> Result<PathBuf, Problem> {
    first_of(names, Path::new(".")).ok_or_else(|| {
        problem!(MissingLanguage, "needs {}, which is not on PATH: install it", names[0])
    })
}

/// The program that a command's first word means in `folder`.
pub fn named(word: &str, folder: &Path) -> Option<PathBuf> {
    if word == PYTHON[0] { first_of(&PYTHON, folder) } else { first_of(&[word], folder) }
}

fn first_of(names: &[&str], folder: &Path) -> Option<PathBuf> {
    let found =
        names.iter().flat_map(|name| which::which_in_all(name, env::var_os("PATH"), folder));
    found.flatten().find(|program| !is_store_stub(program))
}

/// Until Python is installed from its store, Windows has a `python3` that only points the way there.
fn is_store_stub(program: &Path) -> bool {
    // An entry may name a file of its own so, and that must not be run here.
    let is_on_path =
        |folder| env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|it| it == folder);
    file_name(program).starts_with("python")
        && program
            .parent()
            .is_some_and(|it| it.ends_with("Microsoft/WindowsApps") && is_on_path(it))
        && printed(Command::new(program).arg("--version"), "").is_err()
}

/// A program's name without its version.
pub fn unversioned_name(program: &Path) -> String {
    file_name(program).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').into()
}

/// The real program behind a version manager's shim, which is a script or has another name. It runs
/// `program`, so that must be one of the host's.
pub fn behind_shim(program: &Path) -> Result<PathBuf, Problem> {
    let name = unversioned_name(program);
    let real = fs::canonicalize(program).unwrap_or_default();
    if unversioned_name(&real) == name && script::interpreters(&real).is_empty() {
        return Ok(program.into());
    }
    match &*name {
        "python" => {
            let code = "import sys; print(sys.executable)";
            printed_path(Command::new(program).args(["-I", "-S", "-c", code]), "")
        }
        "node" | "nodejs" => {
            printed_path(Command::new(program).args(["-p", "process.execPath"]), "")
        }
        "cargo" | "rustc" => {
            // A `rust-toolchain.toml` among the entries could name any program as the compiler.
            let mut rustc = Command::new(program.with_file_name("rustc"));
            let sysroot = printed_path(rustc.args(["--print", "sysroot"]).current_dir("/"), "")?;
            Ok(sysroot.join("bin").join(name))
        }
        "java" | "javac" => {
            let prefix = if name == "javac" { "-J" } else { "" };
            let flags = [&format!("{prefix}-XshowSettings:properties"), "-version"];
            let home = printed_path(Command::new(program).args(flags), "java.home = ")?;
            // Java 8 gives its runtime's folder, which lies in the JDK's.
            let jdk =
                home.parent().filter(|it| home.ends_with("jre") && it.join("bin/javac").exists());
            Ok(jdk.unwrap_or(&home).join("bin").join(name))
        }
        _ => Ok(program.into()),
    }
}

/// The path that a program prints about itself, on the first line that starts with `label`.
fn printed_path(command: &mut Command, label: &str) -> Result<PathBuf, Problem> {
    let program = command.get_program().to_owned();
    printed(command, label).map(PathBuf::from).map_err(|said| {
        let program = program.display();
        problem!(
            MissingLanguage,
            "needs {program}, which does not run: check that install.\n{said}"
        )
    })
}

/// The rest of the first line that a program starts with `label`, or else all that it printed.
pub fn printed(command: &mut Command, label: &str) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let found = said.lines().find_map(|line| line.trim_start().strip_prefix(label));
    found.filter(|_| output.status.success()).map(Into::into).ok_or(said.trim_end().into())
}
