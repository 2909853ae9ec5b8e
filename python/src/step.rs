//! One step of all of an environment's tables.

use pyo3::prelude::*;
use wbw::{Deal, Journal, OpenGame, Opponents};

use crate::coding::{self, ACTION_SIZE, Cell, Coder};
use crate::errors::exception;

/// Each phase of a step is done for this many tables in a row, so that their waits for memory and
/// for divisions overlap.
const GROUP: usize = 32;

/// The parts of some games, while one thread has them.
pub struct InPlay<'a> {
    pub opponents: &'a mut Opponents,
    /// They are the first entrants.
    pub learners: usize,
    /// The seed and the number of each table's game.
    pub deals: &'a mut [(u64, u64)],
    pub journals: &'a mut [Journal],
    pub tables: &'a mut [OpenGame],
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
        let Self { opponents, learners, deals, journals, tables } = self;
        stepped.rewards.resize(tables.len() * learners, 0);
        let has_programs = opponents.has_programs();
        let group = if has_programs { tables.len() } else { GROUP };
        let mut coder = Coder::new();
        let mut decoded = Vec::with_capacity(group);
        let mut actions = rows(actions);
        let mut deals = deals.iter_mut();
        let mut outs = observations.chunks_exact_mut(observations.len() / tables.len());
        let groups = tables.chunks_mut(group).zip(journals.chunks_mut(group));
        for ((tables, journals), rewards) in
            groups.zip(stepped.rewards.chunks_mut(group * learners))
        {
            let inputs = tables.iter().zip(&mut actions);
            decoded.extend(inputs.map(|(table, row)| coding::action(&table.state().view(), row)));
            let games = tables.iter_mut().zip(&mut *journals).zip(rewards.chunks_mut(learners));
            for ((((table, journal), rewards), action), (seed, game)) in
                games.zip(decoded.drain(..)).zip(&mut deals)
            {
                if table.mover().is_some() {
                    rewards
                        .iter_mut()
                        .zip(0..)
                        .for_each(|(it, learner)| *it -= table.score(learner));
                    table.play(action, journal);
                } else {
                    *game = game.wrapping_add(1);
                    *journal = Journal::of(Vec::with_capacity(journal.actions().len()), Vec::new());
                    *table = opponents.open(Deal::shuffled(*seed, *game), journal);
                    opponents.forget();
                }
            }
            if has_programs {
                opponents.play(tables, journals).map_err(exception)?;
            }
            for ((table, rewards), out) in
                tables.iter().zip(rewards.chunks_mut(learners)).zip(&mut outs)
            {
                rewards.iter_mut().zip(0..).for_each(|(it, learner)| *it += table.score(learner));
                stepped.are_over.push(u8::from(table.mover().is_none()));
                observe(&mut coder, table, None, out);
            }
        }
        Ok(())
    }
}

/// With no learner named, it is the one whose turn it is, or the first if the game is over.
pub fn observe(coder: &mut Coder, table: &OpenGame, learner: Option<usize>, out: &mut [Cell]) {
    let turn = table.state().turn_of(learner.or(table.mover()).unwrap_or(0));
    coder.observe(&table.state().view(), turn, out);
}

fn rows(actions: &[u8]) -> impl Iterator<Item = [f32; ACTION_SIZE]> {
    let cells: &[Cell] = actions.as_chunks().0;
    cells.as_chunks().0.iter().map(|row| row.map(f32::from_ne_bytes))
}
