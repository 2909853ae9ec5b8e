//! Several fields that each play the same games.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use super::broken_bots::refuse_broken_bots;
use crate::entrants::Field;
use crate::model::{
    BotRecord, Commands, ErrorKind, FAULTS_KEPT, Finished, Host, Result, Totals, warnings,
};
use crate::runner::{InOrder, Plan, Runner};

/// Each deal is played once in each field.
pub struct PairedFields<'a> {
    pub runner: &'a Runner,
    pub host: &'a Host,
    pub fields: Vec<Arc<Field>>,
    /// Each field's bots, under the names that messages give them.
    pub bots: Vec<Vec<BotRecord>>,
    pub totals: Vec<Totals>,
}

/// Where some games lie in the whole work, for progress.
#[derive(Clone, Copy, Default)]
pub struct Stage<'a> {
    pub before: u64,
    pub most: u64,
    pub name: &'a str,
    /// When to leave the remaining games unplayed.
    pub deadline: Option<Instant>,
}

impl<'a> PairedFields<'a> {
    pub fn new(runner: &'a Runner, host: &'a Host, fields: Vec<Arc<Field>>) -> Self {
        let totals = fields.iter().map(|field| Totals::new(field.bots.len(), None)).collect();
        let bots = fields.iter().map(|field| field.bots.clone()).collect();
        Self { runner, host, fields, bots, totals }
    }

    /// Plays deals until `take` says that one has settled the matter. They are read in order, so
    /// where it stops does not depend on the threads. Returns false if the stop token ended it.
    pub fn play(
        &mut self,
        games: Range<u64>,
        stage: Stage<'_>,
        mut take: impl FnMut(&[Finished]) -> bool,
    ) -> Result<bool> {
        let size = self.fields.len() as u64;
        let first = games.start;
        let pick = move |number| ((number % size) as usize, first + number / size);
        let plan = Plan::across(self.fields.clone(), self.runner.settings, pick);
        let mut games = InOrder::start(self.runner, plan, 0..size * (games.end - first));
        let mut same_deal = Vec::new();
        loop {
            let more = games.wait();
            for game in &mut games {
                same_deal.push(game);
                if same_deal.len() == self.fields.len() {
                    self.count(&same_deal, first)?;
                    if take(&std::mem::take(&mut same_deal)) {
                        return Ok(true);
                    }
                }
            }
            self.host.progress(stage.before + size * self.played(), stage.most, stage.name);
            match more {
                Ok(true) if stage.deadline.is_some_and(|it| Instant::now() >= it) => {
                    return Ok(true);
                }
                Ok(true) => {}
                Err(error) if error.kind() == ErrorKind::Stopped && self.played() > 0 => {
                    return Ok(false);
                }
                ended => return ended.map(|_| true),
            }
        }
    }

    fn count(&mut self, same_deal: &[Finished], first: u64) -> Result {
        for (index, game) in same_deal.iter().enumerate() {
            self.totals[index].add(game);
            // A search tries far-fetched candidates, in games that are numbered from far on.
            if first == 0 && game.has_faults() {
                refuse_broken_bots(&self.commands(index), &self.totals[index], |_| {
                    FAULTS_KEPT as u64 - 1
                })?;
            }
        }
        Ok(())
    }

    pub fn played(&self) -> u64 {
        self.totals[0].games
    }

    pub fn commands(&self, field: usize) -> Commands<'_> {
        Commands {
            program: &self.host.path,
            bots: &self.bots[field],
            settings: self.runner.settings,
            stored_in: None,
        }
    }

    pub fn fault_reports(&self, field: usize) -> Vec<String> {
        warnings::about_faults(&self.commands(field), &self.totals[field])
    }
}
