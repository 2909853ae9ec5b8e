//! Confines a program with bubblewrap. The supervisor enforces the caps on memory and processes.

mod filter;
mod host_files;
mod scratch_copies;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use self::host_files::HostFiles;
use super::job::{Access, Job, Word, find};
use crate::disk::cache;
use crate::disk::file_name;
use crate::disk::hash;
use crate::model::{Error, Limits, Result, usage};

const ISOLATION: &str = "--unshare-all --unshare-user --disable-userns --cap-drop ALL \
    --uid 1000 --gid 1000 --hostname sandbox --new-session --die-with-parent --clearenv \
    --seccomp 3 --proc /proc --dev /dev";
/// Its files of `/etc`, which give it a user's name and a `localhost`.
const SETTINGS: [(&str, &str); 3] = [
    ("passwd", "bot:x:1000:1000:bot:/tmp:/bin/sh\n"),
    ("group", "bot:x:1000:\n"),
    ("hosts", "127.0.0.1 localhost sandbox\n"),
];
const ENVIRONMENT: [(&str, &str); 4] =
    [("HOME", SCRATCH), ("USER", "bot"), ("LOGNAME", "bot"), ("LANG", "C.UTF-8")];
/// Where an entry's own files are.
const OWN: &str = "/bot";
/// Where the files that its arguments name are, if `/bot` is its folder.
const NAMED: &str = "/files";
const SCRATCH: &str = "/tmp";
/// The scratch folder and `/dev/shm` are memory too, so each gets a part of the cap on top.
const SCRATCH_SHARE: u64 = 8;
const FILTER: &str = "filter";
/// Bubblewrap takes its filter only as an open file.
const OPEN_FILTER: &str = r#"exec "$@" 3<"$0""#;
/// The byte tells wbw that the sandbox stands. The supervisor looks at each open file, so they are few.
const ENTER: &str = "ulimit -n 1024 2>/dev/null; printf +";

/// Fails if the limits ask for a sandbox, and none starts here.
pub fn check(limits: Limits) -> Result {
    if limits.sandbox_mib.is_none() {
        return Ok(());
    }
    let refuse =
        |why: &str| usage!("the sandbox cannot be enforced here, so nothing was run: {why}");
    if !Path::new("/proc/thread-self/children").exists() {
        return Err(refuse("it needs Linux, with /proc/PID/task/TID/children"));
    } else if which::which("bwrap").is_err() {
        return Err(refuse("install bubblewrap 0.8 or later, as with `apt install bubblewrap`"));
    }
    let words = wrap(&Job::new(find(&["true"], "the sandbox")?, Vec::new(), Path::new("/")), 64)?;
    match Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => Err(refuse(&format!(
            "it needs bubblewrap 0.8 or later, and user namespaces. {}",
            String::from_utf8_lossy(&output.stderr).trim()
        ))),
        Err(error) => Err(refuse(&format!("bubblewrap does not start: {error}"))),
    }
}

/// The command that runs a job where it sees only the system, its runtime and its own files.
pub fn wrap(job: &Job, cap_mib: u64) -> Result<Vec<OsString>> {
    let mut visible = HostFiles::of_system();
    let program = program_inside(job, visible.show_program(&job.program)?);
    job.tools.iter().for_each(|tool| visible.show_tool(tool, &job.folder));
    job.readable.iter().for_each(|path| visible.show(path));

    let settings = settings()?;
    let mut words = Vec::<OsString>::new();
    let mut add =
        |more: &[&dyn AsRef<OsStr>]| words.extend(more.iter().map(|word| word.as_ref().into()));
    add(&[&"/bin/sh", &"-c", &OPEN_FILTER, &settings.join(FILTER)]);
    add(&[&find(&["bwrap"], "the sandbox")?]);
    ISOLATION.split_whitespace().for_each(|word| add(&[&word]));
    let size = ((cap_mib << 20) / SCRATCH_SHARE).to_string();
    [SCRATCH, "/dev/shm"].iter().for_each(|it| add(&[&"--size", &size, &"--tmpfs", it]));
    visible.shown().for_each(|path| add(&[&"--ro-bind-try", path, path]));
    visible.links().for_each(|(link, target)| add(&[&"--symlink", target, link]));
    for (name, _) in SETTINGS {
        add(&[&"--ro-bind", &settings.join(name), &Path::new("/etc").join(name)]);
    }
    match job.access {
        Access::None => add(&[&"--chdir", &SCRATCH]),
        Access::Read if !job.scratch_copies.is_empty() => {
            add(&[&"--size", &size, &"--tmpfs", &OWN, &"--chdir", &OWN]);
            let filling =
                scratch_copies::arguments(&job.folder, Path::new(OWN), &job.scratch_copies)?;
            filling.iter().for_each(|word| add(&[word]));
        }
        Access::Read => add(&[&"--ro-bind", &job.folder, &OWN, &"--chdir", &OWN]),
        Access::Write => add(&[&"--bind", &job.folder, &OWN, &"--chdir", &OWN]),
    }
    let mut command = Vec::new();
    for (index, Word { text, names }) in [&program].into_iter().chain(&job.arguments).enumerate() {
        command.push(names.as_ref().map_or(text.clone(), |path| {
            let top = match (job.access, path.strip_prefix(&job.folder)) {
                (Access::None, _) => OWN,
                (_, Ok(own)) => return Path::new(OWN).join(own).into(),
                (_, Err(_)) => NAMED,
            };
            let inside = Path::new(top).join(index.to_string()).join(file_name(path));
            add(&[&"--ro-bind", path, &inside]);
            inside.into()
        }));
    }
    ENVIRONMENT.iter().for_each(|(name, value)| add(&[&"--setenv", name, value]));
    for (name, value) in visible.environment().iter().chain(&job.environment) {
        add(&[&"--setenv", name, value]);
    }
    ["/", "/dev", "/proc"].iter().for_each(|mount| add(&[&"--remount-ro", mount]));
    let enter = format!(r#"{ENTER}; {}; exec "$@""#, scratch_copies::COPY_ORIGINALS);
    add(&[&"--", &"/bin/sh", &"-c", &enter, &"sandbox"]);
    words.extend(command);
    Ok(words)
}

/// `installed` is where the program is, if it is one of the host's.
fn program_inside(job: &Job, installed: Option<PathBuf>) -> Word {
    match (job.access, job.program.strip_prefix(&job.folder), installed) {
        (Access::None, _, None) => Word::path(job.program.clone()),
        (Access::Read | Access::Write, Ok(own), _) => Word::text(Path::new(OWN).join(own)),
        // An entry with a folder chooses its own program, and gets no file by naming it.
        (_, _, installed) => Word::text(installed.unwrap_or_else(|| job.program.clone())),
    }
}

fn settings() -> Result<PathBuf> {
    let texts = SETTINGS.map(|(name, text)| (name, Vec::from(text)));
    let files: Vec<_> = texts.into_iter().chain([(FILTER, filter::bytes()?)]).collect();
    cache::made("sandbox", &hash::sha256(files.iter().map(|it| &it.1)), |folder| {
        let written =
            files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes));
        written.map_err(|error| Error::writing(folder, &error))
    })
}
