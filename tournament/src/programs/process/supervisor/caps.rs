//! The sandbox's caps on a whole family. The kernel's own limits are for one process, and count
//! memory that is only reserved, such as the stacks of threads.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::family::{Member, read};

const MAX_PROCESSES: usize = 64;
const MAX_THREADS: usize = 1024;
/// Bubblewrap has one process outside the sandbox, and one inside.
const WRAPPERS: usize = 2;

/// The cap that a family is over, if there is one.
pub fn excess(family: &[Member], cap_mib: u64) -> Option<String> {
    let family = family.get(WRAPPERS..)?;
    if family.len() > MAX_PROCESSES {
        Some(format!("more than {MAX_PROCESSES} processes"))
    } else if family.iter().map(|it| it.threads.len()).sum::<usize>() > MAX_THREADS {
        Some(format!("more than {MAX_THREADS} threads"))
    } else if holds_more_than(family, cap_mib << 10) {
        Some(format!("more than {cap_mib} MiB of memory, which --memory sets"))
    } else {
        None
    }
}

fn holds_more_than(family: &[Member], cap_kib: u64) -> bool {
    // A thread that has ended shows no memory, and the first may end before the others.
    let statuses = family.iter().filter_map(|member| {
        let statuses = member.threads.iter().map(|it| (&**it, read(&it.join("status"))));
        statuses.into_iter().find(|(_, status)| status.contains("\nRssAnon:"))
    });
    let statuses: Vec<(&Path, String)> = statuses.collect();
    let files: BTreeMap<u64, u64> = statuses.iter().flat_map(|it| memory_files(it.0)).collect();
    let total = |held: &dyn Fn(&Path, &str) -> u64| {
        let held = statuses.iter().map(|(thread, it)| held(thread, it) + kib(it, &["VmPTE:"]));
        held.chain(files.values().copied()).sum::<u64>()
    };
    // The quick count has shared pages more than once, and the exact one is slow.
    let quick = |status: &str| kib(status, &["RssAnon:", "RssShmem:", "VmSwap:"]);
    total(&|_, status| quick(status)) > cap_kib
        && total(&|thread, status| share(thread, &files).unwrap_or_else(|| quick(status))) > cap_kib
}

/// The inode and the size in KiB of each open `memfd`, whose pages belong to no process.
fn memory_files(thread: &Path) -> impl Iterator<Item = (u64, u64)> + use<> {
    let open = fs::read_dir(thread.join("fd")).into_iter().flatten().flatten();
    open.filter_map(|file| {
        let name = fs::read_link(file.path()).ok()?;
        name.as_os_str().as_encoded_bytes().starts_with(b"/memfd:").then_some(())?;
        fs::metadata(file.path()).ok().map(|it| (it.ino(), it.blocks() / 2))
    })
}

/// A process's share of its pages, without those of the files that are counted already.
fn share(thread: &Path, files: &BTreeMap<u64, u64>) -> Option<u64> {
    let summary = read(&thread.join("smaps_rollup"));
    if !summary.contains("\nPss_Anon:") {
        return None;
    }
    let (mut is_counted, mut counted) = (false, 0);
    let mappings = if files.is_empty() { String::new() } else { read(&thread.join("smaps")) };
    for line in mappings.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["Pss:", ..] if is_counted => counted += kib(line, &["Pss:"]),
            [name, ..] if name.ends_with(':') => {}
            [_, _, _, _, inode, name, ..] if name.starts_with("/memfd:") => {
                is_counted = inode.parse().is_ok_and(|inode| files.contains_key(&inode));
            }
            _ => is_counted = false,
        }
    }
    let shared = kib(&summary, &["Pss_Shmem:"]).saturating_sub(counted);
    Some(shared + kib(&summary, &["Pss_Anon:", "SwapPss:"]))
}

fn kib(text: &str, fields: &[&str]) -> u64 {
    let lines = text.lines().filter(|line| fields.iter().any(|it| line.starts_with(it)));
    lines.filter_map(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok()).sum()
}
