//! Tests of the built program, run as users run it. An ignored test says what else it needs.

mod batches;
#[cfg(unix)]
mod bots;
mod compare;
mod compiled_faults;
#[cfg(unix)]
mod counted_games;
#[cfg(unix)]
mod discovery;
mod duels;
#[cfg(unix)]
mod entries;
mod exactness;
mod explain;
#[cfg(unix)]
mod fault_messages;
mod folders;
mod guides;
mod harness;
mod help;
#[cfg(target_os = "linux")]
mod host_limits;
#[cfg(unix)]
mod interruptions;
mod java;
mod kits;
mod leaderboard;
#[cfg(target_os = "linux")]
mod league;
mod library;
mod naming;
mod new;
#[cfg(target_os = "linux")]
mod own_time;
#[cfg(unix)]
mod packages;
mod per_game;
#[cfg(unix)]
mod printed_commands;
#[cfg(target_os = "linux")]
mod processes;
mod programs;
mod ranking;
#[cfg(unix)]
mod received_runs;
mod refusals;
#[cfg(unix)]
mod report;
mod rust_entries;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod sandbox_by_default;
mod shards;
mod stored;
mod tables;
mod tune;
mod users_files;
