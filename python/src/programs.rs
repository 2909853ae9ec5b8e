//! The turns of opponents that are programs, which are asked for at all tables together.

use std::collections::BTreeSet;

use pyo3::prelude::*;
use wbw::{Fault, Match, Opponents};

use crate::errors::{exception, refusal};
use crate::table::{Rules, Script, Table};

pub struct Programs {
    /// None once the environment is closed.
    opponents: Option<Opponents>,
    /// Whether they know the tables' present games, up to the present turns.
    pub are_up_to_date: bool,
    have_faulted: BTreeSet<usize>,
    pub warnings: Vec<String>,
}

impl Programs {
    /// None if all of the opponents are compiled in.
    pub fn among(opponents: Opponents) -> Option<Self> {
        opponents.programs().next()?;
        Some(Self {
            opponents: Some(opponents),
            are_up_to_date: false,
            have_faulted: BTreeSet::new(),
            warnings: Vec::new(),
        })
    }

    pub fn close(&mut self) {
        self.opponents = None;
    }

    /// Plays on until each table waits for a learner, or is over. Programs can only begin all their
    /// games together, so a new game at one table takes the others through their scripts again.
    pub fn play(
        &mut self,
        rules: &Rules,
        scripts: &mut [Script],
        tables: &mut [Table],
    ) -> PyResult<()> {
        let closed = || refusal("the environment is closed: make another");
        let opponents = self.opponents.as_mut().ok_or_else(closed)?;
        // It stays false after an error.
        if !std::mem::take(&mut self.are_up_to_date) {
            for (table, script) in tables.iter_mut().zip(&*scripts) {
                *table = Table::at_start(rules, script, &mut ());
                table.follow_learners(rules, script, &mut ());
            }
            let games: Vec<_> = tables.iter().map(|table| &table.running).collect();
            opponents.begin(&games).map_err(exception)?;
        }
        while let Some(program) = busiest(opponents, tables) {
            let games = games_where(tables, |table| table.mover == Some(program));
            let indexes: Vec<_> = games.iter().map(|(index, _)| *index).collect();
            let answers = opponents.act(program, &games).map_err(exception)?;
            for (index, answer) in indexes.into_iter().zip(answers) {
                if let Err(fault) = &answer
                    && self.have_faulted.insert(program)
                {
                    self.warnings.push(warning(rules.lineup.entrants()[program].name(), fault));
                }
                tables[index].play_program(&mut scripts[index], answer);
                tables[index].follow_learners(rules, &scripts[index], &mut ());
            }
        }
        let ended = games_where(tables, |table| table.mover.is_none() && !table.has_told_scores);
        opponents.end(&ended).map_err(exception)?;
        tables.iter_mut().for_each(|table| table.has_told_scores = table.mover.is_none());
        self.are_up_to_date = true;
        Ok(())
    }
}

/// The program that the most tables wait for.
fn busiest(opponents: &Opponents, tables: &[Table]) -> Option<usize> {
    let waiting = |program| tables.iter().filter(|table| table.mover == Some(program)).count();
    let (most, program) = opponents.programs().map(|program| (waiting(program), program)).max()?;
    (most > 0).then_some(program)
}

fn games_where(tables: &[Table], holds: impl Fn(&Table) -> bool) -> Vec<(usize, &Match)> {
    let found = tables.iter().enumerate().filter(|(_, table)| holds(table));
    found.map(|(index, table)| (index, &table.running)).collect()
}

fn warning(name: &str, Fault { cause, message, evidence, .. }: &Fault) -> String {
    let cause = cause.key();
    format!(
        "{name} faulted, and stands still for the rest of that game. {cause}: {message}\n{evidence}"
    )
}
