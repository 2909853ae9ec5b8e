//! One step of all of an environment's tables.

use pyo3::prelude::*;

use crate::coding::{self, ACTION_SIZE, Cell, Coder};
use crate::programs::Programs;
use crate::table::{Rules, Script, Table};

/// Each phase of a step is done for this many tables in a row, so that their waits for memory and
/// for divisions overlap.
const GROUP: usize = 32;

/// The parts of some games, while one thread has them.
pub struct InPlay<'a> {
    pub rules: &'a Rules,
    pub scripts: &'a mut [Script],
    pub tables: &'a mut [Table],
    pub programs: Option<&'a mut Programs>,
}

/// What a step gives for each table, besides its observation.
#[derive(Default)]
pub struct Stepped {
    /// One for each learner.
    pub rewards: Vec<i64>,
    pub are_over: Vec<u8>,
}

impl InPlay<'_> {
    pub fn step(
        self,
        actions: &[u8],
        observations: &mut [Cell],
        stepped: &mut Stepped,
    ) -> PyResult<()> {
        let Self { rules, scripts, tables, mut programs } = self;
        for ((script, table), row) in scripts.iter_mut().zip(&*tables).zip(rows(actions)) {
            script.note(table, row);
        }
        stepped.rewards.resize(tables.len() * rules.learners, 0);
        let group = if programs.is_some() { tables.len() } else { GROUP };
        let mut coder = Coder::new();
        let mut decoded = Vec::with_capacity(group);
        let mut actions = rows(actions);
        let mut outs = observations.chunks_exact_mut(observations.len() / tables.len());
        let groups = tables.chunks_mut(group).zip(scripts.chunks_mut(group));
        for ((tables, scripts), rewards) in
            groups.zip(stepped.rewards.chunks_mut(group * rules.learners))
        {
            let inputs = tables.iter().zip(&mut actions);
            decoded.extend(inputs.map(|(table, row)| coding::action(&table.running.view(), row)));
            let games = tables.iter_mut().zip(&*scripts).zip(rewards.chunks_mut(rules.learners));
            for (((table, script), rewards), action) in games.zip(decoded.drain(..)) {
                if table.mover.is_some() {
                    rewards
                        .iter_mut()
                        .zip(0..)
                        .for_each(|(it, learner)| *it -= table.score(learner));
                    table.play_learner(action, &mut ());
                } else {
                    *table = Table::at_start(rules, script, &mut ());
                    programs.iter_mut().for_each(|programs| programs.are_up_to_date = false);
                }
            }
            if let Some(programs) = &mut programs {
                programs.play(rules, scripts, tables)?;
            }
            for ((table, rewards), out) in
                tables.iter().zip(rewards.chunks_mut(rules.learners)).zip(&mut outs)
            {
                rewards.iter_mut().zip(0..).for_each(|(it, learner)| *it += table.score(learner));
                stepped.are_over.push(u8::from(table.mover.is_none()));
                observe(&mut coder, table, None, out);
            }
        }
        Ok(())
    }
}

/// With no learner named, it is the one whose turn it is, or the first if the game is over.
pub fn observe(coder: &mut Coder, table: &Table, learner: Option<usize>, out: &mut [Cell]) {
    let turn = table.running.turn_of(learner.or(table.mover).unwrap_or(0));
    coder.observe(&table.running.view(), turn, out);
}

pub fn rows(actions: &[u8]) -> impl Iterator<Item = [f32; ACTION_SIZE]> {
    let cells: &[Cell] = actions.as_chunks().0;
    cells.as_chunks().0.iter().map(|row| row.map(f32::from_ne_bytes))
}
