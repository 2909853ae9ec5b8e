//! What Linux says of a process.

use std::fs;

/// The memory of a process and all below it, with each shared page counted once.
pub fn tree_gib(process: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    let below = children.split_whitespace().map(|child| tree_gib(child.parse().unwrap()));
    // A process that has ended holds none.
    own_kib(process).unwrap_or(0.0) / f64::from(1 << 20) + below.sum::<f64>()
}

fn own_kib(process: u32) -> Option<f64> {
    let text = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    value.split_whitespace().next()?.parse().ok()
}
