//! The bots of a contest together, each under a name of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use wbw_engine::Lineup;

use super::member::Member;
use crate::model::names::{distinct, likeness};
use crate::model::{BotRecord, Host, Result, usage};

pub struct Field {
    pub members: Vec<Member>,
    pub bots: Vec<BotRecord>,
    /// Everyone, in one game.
    pub lineup: Lineup,
}

impl Field {
    pub fn new<'a>(members: impl IntoIterator<Item = &'a Member>) -> Result<Arc<Self>> {
        let members = with_distinct_names(members.into_iter().cloned().collect());
        let lineup = Lineup::new(members.iter().map(Member::entrant));
        let lineup = lineup.map_err(|error| usage!("{error}: name fewer bots"))?;
        let bots = members.iter().map(|member| member.record.clone()).collect();
        Ok(Arc::new(Self { members, bots, lineup }))
    }

    /// The field with one more bot in its first place.
    pub fn with_first(first: &Member, others: &[Member]) -> Result<Arc<Self>> {
        Self::new([first].into_iter().chain(others))
    }

    /// The field of a stored run. An unchanged program keeps the name that it had there, which an
    /// earlier release may have cleaned in another way.
    pub fn as_stored(mut members: Vec<Member>, stored: &[BotRecord]) -> Result<Arc<Self>> {
        for (member, before) in members.iter_mut().zip(stored) {
            if before.is_same_program(&member.record) {
                member.record.name.clone_from(&before.name);
            }
        }
        Self::new(&members)
    }

    /// None if there are no others.
    pub fn without_programs(&self) -> Option<Arc<Self>> {
        Self::new(self.members.iter().filter(|member| member.program.is_none())).ok()
    }

    /// Has the next games played by new processes, which may have drawn other chance at their start.
    pub fn renew(&self) {
        self.members.iter().flat_map(|member| &member.program).for_each(|program| program.renew());
    }

    /// Each program's own time for a game, by name, once it has played one.
    pub fn ms_per_game(&self) -> BTreeMap<String, f64> {
        let time = |bot: &Member| {
            let time = bot.program.as_ref()?.budget.time_per_game()?;
            Some((bot.record.name.clone(), time.as_micros() as f64 / 1e3))
        };
        self.members.iter().filter_map(time).collect()
    }

    pub fn programs(&self) -> usize {
        self.bots.iter().filter(|bot| bot.is_program()).count()
    }
}

pub fn with_distinct_names(mut members: Vec<Member>) -> Vec<Member> {
    let names = distinct(&members.iter().map(|it| it.record.name.as_str()).collect::<Vec<_>>());
    members.iter_mut().zip(names).for_each(|(member, name)| member.record.name = name);
    members
}

/// Says who got which name, where different bots chose the same one.
pub fn note_clashes(members: &[Member], host: &Host) {
    let chosen: Vec<_> = members.iter().map(|member| likeness(&member.record.name)).collect();
    let named = with_distinct_names(members.to_vec());
    for (first, name) in chosen.iter().enumerate().filter(|(n, it)| !chosen[..*n].contains(it)) {
        let rivals = named.iter().zip(&chosen).filter(|(_, chosen)| *chosen == name);
        let rivals: Vec<_> = rivals.map(|(member, _)| &member.record).collect();
        if rivals.iter().any(|bot| bot.bot != rivals[0].bot) {
            let names = rivals.iter().map(|bot| format!("{} plays as {}", bot.bot, bot.name));
            host.note(format!(
                "{} bots are called {}: {}. NAME=BOT gives one a name of your choice.",
                rivals.len(),
                members[first].record.name,
                names.collect::<Vec<_>>().join(", "),
            ));
        }
    }
}
