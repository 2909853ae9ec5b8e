//! The games of an environment. Arrays cross as bytes, and `_games.py` checks all arguments but
//! the stats, the opponents and the actions' values.

use std::collections::BTreeSet;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use wbw::{
    Deal, Entrant, Fault, FaultCause, Journal, OpenGame, Opponents, OpponentsBuilder, Stats,
};
use wbw_logs::{JsonWriter, Recorder};

use crate::background::run_in_background;
use crate::coding::{ACTION_SIZE, Cell, Coder, OWN_SIZE, RIVAL_SIZE};
use crate::contests::Settings;
use crate::errors::{exception, refusal};
use crate::step::{InPlay, Stepped, observe};
use crate::thread_local_tables::ThreadLocalTables;

/// Fewer games are over too soon to be worth the wait for the GIL afterwards.
const FEWEST_WITHOUT_GIL: usize = 64;

type Bytes<'py> = Bound<'py, PyByteArray>;
/// A journal as a pickle holds it. A fault is its entrant, its step, its cause and its message.
type Turns<B> = (B, Vec<(usize, u32, String, String)>);

#[pyclass(module = "wbw._native")]
pub struct Games {
    /// The lock is never taken. It only lets Python hand the games to another thread.
    opponents: Mutex<Opponents>,
    names: Vec<String>,
    has_programs: bool,
    learners: usize,
    deals: Vec<(u64, u64)>,
    journals: Vec<Journal>,
    tables: ThreadLocalTables,
    /// Whether a program may have to play before the tables are looked at.
    awaits_programs: bool,
    /// The opponents whose first fault has been warned of.
    have_faulted: BTreeSet<usize>,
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
            opponents.apply(builder, caller).steps(steps).start(entrants)
        })?;
        Ok(Self {
            names: opponents.lineup().entrants().iter().map(|it| it.name().into()).collect(),
            has_programs: opponents.has_programs(),
            opponents: opponents.into(),
            learners: learners.len(),
            deals: vec![(0, 0); count],
            journals: (0..count).map(|_| Journal::default()).collect(),
            tables: ThreadLocalTables::default(),
            awaits_programs: false,
            have_faulted: BTreeSet::new(),
            width: OWN_SIZE + rivals * RIVAL_SIZE,
        })
    }

    /// Everyone's name, in line-up order.
    fn names(&self) -> &[String] {
        &self.names
    }

    /// Begins a game at one table, and plays these turns in it.
    fn start(&mut self, index: usize, seed: u64, game: u64, turns: Turns<Vec<u8>>) {
        let (actions, faults) = turns;
        let faults = faults.into_iter().filter_map(|(entrant, step, key, message)| {
            let mut fault =
                Fault::new(*FaultCause::ALL.iter().find(|it| it.key() == key)?, message);
            fault.step = step;
            Some((entrant, fault))
        });
        let journal = Journal::of(actions, faults.collect());
        self.awaits_programs = self.has_programs;
        self.borrow(|InPlay { opponents, deals, journals, tables, .. }| {
            tables[index] = opponents.open(Deal::shuffled(seed, game), &journal);
            deals[index] = (seed, game);
            journals[index] = journal;
            opponents.forget();
        });
    }

    /// The seed and the number of a table's game.
    fn deal(&self, index: usize) -> (u64, u64) {
        self.deals[index]
    }

    /// The turns so far at a table, as `start` takes them.
    fn turns<'py>(&self, py: Python<'py>, index: usize) -> Turns<Bound<'py, PyBytes>> {
        let journal = &self.journals[index];
        let faults = journal.faults().iter().map(|(entrant, fault)| {
            (*entrant, fault.step, fault.cause.key().into(), fault.message.clone())
        });
        (PyBytes::new(py, journal.actions()), faults.collect())
    }

    /// Plays one learner's action at each table. One whose game is over begins its next instead.
    /// Gives the next learner's observation, each learner's reward, and which games are now over.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<[Bytes<'py>; 3]> {
        refuse_non_finite(actions)?;
        let count = self.deals.len();
        let keeps_gil = count < FEWEST_WITHOUT_GIL && !self.has_programs;
        let mut stepped = Stepped::default();
        let observations = floats(py, count * self.width, |cells| {
            let mut play = || {
                let played = self.with_games(|games| games.step(actions, cells, &mut stepped))?;
                self.awaits_programs = played.is_err();
                played
            };
            if keeps_gil { play() } else { py.detach(play) }
        })?;
        let rewards: Vec<_> = stepped.rewards.iter().map(|&it| (it as f64).to_ne_bytes()).collect();
        let rewards = PyByteArray::new(py, rewards.as_flattened());
        Ok([observations, rewards, PyByteArray::new(py, &stepped.are_over)])
    }

    /// What one learner sees at each table, or with None the learner whose turn it is.
    fn observe<'py>(&mut self, py: Python<'py>, learner: Option<usize>) -> PyResult<Bytes<'py>> {
        let width = self.width;
        floats(py, self.deals.len() * width, |cells| {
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
        self.with_games(|games| games.tables[index].mover())
    }

    /// A byte for each table: the learner whose turn it is, or 0 if the game is over.
    fn movers<'py>(&mut self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        let mover = |table: &OpenGame| table.mover().unwrap_or(0) as u8;
        let movers: Vec<u8> = self.with_games(|games| games.tables.iter().map(mover).collect())?;
        Ok(PyByteArray::new(py, &movers))
    }

    /// The scores at a table, in line-up order.
    fn scores(&mut self, index: usize) -> PyResult<Vec<i64>> {
        let entrants = 0..self.names.len();
        self.with_games(|games| entrants.map(|it| games.tables[index].score(it)).collect())
    }

    /// The balloon's height, and each player's way from the point below it, in line-up order.
    fn scene(&mut self, index: usize) -> PyResult<(f64, Vec<(f64, f64)>)> {
        self.with_games(|games| {
            let running = games.tables[index].state();
            let game = running.game();
            let ways = (0..game.players().len())
                .map(|entrant| game.players()[running.turn_of(entrant)].position())
                .map(|position| position - game.balloon().position);
            (game.balloon().height, ways.map(|way| (way.x, way.y)).collect())
        })
    }

    /// The JSON log of a table's game so far.
    fn log(&mut self, index: usize) -> PyResult<String> {
        let (seed, game) = self.deals[index];
        let deal = Deal::shuffled(seed, game);
        let mut log = Vec::new();
        let mut recorder = Recorder::new(&deal, JsonWriter::new(&mut log));
        unlocked(&mut self.opponents).show(deal.clone(), &self.journals[index], &mut recorder);
        recorder.finish()?;
        Ok(String::from_utf8(log)?)
    }

    /// The first fault of each program, once.
    fn take_warnings(&mut self) -> Vec<String> {
        if !self.has_programs {
            return Vec::new();
        }
        let faults = self.journals.iter().flat_map(Journal::faults);
        let first = faults.filter(|(entrant, _)| self.have_faulted.insert(*entrant));
        first.map(|(entrant, fault)| warning(&self.names[*entrant], fault)).collect()
    }

    /// Ends the programs.
    fn close(&mut self, py: Python<'_>) {
        py.detach(|| unlocked(&mut self.opponents).close());
    }
}

