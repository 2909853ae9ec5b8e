//! A read-only folder in which some paths can be written, whether or not they exist yet.
//!
//! The folder is a scratch disk, with each of its other files mounted read-only in its place.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::model::{EntryError, EntryResult, problem};

/// Where the originals of the writable paths are.
const ORIGINALS: &str = "/saved";
/// Copies them into the working folder.
pub const COPY_ORIGINALS: &str = "if [ -d /saved ]; then cp -R /saved/. . || exit; fi";
/// Bubblewrap takes only so many arguments.
const MAX_MOUNTS: usize = 1000;

/// Bubblewrap's arguments that fill the scratch disk `inside` from `folder`.
pub fn arguments(folder: &Path, inside: &Path, writable: &[PathBuf]) -> EntryResult<Vec<OsString>> {
    let mut words: Vec<OsString> = Vec::new();
    let mut mounts = 0;
    let mut waiting = vec![PathBuf::new()];
    while let Some(parent) = waiting.pop() {
        let listed = disk::list(&folder.join(&parent));
        for path in listed.map_err(|error| EntryError::reading(folder, &error))? {
            let own = parent.join(path.file_name().unwrap_or_default());
            let place = inside.join(&own);
            // A mount would follow a link on the host, so a link stays one.
            if let Ok(target) = fs::read_link(&path) {
                words.extend(["--symlink".into(), target.into(), place.into()]);
            } else if writable.contains(&own) {
                words.extend([
                    "--ro-bind".into(),
                    path.into(),
                    Path::new(ORIGINALS).join(own).into(),
                ]);
            } else if path.is_dir() && writable.iter().any(|it| it.starts_with(&own)) {
                words.extend(["--dir".into(), place.into()]);
                waiting.push(own);
            } else {
                words.extend(["--ro-bind".into(), path.into(), place.into()]);
            }
            mounts += 1;
        }
    }
    if mounts > MAX_MOUNTS {
        let fix = "move them to a subfolder";
        let limit = "which is the limit in the sandbox";
        let problem =
            problem!(TooLarge, "has over {MAX_MOUNTS} files beside its saves, {limit}: {fix}");
        return Err(problem.into());
    }
    Ok(words)
}
