//! The build that times are compared with.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

const LAST_RELEASE: &str = "9b42cae";

/// `WBW_BASELINE` names a program, or any git revision, which is then built once under `target/`.
pub fn program() -> PathBuf {
    let named = std::env::var("WBW_BASELINE").unwrap_or(LAST_RELEASE.into());
    if Path::new(&named).is_file() {
        return std::fs::canonicalize(named).unwrap();
    }
    let commit = output_of(git().args(["rev-parse", "--verify", &format!("{named}^{{commit}}")]));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&commit);
    let program = folder.join(format!("target/release/wbw{EXE_SUFFIX}"));
    if !program.exists() {
        eprintln!("Building {named} in {}, which is done only once.", folder.display());
        std::fs::create_dir_all(&folder).unwrap();
        output_of(git().args(["archive", &commit, "--output"]).arg(folder.join("source.tar")));
        output_of(Command::new("tar").args(["-xf", "source.tar"]).current_dir(&folder));
        let build = "build --quiet --release --locked --bin wbw --target-dir target".split(' ');
        output_of(Command::new(env!("CARGO")).args(build).current_dir(&folder));
    }
    program
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    git
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?} failed: use a whole clone, or name a revision or a program in WBW_BASELINE\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).trim().into()
}
