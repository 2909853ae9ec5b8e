//! The installed JDK.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::model::{Error, Result};
use crate::programs::process::job::Environment;

/// The setting that lets Java use paths with accents, where the locale is the bare one of cron,
/// containers and clusters.
pub fn locale() -> Environment {
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| env::var(name).unwrap_or_default());
    let in_force = settings.iter().find(|setting| !setting.is_empty());
    let is_bare = in_force.is_none_or(|it| it == "C" || it == "POSIX");
    is_bare.then(|| ("LC_ALL".into(), "C.UTF-8".into())).into_iter().collect()
}

pub fn find_javac(needed_by: &str) -> Result<PathBuf> {
    let in_home = || which::which(Path::new(&env::var_os("JAVA_HOME")?).join("bin/javac")).ok();
    let javac = which::which("javac").ok().or_else(in_home);
    let javac = javac.ok_or_else(|| {
        Error::runtime_missing(format!(
            "{needed_by} needs javac, which is not on PATH: install a JDK, 8 or later"
        ))
    })?;
    // A version manager's shim may be a link to a program of another name.
    Ok(fs::canonicalize(&javac)
        .ok()
        .filter(|real| cfg!(unix) && real.ends_with("javac"))
        .unwrap_or(javac))
}
