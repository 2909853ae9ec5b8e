//! The games of an environment. Arrays cross as bytes, and `_games.py` checks all arguments but
//! the stats, the opponents and the actions' values.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use wbw::{Entrant, OpponentsBuilder, Stats};

use crate::background::run_in_background;
use crate::coding::{ACTION_SIZE, Cell, Coder, OWN_SIZE, RIVAL_SIZE};
use crate::contests::Settings;
use crate::errors::refusal;
use crate::programs::Programs;
use crate::step::{InPlay, Stepped, observe, rows};
use crate::table::{Rules, Script, Table};
use crate::thread_local_tables::ThreadLocalTables;

/// Fewer games are over too soon to be worth the wait for the GIL afterwards.
const FEWEST_WITHOUT_GIL: usize = 64;
/// A script has room for this many actions from its start, and so a usual game never moves it.
const USUAL_STEPS: u32 = 1000;

type Bytes<'py> = Bound<'py, PyByteArray>;
/// A script's actions, answers and faults, as a pickle holds them.
type Turns<B> = (B, B, Vec<(String, String)>);

#[pyclass(module = "wbw._native")]
pub struct Games {
    rules: Rules,
    scripts: Vec<Script>,
    tables: ThreadLocalTables,
    /// The lock is never taken. It only lets Python hand the games to another thread.
    programs: Option<Mutex<Programs>>,
    /// The numbers in an observation.
    width: usize,
}

#[pymethods]
impl Games {
    #[new]
    fn new(
        learners: Vec<(String, [f64; 3])>,
        opponents: Settings,
        steps: u32,
        rivals: usize,
        count: usize,
        listener: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let mut entrants = Vec::new();
        for (name, [speed, strength, luck]) in &learners {
            let stats = Stats::try_new(*speed, *strength, *luck).map_err(refusal)?;
            entrants.push(Entrant::driven(name, stats));
        }
        let opponents = run_in_background(listener, |caller| {
            let builder = OpponentsBuilder::new(wbw::roster(), &opponents.bots);
            opponents.apply(builder, caller).start(entrants)
        })?;
        Ok(Self {
            rules: Rules { lineup: opponents.lineup().clone(), learners: learners.len(), steps },
            scripts: vec![Script::default(); count],
            tables: ThreadLocalTables::default(),
            programs: Programs::among(opponents).map(Mutex::new),
            width: OWN_SIZE + rivals * RIVAL_SIZE,
        })
    }

    /// Everyone's name, in line-up order.
    fn names(&self) -> Vec<&str> {
        self.rules.lineup.entrants().iter().map(Entrant::name).collect()
    }

    /// Begins a game at one table, and plays these turns in it.
    fn start(&mut self, index: usize, seed: u64, game: u64, turns: Turns<Vec<u8>>) {
        let (actions, answers, faults) = turns;
        let room = Vec::with_capacity(self.rules.steps.min(USUAL_STEPS) as usize);
        let answers = answers.as_chunks().0.as_chunks().0.iter();
        let answers = answers.map(|row| row.map(f64::from_ne_bytes)).collect();
        let mut script = Script { seed, game, actions: room, answers, faults };
        script.actions.extend(rows(&actions));
        self.borrow(|InPlay { rules, scripts, tables, programs }| {
            tables[index] = Table::after(rules, &script, &mut ());
            scripts[index] = script;
            programs.into_iter().for_each(|programs| programs.are_up_to_date = false);
        });
    }

    /// The seed and the number of a table's game.
    fn deal(&self, index: usize) -> (u64, u64) {
        (self.scripts[index].seed, self.scripts[index].game)
    }

