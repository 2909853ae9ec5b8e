//! The games of an environment. Arrays cross as bytes, and `_games.py` checks all arguments but
//! the stats, the opponents and the actions' values.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use wbw::{Entrant, Lineup, Stats};

use crate::coding::{self, ACTION_SIZE, Cell, Coder, OWN_SIZE, RIVAL_SIZE};
use crate::errors::{exception, refusal};
use crate::table::{Rules, Script, Table};
use crate::thread_local_tables::ThreadLocalTables;

/// Fewer games are over too soon to be worth the wait for the GIL afterwards.
const FEWEST_WITHOUT_GIL: usize = 64;
/// Each phase of a step is done for this many tables in a row, so that their waits for memory and
/// for divisions overlap.
const GROUP: usize = 32;
/// A script has room for this many actions from its start, and so a usual game never moves it.
const USUAL_STEPS: u32 = 1000;

type Bytes<'py> = Bound<'py, PyByteArray>;

#[pyclass(module = "wbw._native")]
pub struct Games {
    rules: Rules,
    scripts: Vec<Script>,
    tables: ThreadLocalTables,
    /// The numbers in an observation.
    width: usize,
}

#[pymethods]
impl Games {
    #[new]
    fn new(
        learners: Vec<(String, [f64; 3])>,
        opponents: Vec<String>,
        steps: u32,
        rivals: usize,
        count: usize,
    ) -> PyResult<Self> {
        let mut entrants = Vec::new();
        let learner_count = learners.len();
        for (name, [speed, strength, luck]) in learners {
            let stats = Stats::try_new(speed, strength, luck).map_err(refusal)?;
            entrants.push(Entrant::driven(name, stats));
        }
        entrants.extend(wbw::compiled_entrants(&wbw::roster(), &opponents).map_err(exception)?);
        let (ours, theirs) = entrants.split_at(learner_count);
        if let Some(twin) = theirs.iter().find(|it| ours.iter().any(|own| own.name() == it.name()))
        {
            return Err(refusal(format!("{} is a learner's name: choose another", twin.name())));
        }
        Ok(Self {
            rules: Rules { lineup: Lineup::new(entrants).map_err(refusal)?, steps },
            scripts: vec![Script::default(); count],
            tables: ThreadLocalTables::default(),
            width: OWN_SIZE + rivals * RIVAL_SIZE,
        })
    }

    /// Everyone's name, in line-up order.
    fn names(&self) -> Vec<&str> {
        self.rules.lineup.entrants().iter().map(Entrant::name).collect()
    }

    /// Begins a game at one table, and plays these actions in it.
    fn start(&mut self, index: usize, seed: u64, game: u64, actions: &[u8]) {
        let room = Vec::with_capacity(self.rules.steps.min(USUAL_STEPS) as usize);
        let mut script = Script { seed, game, actions: room };
        script.actions.extend(rows(actions));
        self.with_tables(|rules, scripts, tables| {
            tables[index] = Table::new(rules, &script, &mut ());
            scripts[index] = script;
        });
    }

    /// The seed and the number of a table's game.
    fn deal(&self, index: usize) -> (u64, u64) {
        (self.scripts[index].seed, self.scripts[index].game)
    }

