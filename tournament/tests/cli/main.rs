//! Tests of the built program, run as users run it. An ignored test says what else it needs.

mod batches;
#[cfg(unix)]
mod blame;
#[cfg(unix)]
mod bots;
mod compare;
#[cfg(unix)]
mod discovery;
mod duels;
#[cfg(unix)]
mod entries;
mod exactness;
mod explain;
mod folders;
mod guides;
mod harness;
mod help;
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
mod naming;
mod new;
#[cfg(unix)]
mod packages;
mod per_game;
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
mod shards;
#[cfg(target_os = "linux")]
mod shortages;
mod stored;
mod tables;
mod tune;
