//! Bots for games that the caller steps through itself, as a training environment does.

use std::sync::Arc;

use wbw_engine::{Entrant, Lineup, Roster};

use super::Contest;
use crate::entrants::{Field, Member, with_distinct_names};
use crate::model::{DEFAULT_STEPS, Result, usage};
use crate::runner::Opponents;

/// Starts [`Opponents`]. Of a contest's settings, only the steps and those for programs matter here.
pub type OpponentsBuilder = Contest<OpponentsOptions>;

/// The settings that only an [`OpponentsBuilder`] has.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpponentsOptions;

impl OpponentsBuilder {
    /// These bots, which are named as on the command line. There may be none.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of_bots(roster, bots)
    }

    /// Builds and starts the programs. In the line-up, the opponents follow your own entrants.
    pub fn start(&self, own: Vec<Entrant>) -> Result<Opponents> {
        let resolver = self.setup.resolver()?;
        let bots = &self.setup.bots;
        let others = if bots.is_empty() { Vec::new() } else { resolver.all(bots)? };
        let others = with_distinct_names(others);
        let is_taken = |name: &&String| own.iter().any(|entrant| entrant.name() == *name);
        if let Some(name) = others.iter().map(|member| &member.record.name).find(is_taken) {
            return Err(usage!("{name} is a learner's name: give that bot another, as NAME=BOT"));
        }
        let lineup = Lineup::new(own.iter().cloned().chain(others.iter().map(Member::entrant)));
        let lineup = lineup.map_err(|error| usage!("{error}"))?;
        let members: Vec<_> = own.iter().map(Member::learner).chain(others).collect();
        let bots = members.iter().map(|member| member.record.clone()).collect();
        resolver.keep_programs_running();
        let field = Arc::new(Field { members, bots, lineup });
        Ok(Opponents::new(field, self.setup.steps.unwrap_or(DEFAULT_STEPS)))
    }
}