    /// The turns so far at a table, as `start` takes them.
    fn turns<'py>(&self, py: Python<'py>, index: usize) -> Turns<Bound<'py, PyBytes>> {
        let Script { actions, answers, faults, .. } = &self.scripts[index];
        let actions = actions.as_flattened().iter().flat_map(|number| number.to_ne_bytes());
        let answers = answers.as_flattened().iter().flat_map(|number| number.to_ne_bytes());
        let bytes = |bytes: Vec<u8>| PyBytes::new(py, &bytes);
        (bytes(actions.collect()), bytes(answers.collect()), faults.clone())
    }

    /// Plays one learner's action at each table. One whose game is over begins its next instead.
    /// Gives the next learner's observation, each learner's reward, and which games are now over.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<[Bytes<'py>; 3]> {
        refuse_non_finite(actions)?;
        let count = self.scripts.len();
        let keeps_gil = count < FEWEST_WITHOUT_GIL && self.programs.is_none();
        let mut stepped = Stepped::default();
        let observations = floats(py, count * self.width, |cells| {
            let mut play = || self.with_games(|games| games.step(actions, cells, &mut stepped))?;
            if keeps_gil { play() } else { py.detach(play) }
        })?;
        let rewards: Vec<_> = stepped.rewards.iter().map(|&it| (it as f64).to_ne_bytes()).collect();
        let rewards = PyByteArray::new(py, rewards.as_flattened());
        Ok([observations, rewards, PyByteArray::new(py, &stepped.are_over)])
    }

    /// What one learner sees at each table, or with None the learner whose turn it is.
    fn observe<'py>(&mut self, py: Python<'py>, learner: Option<usize>) -> PyResult<Bytes<'py>> {
        let width = self.width;
        floats(py, self.scripts.len() * width, |cells| {
            self.with_games(|games| {
                let mut coder = Coder::new();
                for (table, out) in games.tables.iter().zip(cells.chunks_exact_mut(width)) {
                    observe(&mut coder, table, learner, out);
                }
            })
        })
    }

    /// The learner whose turn it is at a table, unless the game is over.
    fn mover(&mut self, index: usize) -> PyResult<Option<usize>> {
        self.with_games(|games| games.tables[index].mover)
    }

    /// A byte for each table: the learner whose turn it is, or 0 if the game is over.
    fn movers<'py>(&mut self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        let mover = |table: &Table| table.mover.unwrap_or(0) as u8;
        let movers: Vec<u8> = self.with_games(|games| games.tables.iter().map(mover).collect())?;
        Ok(PyByteArray::new(py, &movers))
    }

    /// The scores at a table, in line-up order.
    fn scores(&mut self, index: usize) -> PyResult<Vec<i64>> {
        self.with_games(|InPlay { rules, tables, .. }| {
            (0..rules.lineup.entrants().len()).map(|entrant| tables[index].score(entrant)).collect()
        })
    }

    /// The balloon's height, and each player's way from the point below it, in line-up order.
    fn scene(&mut self, index: usize) -> PyResult<(f64, Vec<(f64, f64)>)> {
        self.with_games(|games| {
            let running = &games.tables[index].running;
            let game = running.game();
            let ways = (0..game.players().len())
                .map(|entrant| game.players()[running.turn_of(entrant)].position())
                .map(|position| position - game.balloon().position);
            (game.balloon().height, ways.map(|way| (way.x, way.y)).collect())
        })
    }

    /// The JSON log of a table's game so far.
    fn log(&self, index: usize) -> PyResult<String> {
        Ok(String::from_utf8(self.scripts[index].log(&self.rules)?)?)
    }

    /// The first fault of each program, once.
    fn take_warnings(&mut self) -> Vec<String> {
        programs_in(&mut self.programs).map_or(Vec::new(), |it| std::mem::take(&mut it.warnings))
    }

    /// Ends the programs.
    fn close(&mut self, py: Python<'_>) {
        py.detach(|| programs_in(&mut self.programs).map(Programs::close));
    }
}

fn programs_in(programs: &mut Option<Mutex<Programs>>) -> Option<&mut Programs> {
    programs.as_mut().map(|it| it.get_mut().expect("the lock is never taken"))
}

impl Games {
    fn borrow<T>(&mut self, work: impl FnOnce(InPlay<'_>) -> T) -> T {
        let Self { rules, scripts, tables, programs, .. } = self;
        tables.with(|tables| {
            if tables.is_empty() {
                tables.extend(scripts.iter().map(|script| Table::after(rules, script, &mut ())));
            }
            work(InPlay { rules, scripts, tables, programs: programs_in(programs) })
        })
    }

    /// Lends the games once each waits for a learner, or is over.
    fn with_games<T>(&mut self, work: impl FnOnce(InPlay<'_>) -> T) -> PyResult<T> {
        self.borrow(|mut games| {
            if let Some(programs) = games.programs.as_mut().filter(|it| !it.are_up_to_date) {
                programs.play(games.rules, games.scripts, games.tables)?;
            }
            Ok(work(games))
        })
    }
}

fn floats(
    py: Python<'_>,
    count: usize,
    fill: impl FnOnce(&mut [Cell]) -> PyResult<()>,
) -> PyResult<Bytes<'_>> {
    PyByteArray::new_with(py, count * size_of::<Cell>(), |bytes| fill(bytes.as_chunks_mut().0))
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
