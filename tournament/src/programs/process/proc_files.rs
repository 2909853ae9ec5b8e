//! What Linux's `/proc` says of processes and threads. Elsewhere it says nothing.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use procfs_core::FromRead;
use procfs_core::process::Stat;

/// A process and its threads, by their numbers.
pub struct ProcessIds {
    pub pid: i32,
    pub threads: Vec<i32>,
}

impl ProcessIds {
    pub fn stat(&self) -> Option<Stat> {
        parse(format!("/proc/{}/stat", self.pid))
    }

    pub fn thread_folder(&self, thread: i32) -> PathBuf {
        format!("/proc/{}/task/{thread}", self.pid).into()
    }
}

/// A bot chooses some of the names in these files, and need not keep to UTF-8.
pub fn read(path: impl AsRef<Path>) -> String {
    let mut bytes = Vec::with_capacity(4096);
    // With `take`, it does not ask for a size that such a file lacks.
    let _ = fs::File::open(path).and_then(|file| file.take(u64::MAX).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// None if the file is not there, as when its process has ended.
pub fn parse<T: FromRead>(path: impl AsRef<Path>) -> Option<T> {
    let text = Some(read(path)).filter(|text| !text.is_empty())?;
    T::from_read(text.as_bytes()).ok()
}

/// These processes and all below them. Parents come before their children.
pub fn with_descendants(mut pids: Vec<i32>) -> Vec<ProcessIds> {
    let mut processes = Vec::new();
    while let Some(&pid) = pids.get(processes.len()) {
        let folders = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        let threads = folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok());
        let process = ProcessIds { pid, threads: threads.collect() };
        for &thread in &process.threads {
            let children = read(process.thread_folder(thread).join("children"));
            for child in children.split_whitespace().filter_map(|child| child.parse().ok()) {
                if !pids.contains(&child) {
                    pids.push(child);
                }
            }
        }
        processes.push(process);
    }
    processes
}
