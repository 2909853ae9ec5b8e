//! What Linux says of a process.

use std::fs;

fn field(path: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(name))?;
    value.split_whitespace().next().map(str::to_owned)
}

fn mib(path: &str, name: &str) -> Option<f64> {
    Some(field(path, name)?.parse::<f64>().ok()? / 1024.0)
}

/// The first core that this process may use.
pub fn first_core() -> String {
    let cores = field("/proc/self/status", "Cpus_allowed_list:").expect("this part needs Linux");
    cores.chars().take_while(char::is_ascii_digit).collect()
}

/// Its threads' times can still be read then, until it is waited for.
pub fn has_ended(process: u32) -> bool {
    field(&format!("/proc/{process}/status"), "State:").is_none_or(|state| state == "Z")
}

pub fn peak_mib(process: u32) -> Option<f64> {
    mib(&format!("/proc/{process}/status"), "VmHWM:")
}

/// The memory of a process and all below it, with each shared page counted once.
pub fn tree_mib(process: u32) -> Option<f64> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten();
    let children: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    let below = children.split_whitespace().filter_map(|child| tree_mib(child.parse().ok()?));
    Some(mib(&format!("/proc/{process}/smaps_rollup"), "Pss:")? + below.sum::<f64>())
}

pub fn first_thread_seconds(process: u32) -> Option<f64> {
    let nanoseconds = field(&format!("/proc/{process}/task/{process}/schedstat"), "")?;
    Some(nanoseconds.parse::<f64>().ok()? / 1e9)
}
