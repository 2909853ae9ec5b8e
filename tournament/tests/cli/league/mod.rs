//! A contest over several rounds.

mod automation;
mod blame;
mod check_in;
mod course;
mod hosting;
mod identity;
mod import;
mod kills;
mod links;
mod post;
mod privacy;
mod ranking;
mod rounds;
mod rules;
mod shards;
mod site;
pub mod support;
