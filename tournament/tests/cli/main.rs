//! Tests of the built program, run as users run it. An ignored test says what else it needs.

mod batches;
#[cfg(unix)]
mod blame;
#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod discovery;
#[cfg(unix)]
mod entries;
mod exactness;
mod folders;
mod guides;
mod harness;
#[cfg(unix)]
mod interruptions;
mod java;
mod keeping;
mod kits;
mod leaderboard;
#[cfg(target_os = "linux")]
mod league;
mod library;
mod misbehaving;
mod new;
#[cfg(unix)]
mod packages;
#[cfg(target_os = "linux")]
mod processes;
mod programs;
mod ranking;
#[cfg(unix)]
mod received_runs;
mod refusals;
#[cfg(unix)]
mod reproducing;
mod rust_entries;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod sandbox_by_default;
mod second_day;
mod shards;
#[cfg(target_os = "linux")]
mod shortages;
mod stored;
mod tables;
mod workbench;
