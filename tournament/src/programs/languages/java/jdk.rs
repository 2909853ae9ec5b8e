//! The installed JDK.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::model::{Problem, Result, problem};
use crate::programs::process::job::Environment;
use crate::programs::process::runtimes::behind_shim;

/// The setting that lets Java use paths with accents, where the locale is the bare one of cron,
/// containers and clusters.
pub fn locale() -> Environment {
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| env::var(name).unwrap_or_default());
    let in_force = settings.iter().find(|setting| !setting.is_empty());
    let is_bare = in_force.is_none_or(|it| it == "C" || it == "POSIX");
    is_bare.then(|| ("LC_ALL".into(), "C.UTF-8".into())).into_iter().collect()
}

pub fn find_javac() -> Result<PathBuf, Problem> {
    let in_home = || which::which(Path::new(&env::var_os("JAVA_HOME")?).join("bin/javac")).ok();
    let javac = which::which("javac").ok().or_else(in_home);
    let javac = javac.ok_or_else(|| {
        problem!(MissingLanguage, "needs javac, which is not on PATH: install a JDK, 8 or later")
    })?;
    if cfg!(windows) {
        return Ok(javac);
    }
    // The cache must tell one JDK from the next, and the sandbox has no version manager.
    let javac = behind_shim(&javac)?;
    Ok(fs::canonicalize(&javac).unwrap_or(javac))
}