    /// The actions so far at a table, as `start` takes them.
    fn actions<'py>(&self, py: Python<'py>, index: usize) -> Bound<'py, PyBytes> {
        let numbers = self.scripts[index].actions.as_flattened().iter();
        PyBytes::new(py, &numbers.flat_map(|number| number.to_ne_bytes()).collect::<Vec<_>>())
    }

    /// Plays one action at each table. One whose game is over begins its next instead.
    /// Gives the first learner's observations and rewards, and which games are now over.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<[Bytes<'py>; 3]> {
        refuse_non_finite(actions)?;
        let count = self.scripts.len();
        let width = self.width;
        let mut rewards = Vec::with_capacity(count);
        let mut over = Vec::with_capacity(count);
        let mut play = |observations: &mut [Cell]| {
            self.with_tables(|rules, scripts, tables| {
                for ((script, table), row) in scripts.iter_mut().zip(&*tables).zip(rows(actions)) {
                    script.note(table, row);
                }
                let mut coder = Coder::new();
                let mut decoded = Vec::with_capacity(GROUP);
                let mut actions = rows(actions);
                let mut outs = observations.chunks_exact_mut(width);
                for (tables, scripts) in tables.chunks_mut(GROUP).zip(scripts.chunks(GROUP)) {
                    let inputs = tables.iter().zip(&mut actions);
                    decoded.extend(inputs.map(|(it, row)| coding::action(&it.running.view(), row)));
                    for ((table, script), action) in
                        tables.iter_mut().zip(scripts).zip(decoded.drain(..))
                    {
                        rewards.push((table.step(rules, script, action) as f64).to_ne_bytes());
                        over.push(u8::from(table.mover.is_none()));
                    }
                    for (table, out) in tables.iter().zip(&mut outs) {
                        coder.observe(&table.running.view(), table.first_turn, out);
                    }
                }
            });
        };
        let observations = floats(py, count * width, |cells| {
            if count < FEWEST_WITHOUT_GIL { play(cells) } else { py.detach(|| play(cells)) }
        })?;
        let rewards = PyByteArray::new(py, rewards.as_flattened());
        Ok([observations, rewards, PyByteArray::new(py, &over)])
    }

    /// What one learner sees at each table.
    fn observe<'py>(&mut self, py: Python<'py>, learner: usize) -> PyResult<Bytes<'py>> {
        let width = self.width;
        floats(py, self.scripts.len() * width, |cells| {
            self.with_tables(|_, _, tables| {
                let mut coder = Coder::new();
                for (table, out) in tables.iter().zip(cells.chunks_exact_mut(width)) {
                    coder.observe(&table.running.view(), table.turn_of(learner), out);
                }
            });
        })
    }

    /// The learner whose turn it is at a table, unless the game is over.
    fn mover(&mut self, index: usize) -> Option<usize> {
        self.with_tables(|_, _, tables| tables[index].mover)
    }

    /// The scores at a table, in line-up order.
    fn scores(&mut self, index: usize) -> Vec<i64> {
        self.with_tables(|_, _, tables| {
            let mut scores = vec![0; tables[index].running.game().players().len()];
            for player in tables[index].running.game().players() {
                scores[player.entrant()] = player.record().score();
            }
            scores
        })
    }

    /// The balloon's height, and each player's way from the point below it, in line-up order.
    fn scene(&mut self, index: usize) -> (f64, Vec<(f64, f64)>) {
        self.with_tables(|_, _, tables| {
            let table = &tables[index];
            let game = tables[index].running.game();
            let ways = (0..game.players().len())
                .map(|entrant| game.players()[table.turn_of(entrant)].position())
                .map(|position| position - game.balloon().position);
            (game.balloon().height, ways.map(|way| (way.x, way.y)).collect())
        })
    }

    /// The JSON log of a table's game so far.
    fn log(&self, index: usize) -> PyResult<String> {
        Ok(String::from_utf8(self.scripts[index].log(&self.rules)?)?)
    }
}

impl Games {
    fn with_tables<T>(&mut self, work: impl FnOnce(&Rules, &mut [Script], &mut [Table]) -> T) -> T {
        let Self { rules, scripts, tables, .. } = self;
        tables.with(|tables| {
            if tables.is_empty() {
                tables.extend(scripts.iter().map(|script| Table::new(rules, script, &mut ())));
            }
            work(rules, scripts, tables)
        })
    }
}

fn floats(py: Python<'_>, count: usize, fill: impl FnOnce(&mut [Cell])) -> PyResult<Bytes<'_>> {
    PyByteArray::new_with(py, count * size_of::<Cell>(), |bytes| {
        fill(bytes.as_chunks_mut().0);
        Ok(())
    })
}

fn rows(actions: &[u8]) -> impl Iterator<Item = [f32; ACTION_SIZE]> {
    let cells: &[Cell] = actions.as_chunks().0;
    cells.as_chunks().0.iter().map(|row| row.map(f32::from_ne_bytes))
}

/// Before any table is played, so that a refused step changes nothing.
fn refuse_non_finite(actions: &[u8]) -> PyResult<()> {
    let numbers = || actions.as_chunks().0.iter().map(|&cell| f32::from_ne_bytes(cell));
    // Unlike a search, a fold becomes vector instructions.
    if numbers().fold(true, |all, number| all & number.is_finite()) {
        return Ok(());
    }
    let (at, number) = numbers().enumerate().find(|it| !it.1.is_finite()).unwrap_or_default();
    let place = match (at / ACTION_SIZE, at % ACTION_SIZE) {
        (_, part) if numbers().len() == ACTION_SIZE => format!("action[{part}]"),
        (row, part) => format!("actions[{row}, {part}]"),
    };
    Err(refusal(format!("{place} is {number}: each part must be a finite number, from -1 to 1")))
}
