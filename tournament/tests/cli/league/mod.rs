//! A contest over several rounds.

mod check_in;
mod hosting;
mod identity;
mod links;
mod privacy;
mod rounds;
mod rules;
mod shards;
mod support;
