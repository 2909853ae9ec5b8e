//! Unpacks a `.zip` into the cache.

use std::fs;
use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::disk::{self, cache, file_name, hash};
use crate::model::{Error, Result, usage};
use crate::programs::build::files;

const MAX_FILES: usize = 10_000;
const MAX_MIB: u64 = 256;
const MAX_DEPTH: usize = 32;
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1000;

/// The archive's hash, and a folder that has its contents in a subfolder of the archive's name.
/// An error is worded to follow that name and a colon.
pub fn unpack(path: &Path) -> Result<(String, PathBuf)> {
    if path.metadata().is_ok_and(|it| it.len() > MAX_MIB << 20) {
        return Err(too_large());
    }
    let bytes = fs::read(path).map_err(|error| Error::reading(path, &error))?;
    let sha256 = hash::sha256([&bytes]);
    let name = file_name(path);
    let key = hash::sha256([&sha256, &name]);
    let folder = cache::made("unpacked", &key, |folder| extract(&bytes, &folder.join(&name)))?;
    Ok((sha256, folder))
}

fn extract(bytes: &[u8], folder: &Path) -> Result {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let declared = archive.decompressed_size().unwrap_or(0);
    if archive.len() > MAX_FILES || declared > u128::from(MAX_MIB << 20) {
        return Err(too_large());
    }
    disk::create_folder(folder)?;
    // The sizes that an archive declares may be false.
    let mut room = MAX_MIB << 20;
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(unreadable)?;
        // Some tools on Windows write its own separator.
        let name = file.name().replace('\\', "/");
        let target = folder.join(place_of(&name)?);
        let is_folder = name.ends_with('/');
        let is_taken = target.ancestors().any(Path::is_file) || (!is_folder && target.exists());
        if file.is_symlink() {
            return Err(usage!("it holds a link, {name}: put a copy of the file in its place"));
        } else if is_taken {
            return Err(usage!("two of its files are in the place of {name}: rename one"));
        } else if is_folder {
            disk::create_folder(&target)?;
            continue;
        }
        let mut content = Vec::new();
        let read = file.by_ref().take(room + 1).read_to_end(&mut content);
        let size = read.map_err(|error| unreadable(error.into()))?;
        room = room.checked_sub(size as u64).ok_or_else(too_large)?;
        files::write(&target, content)?;
        if file.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
            make_executable(&target).map_err(|error| Error::writing(&target, &error))?;
        }
    }
    Ok(())
}

fn place_of(name: &str) -> Result<&Path> {
    let place = Path::new(name);
    if !place.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir)) {
        Err(usage!("it holds {name}, which leads out of it: zip only the bot's folder"))
    } else if place.iter().count() > MAX_DEPTH {
        Err(usage!(
            "its folders are over {MAX_DEPTH} deep, which is the limit: zip only the bot's folder"
        ))
    } else if name.len() > MAX_PATH_BYTES || place.iter().any(|it| it.len() > MAX_NAME_BYTES) {
        Err(usage!(
            "a name in it is over {MAX_NAME_BYTES} bytes, or a path over {MAX_PATH_BYTES}: shorten it"
        ))
    } else {
        Ok(place)
    }
}

fn make_executable(path: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    #[cfg(not(unix))]
    let _ = path;
    Ok(())
}

fn too_large() -> Error {
    usage!(
        "it holds over {MAX_FILES} files or {MAX_MIB} MiB, which are the limits: zip only what the bot needs"
    )
}

fn unreadable(error: ZipError) -> Error {
    usage!(
        "it cannot be unpacked ({error}): zip it again, with the usual compression and no password"
    )
}
