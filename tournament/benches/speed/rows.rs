//! What is timed, and what each must reach.

use crate::entries::Kind;

/// Two builds that are equally quick differ by about this much.
const NO_SLOWER: f64 = 1.03;
const A_TENTH_SLOWER: f64 = 1.1;

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// `wbw run`, with these words.
    Run(&'static str),
    FirstRound,
    /// A round after one with the same entries.
    LaterRound,
}

pub struct Row {
    pub name: &'static str,
    pub work: Work,
    /// The files in the folder `entries`.
    pub entries: &'static [(Kind, usize)],
    pub games: u32,
    pub runs: usize,
    /// Its quickest run against the baseline's.
    pub most_of_baseline: f64,
    /// For its slowest run. A unit is the time of as many games of eight built-in bots on one thread.
    pub most_units: Option<f64>,
    /// In all its processes.
    pub most_gib: Option<f64>,
    /// Its slowest run against its quickest.
    pub most_spread: Option<f64>,
}

const fn row(name: &'static str, work: Work, entries: &'static [(Kind, usize)], games: u32) -> Row {
    Row {
        name,
        work,
        entries,
        games,
        runs: 3,
        most_of_baseline: A_TENTH_SLOWER,
        most_units: None,
        most_gib: None,
        most_spread: None,
    }
}

pub const fn built_in(name: &'static str, words: &'static str, games: u32) -> Row {
    Row { runs: 5, most_of_baseline: NO_SLOWER, ..row(name, Work::Run(words), &[], games) }
}

const fn field(name: &'static str, entries: &'static [(Kind, usize)], units: Option<f64>) -> Row {
    Row { most_units: units, ..row(name, Work::Run("entries"), entries, 1000) }
}

pub const ROWS: [Row; 18] = [
    built_in("built-in", "contest --threads 1", 10_000),
    built_in("built-in-cores", "contest", 10_000),
    built_in("champion", "Champion contest --threads 1", 500),
    row("logs", Work::Run("contest --threads 1 --logs all"), &[], 200),
    row("one-rust", Work::Run("entries/Bot0.rs contest"), &[(Kind::Rust, 1)], 5000),
    row("one-python", Work::Run("entries/Bot0.py contest"), &[(Kind::Python, 1)], 1000),
    row("one-java", Work::Run("entries/Bot0.java contest"), &[(Kind::Java, 1)], 1000),
    row("java-search", Work::Run("entries/Bot0.java contest"), &[(Kind::JavaSearcher, 1)], 100),
    row("java-tree", Work::Run("entries/Bot0.java contest"), &[(Kind::JavaTreeSearcher, 1)], 6),
    field("rust", &[(Kind::Rust, 8)], None),
    field("java", &[(Kind::Java, 8)], Some(70.0)),
    field("java-static", &[(Kind::JavaWithStaticField, 8)], Some(130.0)),
    field("javascript", &[(Kind::JavaScript, 8)], Some(42.0)),
    field("python", &[(Kind::Python, 8)], Some(90.0)),
    field("numpy", &[(Kind::NumPy, 8)], None),
    row("first-round", Work::FirstRound, &[(Kind::Rust, 24)], 3000),
    Row {
        most_units: Some(14.0),
        ..row("later-round", Work::LaterRound, &[(Kind::Rust, 24)], 3000)
    },
    Row {
        runs: 5,
        most_units: Some(120.0),
        most_gib: Some(2.2),
        most_spread: Some(4.0 / 3.0),
        ..row("league", Work::FirstRound, &[(Kind::Java, 12), (Kind::Python, 12)], 3000)
    },
];