fn unlocked(opponents: &mut Mutex<Opponents>) -> &mut Opponents {
    opponents.get_mut().expect("the lock is never taken")
}

fn warning(name: &str, Fault { cause, message, evidence, .. }: &Fault) -> String {
    let cause = cause.key();
    format!(
        "{name} faulted, and stands still for the rest of that game. {cause}: {message}\n{evidence}"
    )
}

impl Games {
    fn borrow<T>(&mut self, work: impl FnOnce(InPlay<'_>) -> T) -> T {
        let Self { opponents, learners, deals, journals, tables, .. } = self;
        let opponents = unlocked(opponents);
        tables.with(|tables| {
            if tables.is_empty() {
                let open =
                    |(&(seed, game), journal)| opponents.open(Deal::shuffled(seed, game), journal);
                tables.extend(deals.iter().zip(&*journals).map(open));
            }
            work(InPlay { opponents, learners: *learners, deals, journals, tables })
        })
    }

    /// Lends the games once each waits for a learner, or is over.
    fn with_games<T>(&mut self, work: impl FnOnce(InPlay<'_>) -> T) -> PyResult<T> {
        if self.awaits_programs {
            self.borrow(|it| it.opponents.play(it.tables, it.journals)).map_err(exception)?;
            self.awaits_programs = false;
        }
        Ok(self.borrow(work))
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
