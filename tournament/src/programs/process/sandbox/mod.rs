//! Confines a program with bubblewrap. The supervisor enforces the caps on memory and processes.

mod bubblewrap;
mod filter;
mod host_files;
mod restrictions;
mod scratch_copies;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use self::bubblewrap::{Bubblewrap, FILTER, MOUNT_POINTS, unavailable};
use self::host_files::HostFiles;
use super::job::{Access, Job, Word};
use super::runtimes::find;
use crate::disk::{self, cache, file_name, hash};
use crate::model::{EntryResult, Host, InFile, Limits, Result};

const ISOLATION: &str = "--cap-drop ALL --uid 1000 --gid 1000 --hostname sandbox --new-session \
    --die-with-parent --clearenv --proc /proc --dev /dev --chdir /";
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
/// The byte tells wbw that the sandbox stands, so all that an entry can make fail comes after it.
/// The supervisor looks at each open file, so they are few.
const ENTER: &str = r#"ulimit -n 1024 2>/dev/null; printf +; cd "$1" || exit; shift; unset OLDPWD"#;

/// Fails if the limits ask for a sandbox, and none starts here.
pub fn check(limits: Limits) -> Result {
    if limits.sandbox_mib.is_none() {
        return Ok(());
    }
    if !cfg!(target_os = "linux") {
        return Err(unavailable("it needs Linux"));
    } else if !Path::new("/proc/thread-self/children").exists() {
        return Err(unavailable("it needs a kernel that has /proc/PID/task/TID/children"));
    }
    let bubblewrap = Bubblewrap::find()?.program;
    let trial = || wrap(&Job::new(find(&["true"])?, Vec::new(), Path::new("/")), 64);
    let job = trial().map_err(|error| error.into_error("the sandbox"))?;
    let said = match job.command().stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => error.to_string(),
    };
    let real = bubblewrap.canonicalize().unwrap_or(bubblewrap);
    let fixes = restrictions::fixes(&said, &real, Path::new("/"));
    Err(fixes.iter().fold(unavailable(&said), |error, fix| error.with_hint(fix)))
}

/// The job as this host starts it. With a cap on memory, that is in the sandbox.
pub fn confine(job: Job, cap_mib: Option<u64>, host: &Host) -> EntryResult<Job> {
    let reads_shared_memory = job.reads_shared_memory;
    let job = if let Some(cap) = cap_mib { wrap(&job, cap)? } else { job };
    Ok(Job { reads_shared_memory, cap_mib, has_supervisor: host.has_supervisor, ..job })
}

/// The job that runs another where it sees only the system, its runtime and its own files.
fn wrap(job: &Job, cap_mib: u64) -> EntryResult<Job> {
    let mut visible = HostFiles::of_system();
    let program = program_inside(job, visible.show_program(&job.program)?);
    job.tools.iter().for_each(|tool| visible.show_tool(tool, &job.folder));
    job.readable.iter().for_each(|path| visible.show(path));

    let settings = settings()?;
    let bubblewrap = Bubblewrap::find()?;
    let disk_bytes = (cap_mib << 20) / SCRATCH_SHARE;
    let scratch_disk = |inside| bubblewrap.scratch_disk(&settings, disk_bytes, inside);
    let mut words = bubblewrap.start(&settings, disk_bytes)?;
    words.extend(ISOLATION.split_whitespace().map(Into::into));
    words.extend([SCRATCH, "/dev/shm"].into_iter().flat_map(scratch_disk));
    let mut add =
        |more: &[&dyn AsRef<OsStr>]| words.extend(more.iter().map(|word| word.as_ref().into()));
    visible.shown().for_each(|path| add(&[&"--ro-bind-try", path, path]));
    visible.links().for_each(|(link, target)| add(&[&"--symlink", target, link]));
    for (name, _) in SETTINGS {
        add(&[&"--ro-bind", &settings.join(name), &Path::new("/etc").join(name)]);
    }
    match job.access {
        Access::None => {}
        Access::Read if !job.scratch_copies.is_empty() => {
            let filling =
                scratch_copies::arguments(&job.folder, Path::new(OWN), &job.scratch_copies)?;
            scratch_disk(OWN).iter().chain(&filling).for_each(|word| add(&[word]));
        }
        Access::Read => add(&[&"--ro-bind", &job.folder, &OWN]),
        Access::Write => add(&[&"--bind", &job.folder, &OWN]),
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
    let works_in = match job.access {
        Access::None => SCRATCH.into(),
        Access::Read | Access::Write => Path::new(OWN).join(&job.works_in),
    };
    add(&[&"--", &"/bin/sh", &"-c", &enter, &"sandbox", &works_in]);
    let program = words.remove(0).into();
    let arguments = words.into_iter().chain(command).map(Word::text).collect();
    // It starts elsewhere, since a build may have locked its own folder.
    Ok(Job::new(program, arguments, Path::new("/")))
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
        MOUNT_POINTS.iter().try_for_each(|it| disk::create_folder(&folder.join(it)))?;
        let written =
            files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes));
        written.writing(folder)
    })
}
