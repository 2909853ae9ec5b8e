//! The sandbox's caps on all of a bot's processes together. The kernel's own limits are for one
//! process, and count memory that is only reserved, such as the stacks of threads.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use procfs_core::process::{MemoryMap, MemoryMaps, Status};

use crate::programs::process::proc_files::{ProcessIds, parse};

const MAX_PROCESSES: usize = 64;
const MAX_THREADS: usize = 1024;

/// The cap that these processes are over, if there is one.
pub fn passed_cap(processes: &[ProcessIds], cap_mib: u64) -> Option<String> {
    if processes.len() > MAX_PROCESSES {
        Some(format!("more than {MAX_PROCESSES} processes"))
    } else if processes.iter().map(|it| it.threads.len()).sum::<usize>() > MAX_THREADS {
        Some(format!("more than {MAX_THREADS} threads"))
    } else if holds_more_than(processes, cap_mib << 20) {
        Some(format!("more than {cap_mib} MiB of memory"))
    } else {
        None
    }
}

fn holds_more_than(processes: &[ProcessIds], cap: u64) -> bool {
    let statuses: Vec<_> = processes.iter().filter_map(living_thread).collect();
    let files: BTreeMap<u64, u64> = statuses.iter().flat_map(|it| memory_files(&it.0)).collect();
    let page_tables = statuses.iter().filter_map(|(_, status)| status.vmpte).sum::<u64>() << 10;
    let others = page_tables + files.values().sum::<u64>();

    // The quick count has shared pages more than once, and the exact one is slow.
    let quick =
        |it: &Status| [it.rssanon, it.rssshmem, it.vmswap].iter().flatten().sum::<u64>() << 10;
    let exact =
        |(thread, status): &(PathBuf, Status)| share(thread, &files).unwrap_or(quick(status));
    others + statuses.iter().map(|(_, status)| quick(status)).sum::<u64>() > cap
        && others + statuses.iter().map(exact).sum::<u64>() > cap
}

/// A thread that has ended shows no memory, and the first may end before the others.
fn living_thread(process: &ProcessIds) -> Option<(PathBuf, Status)> {
    process.threads.iter().find_map(|&thread| {
        let folder = process.thread_folder(thread);
        let status = parse::<Status>(folder.join("status")).filter(|it| it.rssanon.is_some())?;
        Some((folder, status))
    })
}

/// The inode and the size of each open `memfd`, whose pages belong to no process.
fn memory_files(thread: &Path) -> impl Iterator<Item = (u64, u64)> + use<> {
    let open = fs::read_dir(thread.join("fd")).into_iter().flatten().flatten();
    open.filter_map(|file| {
        let name = fs::read_link(file.path()).ok()?;
        name.as_os_str().as_encoded_bytes().starts_with(b"/memfd:").then_some(())?;
        fs::metadata(file.path()).ok().map(|it| (it.ino(), it.blocks() * 512))
    })
}

/// A process's share of its pages, without those of the files that are counted already.
fn share(thread: &Path, files: &BTreeMap<u64, u64>) -> Option<u64> {
    let bytes = |map: &MemoryMap, key| map.extension.map.get(key).copied();
    let mut counted = 0;
    if !files.is_empty() {
        let maps = parse::<MemoryMaps>(thread.join("smaps"))?;
        let of_files = maps.iter().filter(|map| files.contains_key(&map.inode));
        counted = of_files.filter_map(|map| bytes(map, "Pss")).sum();
    }
    let summary = parse::<MemoryMaps>(thread.join("smaps_rollup"))?.0.pop()?;
    let shared = bytes(&summary, "Pss_Shmem")?.saturating_sub(counted);
    Some(shared + bytes(&summary, "Pss_Anon")? + bytes(&summary, "SwapPss")?)
}
