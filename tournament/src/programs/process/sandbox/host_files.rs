//! What a sandbox shows of the host: its system, and the runtimes of the programs that a job names.
//!
//! An entry may have chosen such a name, and where its links lead. So only what is on `PATH` is
//! ever run here, and only what is laid out as a runtime is shown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::disk::{self, file_name};
use crate::model::{EntryError, EntryResult};
use crate::programs::process::job::Environment;
use crate::programs::process::runtimes::{behind_shim, unversioned_name};
use crate::programs::process::script;

/// Installed programs and libraries. All of `/usr` would be too much: containers keep work there.
const SYSTEM: &str = "/usr/bin /usr/sbin /usr/include /usr/lib \
    /usr/lib32 /usr/lib64 /usr/libexec /usr/share /usr/local/bin /usr/local/go /usr/local/include \
    /usr/local/lib /usr/local/lib64 /etc/alternatives /etc/crypto-policies /etc/ld.so.cache";
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";
/// Where Java keeps its own classes: from version 9, and in a JDK and a JRE before that.
const JAVA_CLASSES: [&str; 3] = ["lib/modules", "jre/lib/rt.jar", "lib/rt.jar"];

#[derive(Default)]
pub struct HostFiles {
    shown: BTreeSet<PathBuf>,
    /// Each link, and where it leads.
    links: BTreeMap<PathBuf, PathBuf>,
    path: Vec<PathBuf>,
    environment: Environment,
    /// Each program that was asked for, and its path inside.
    programs: BTreeMap<PathBuf, Option<PathBuf>>,
}

impl HostFiles {
    pub fn of_system() -> Self {
        let settings = disk::list(Path::new("/etc")).unwrap_or_default().into_iter();
        let settings = settings.filter(|path| file_name(path).starts_with("java"));
        let system = SYSTEM.split_whitespace().map(PathBuf::from).chain(settings);
        let libraries = library_folders();
        let variable = env::join_paths(&libraries).ok().filter(|it| !it.is_empty());
        let environment = variable.map(|it| (LIBRARY_PATH.into(), it)).into_iter().collect();
        let mut files =
            Self { shown: system.chain(libraries).collect(), environment, ..Self::default() };
        // These are mostly links into `/usr`, and each mount slows a start.
        files.show_parts(Path::new("/"), &["bin", "sbin", "lib", "lib32", "lib64"]);
        files
    }

    pub fn show(&mut self, path: &Path) {
        self.shown.insert(path.into());
    }

    fn is_within_shown(&self, path: &Path) -> bool {
        path.ancestors().skip(1).any(|folder| self.shown.contains(folder))
    }

    pub fn shown(&self) -> impl Iterator<Item = &PathBuf> {
        self.shown.iter().filter(|path| !self.is_within_shown(path) && path.exists())
    }

    pub fn links(&self) -> impl Iterator<Item = (&PathBuf, &PathBuf)> {
        self.links.iter().filter(|it| !self.is_within_shown(it.0) && !self.shown.contains(it.0))
    }

    pub fn environment(&self) -> Environment {
        let own =
            self.path.iter().filter(|it| !SYSTEM_PATH.iter().any(|usual| *it == Path::new(usual)));
        let path = own.cloned().chain(SYSTEM_PATH.map(PathBuf::from));
        let path = env::join_paths(path).unwrap_or_else(|_| SYSTEM_PATH.join(":").into());
        [("PATH".into(), path)].into_iter().chain(self.environment.clone()).collect()
    }

    /// A job may never start a tool that it names, so one that is broken is no error.
    pub fn show_tool(&mut self, tool: &str, folder: &Path) {
        if let Ok(program) = which::which_in(tool, env::var_os("PATH"), folder) {
            let _ = self.show_program(&program);
        }
    }

