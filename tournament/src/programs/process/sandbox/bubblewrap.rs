//! The installed bubblewrap, and what stands in for the options that version 0.6 lacks.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::disk::file_name;
use crate::model::{Error, InFile, Result, usage};
use crate::programs::process::runtimes::find;

const INSTALL: &str = "install bubblewrap 0.6 or later, as with `apt install bubblewrap`";
/// The name of the seccomp filter in the settings folder.
pub const FILTER: &str = "filter";
/// The empty folders there that scratch disks are mounted on, each named as its place inside is.
pub const MOUNT_POINTS: [&str; 3] = ["disks/tmp", "disks/shm", "disks/bot"];
/// Bubblewrap takes its filter only as an open file.
const OPEN_FILTER: &str = r#"exec "$@" 3<"$0""#;
/// Takes a size and the folder of mount points.
const MOUNT_DISKS: &str = r#"for disk in "$1"/*; do mount -n -t tmpfs -o "size=$0" tmpfs "$disk" || exit; done; shift; exec "$@""#;

pub struct Bubblewrap {
    pub program: PathBuf,
    /// Whether it has `--size` and `--disable-userns`, as it has from version 0.8.
    is_recent: bool,
}

pub fn unavailable(why: &str) -> Error {
    usage!("the sandbox cannot be enforced here, so nothing was run: {why}")
}

impl Bubblewrap {
    pub fn find() -> Result<Self> {
        let program = which::which("bwrap").map_err(|_| unavailable(INSTALL))?;
        let help = Command::new(&program).arg("--help").stdin(Stdio::null()).output();
        let help = help.reading(&program)?;
        let help = String::from_utf8_lossy(&help.stdout);
        if !help.contains("--clearenv") {
            return Err(unavailable(&format!("{} is too old: {INSTALL}", program.display())));
        }
        Ok(Self { program, is_recent: help.contains("--disable-userns") })
    }

    /// The start of a command, in which each scratch disk will hold `bytes`.
    pub fn start(&self, settings: &Path, bytes: u64) -> Result<Vec<OsString>> {
        let mut words: Vec<OsString> = Vec::new();
        if !self.is_recent {
            // The disks are mounted first, in a namespace that only this sandbox has.
            words.push(find(&["unshare"]).map_err(|it| it.into_error("the sandbox"))?.into());
            words.extend(["--map-root-user", "--mount", "/bin/sh", "-c"].map(Into::into));
            words.push(MOUNT_DISKS.into());
            words.extend([bytes.to_string().into(), settings.join("disks").into()]);
        }
        words.extend(["/bin/sh", "-c", OPEN_FILTER].map(Into::into));
        words.extend([settings.join(FILTER).into(), self.program.clone().into()]);
        words.extend(["--unshare-all", "--unshare-user", "--seccomp", "3"].map(Into::into));
        // The filter refuses user namespaces too.
        words.extend(self.is_recent.then(|| "--disable-userns".into()));
        Ok(words)
    }

    /// The arguments that put an empty disk of this size, in memory, at `inside`.
    pub fn scratch_disk(&self, settings: &Path, bytes: u64, inside: &str) -> Vec<OsString> {
        if self.is_recent {
            vec!["--size".into(), bytes.to_string().into(), "--tmpfs".into(), inside.into()]
        } else {
            let mounted = settings.join("disks").join(file_name(Path::new(inside)));
            vec!["--bind".into(), mounted.into(), inside.into()]
        }
    }
}
