//! Unpacks a `.zip`, as the folder that it was made from.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::disk::{self, cache, file_name, hash};
#[cfg(unix)]
use crate::model::InFile;
use crate::model::{EntryError, EntryResult, Problem, Result, problem};
use crate::programs::build::files;
use crate::programs::languages::common::{
    ENVIRONMENT_MARKS, MAX_FILES, MAX_PATH_BYTES, TOOL_MARKS, is_manifest,
};

const MAX_DEPTH: usize = 32;
const MAX_NAME_BYTES: usize = 255;
const FOR_AN_ENTRY: Room = Room { files: MAX_FILES, mib: 256 };
/// A true archive is read about twice, with some searching for its end.
const MAX_TIMES_READ: u64 = 4;

/// The most that an archive may unpack to. Folders count as files.
#[derive(Clone, Copy)]
pub struct Room {
    pub files: usize,
    pub mib: u64,
}

pub struct Archive {
    zip: ZipArchive<ReadLimitedFile>,
    /// What is to be unpacked, each with its index.
    members: Vec<(usize, String)>,
    /// They are left out.
    pub links: Vec<String>,
    room: Room,
}

/// A file that fails once too much of it is read. A false archive can otherwise have the reader
/// search it again for each of its bytes.
struct ReadLimitedFile(io::Take<BufReader<File>>);

impl Read for ReadLimitedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for ReadLimitedFile {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.get_mut().seek(to)
    }
}

/// Unpacks an entry into the cache, in a subfolder of the archive's name. Returns its hash, the folder
/// above that, and the links that were left out.
pub fn unpack(path: &Path) -> EntryResult<(String, PathBuf, Vec<String>)> {
    let mut archive = Archive::open(path, FOR_AN_ENTRY)?;
    let sha256 = hash::sha256([disk::read_bytes(path).map_err(EntryError::unreadable)?]);
    let name = file_name(path);
    let key = hash::sha256([&sha256, &name]);
    let base = cache::made("archives", &key, |folder| archive.extract(&folder.join(&name)))?;
    Ok((sha256, base, archive.links))
}

impl Archive {
    /// Reads the list of its files, and refuses it if that alone shows a reason.
    pub fn open(path: &Path, room: Room) -> EntryResult<Self> {
        let file = File::open(path).map_err(|error| EntryError::reading(path, &error))?;
        let size = file.metadata().map_or(0, |it| it.len());
        if size > room.mib << 20 {
            return Err(room.refusal().into());
        }
        let file = ReadLimitedFile(BufReader::new(file).take(MAX_TIMES_READ * size + (1 << 20)));
        let mut zip = ZipArchive::new(file).map_err(unreadable)?;
        let mut listed = Vec::new();
        for index in 0..zip.len() {
            let member = zip.by_index_raw(index).map_err(unreadable)?;
            // A Mac writes UTF-8 without saying so, and some tools write the separator of Windows.
            let name = str::from_utf8(member.name_raw()).unwrap_or(member.name());
            listed.push((index, name.replace('\\', "/"), member.is_symlink(), member.size()));
        }
        let of_tools = tool_folders(listed.iter().map(|(_, name, ..)| Path::new(name)));
        let mut archive = Self { zip, members: Vec::new(), links: Vec::new(), room };
        let mut places = BTreeSet::new();
        let mut bytes: u64 = 0;
        for (index, name, is_link, size) in listed {
            // Dropbox begins with the top folder itself.
            if name == "/" || Path::new(&name).ancestors().any(|it| of_tools.contains(it)) {
                continue;
            }
            places.extend(place_of(&name)?.ancestors().map(PathBuf::from));
            bytes = bytes.saturating_add(size);
            if places.len() > room.files || bytes > room.mib << 20 {
                return Err(room.refusal().into());
            }
            if is_link { archive.links.push(name) } else { archive.members.push((index, name)) }
        }
        Ok(archive)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|(_, name)| &**name)
    }

    pub fn extract(&mut self, folder: &Path) -> EntryResult {
        disk::create_folder(folder)?;
        // The sizes that an archive declares may be false.
        let mut room = self.room.mib << 20;
        for (index, name) in &self.members {
            let mut file = self.zip.by_index(*index).map_err(unreadable)?;
            let target = folder.join(name);
            let is_folder = name.ends_with('/') || name.ends_with("/.") || name == ".";
            if target.ancestors().any(Path::is_file) || (!is_folder && target.exists()) {
                let clash =
                    problem!(Unreadable, "has two files in the place of {name}: rename one");
                return Err(clash.into());
            } else if is_folder {
                disk::create_folder(&target.components().collect::<PathBuf>())?;
                continue;
            }
            let mut content = Vec::new();
            let read = file.by_ref().take(room + 1).read_to_end(&mut content);
            let size = read.map_err(|error| unreadable(error.into()))?;
            room = room.checked_sub(size as u64).ok_or_else(|| self.room.refusal())?;
            files::write(&target, content)?;
            #[cfg(unix)]
            if file.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
                let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
                std::fs::set_permissions(&target, executable).writing(&target)?;
            }
        }
        Ok(())
    }
}

/// The folders among these paths that a tool has made, as a virtual environment is.
fn tool_folders<'a>(paths: impl Iterator<Item = &'a Path> + Clone) -> BTreeSet<PathBuf> {
    let marks = if paths.clone().any(is_manifest) { ENVIRONMENT_MARKS } else { TOOL_MARKS };
    let places = paths.flat_map(|path| path.ancestors().take(MAX_DEPTH));
    let folders = places.filter_map(|place| match &*file_name(place) {
        ".git" | "__MACOSX" => Some(place),
        name if marks.contains(&name) => place.parent().filter(|it| it.file_name().is_some()),
        _ => None,
    });
    folders.map(PathBuf::from).collect()
}

fn place_of(name: &str) -> Result<&Path, Problem> {
    let place = Path::new(name);
    let is_odd = |c: char| c == '\0' || cfg!(windows) && (c < ' ' || "<>:\"|?*".contains(c));
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let fix = "zip only the bot's folder";
    if !place.components().all(is_inside) {
        Err(problem!(OutsideFile, "holds {name}, which leads out of it: {fix}"))
    } else if name.contains(is_odd) {
        Err(problem!(Unreadable, "holds {name:?}, which no file here can be called: rename it"))
    } else if place.iter().count() > MAX_DEPTH {
        Err(problem!(TooLarge, "has folders over {MAX_DEPTH} deep, which is the limit: {fix}"))
    } else if name.len() > MAX_PATH_BYTES || place.iter().any(|it| it.len() > MAX_NAME_BYTES) {
        Err(problem!(
            TooLarge,
            "has a name over {MAX_NAME_BYTES} bytes, or a path over {MAX_PATH_BYTES}: shorten it"
        ))
    } else {
        Ok(place)
    }
}

impl Room {
    fn refusal(self) -> Problem {
        let Self { files, mib } = self;
        problem!(
            TooLarge,
            "is over the limit of {files} files or {mib} MiB: zip only what is needed"
        )
    }
}

fn unreadable(error: ZipError) -> Problem {
    problem!(
        Unreadable,
        "cannot be unpacked ({error}): zip it again, with the usual compression and no password"
    )
}