    /// Shows a program with its runtime, and returns its path inside. None if it is not the host's.
    pub fn show_program(&mut self, program: &Path) -> EntryResult<Option<PathBuf>> {
        if let Some(known) = self.programs.get(program) {
            return Ok(known.clone());
        }
        self.programs.insert(program.into(), None);
        let is_installed = which::which(file_name(program)).is_ok_and(|found| found == program);
        let behind = if is_installed { behind_shim(program)? } else { program.into() };
        let real =
            fs::canonicalize(&behind).map_err(|error| EntryError::reading(&behind, &error))?;
        let folder = behind.parent().and_then(|it| fs::canonicalize(it).ok()).unwrap_or_default();
        let named = folder.join(file_name(&behind));
        let is_known = self.show_python(&named, &real) || self.show_jdk(&real);
        if !is_known && is_installed {
            // A home folder has a `bin` too, but is no installation.
            let prefix = prefix_of(&real).filter(|it| Some(*it) != env::home_dir().as_deref());
            prefix.inspect(|it| self.show_parts(it, &["lib", "lib64", "libexec"]));
            if unversioned_name(&real) == "cargo" {
                self.show(&real.with_file_name("rustc"));
            }
        } else if !is_known && [&named, &real].iter().any(|it| !self.is_within_shown(it)) {
            return Ok(None);
        }
        self.show(&real);
        self.links.insert(named.clone(), real.clone());
        if is_installed && !self.path.contains(&folder) {
            self.path.push(folder);
        }
        script::interpreters(&real).iter().for_each(|it| self.show_tool(it, Path::new("/")));
        self.programs.insert(program.into(), Some(named.clone()));
        Ok(Some(named))
    }

    /// A part that is a link stays one, so that it shows no more than is shown anyway.
    fn show_parts(&mut self, folder: &Path, parts: &[&str]) {
        for part in parts.iter().map(|part| folder.join(part)) {
            match fs::read_link(&part) {
                Ok(target) => drop(self.links.insert(part, target)),
                Err(_) => self.show(&part),
            }
        }
    }

    fn show_jdk(&mut self, real: &Path) -> bool {
        let is_jdk = |home: &&Path| {
            home.join("bin/java").is_file() && JAVA_CLASSES.iter().any(|it| home.join(it).is_file())
        };
        let home = prefix_of(real).filter(is_jdk);
        home.inspect(|it| self.show_parts(it, &["bin", "lib", "conf", "jre", "release"])).is_some()
    }

    fn show_python(&mut self, named: &Path, real: &Path) -> bool {
        if !is_python(real) {
            return false;
        }
        let venv = prefix_of(named).filter(|it| it.join("pyvenv.cfg").is_file());
        let candidates = prefix_of(real).map(PathBuf::from).into_iter();
        let mut candidates = candidates.chain(venv.and_then(base_of_venv));
        let Some(base) = candidates.find(|it| !standard_libraries(it).is_empty()) else {
            return false;
        };
        self.show_parts(&base, &["bin", "lib", "lib64"]);
        if let Some(venv) = venv {
            self.show_parts(venv, &["lib", "lib64", "pyvenv.cfg"]);
        } else if let Some(user) = env::home_dir().map(|home| home.join(".local")) {
            // Where `pip install --user` puts packages.
            let packages =
                standard_libraries(&base).into_iter().map(|it| user.join("lib").join(it));
            for packages in packages.filter(|it| it.is_dir()) {
                self.show(&packages);
                self.environment.push(("PYTHONUSERBASE".into(), user.clone().into()));
            }
        }
        true
    }
}

/// Where a cluster's modules keep their libraries. The variable may also have a folder of work or a
/// home in it, so only those in a `lib` or `lib64` count.
fn library_folders() -> Vec<PathBuf> {
    let variable = env::var_os(LIBRARY_PATH).unwrap_or_default();
    let named = env::split_paths(&variable).filter(|it| it.is_absolute());
    let is_for_libraries =
        |folder: &PathBuf| folder.iter().rev().take(2).any(|part| part == "lib" || part == "lib64");
    named.filter_map(|it| fs::canonicalize(it).ok()).filter(is_for_libraries).collect()
}

fn is_python(program: &Path) -> bool {
    ["python", "pypy"].contains(&&*unversioned_name(program))
}

fn prefix_of(program: &Path) -> Option<&Path> {
    program.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}

/// The names of the folders that hold one, such as `python3.11`.
fn standard_libraries(prefix: &Path) -> Vec<String> {
    let folders =
        ["lib", "lib64"].into_iter().flat_map(|it| disk::list(&prefix.join(it))).flatten();
    let folders = folders.filter(|it| is_python(it) && it.join("os.py").is_file());
    folders.map(|it| file_name(&it)).collect()
}

/// For a virtual environment whose interpreter is a copy.
fn base_of_venv(venv: &Path) -> Option<PathBuf> {
    let settings = disk::read_text(&venv.join("pyvenv.cfg")).ok()?;
    let home = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
    fs::canonicalize(Path::new(home).parent()?).ok()
}
