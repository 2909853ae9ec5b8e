//! What every contest is given.

use std::fmt::Display;
use std::ops::RangeInclusive;

use wbw_engine::{MAX_PLAYERS, MAX_STEPS, Roster};

use crate::entrants::Resolver;
use crate::model::{
    DEFAULT_STEPS, Error, ErrorKind, Host, LimitChoices, Limits, MAX_GAMES, MAX_THREADS, Result,
    Settings, usage,
};
use crate::programs::process::meter::can_measure_own_time;
use crate::runner::Runner;
use crate::threads::cores;

/// At sampled tables, threads are given up to keep to this many processes of bots.
const MAX_PROCESSES: usize = 512;
/// A bot can try every seed below this until one gives its own, and then foresee the dice.
const GUESSABLE_SEEDS: u64 = 1 << 48;

/// What is left out comes from a stored run, or has its usual value.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub roster: Roster,
    /// As they are named on the command line.
    pub bots: Vec<String>,
    pub host: Host,
    pub seed: Option<u64>,
    pub games: Option<u64>,
    pub steps: Option<u32>,
    pub threads: Option<usize>,
    pub limits: LimitChoices,
}

impl Setup {
    pub fn check(&self) -> Result {
        within("games", self.games, 1..=MAX_GAMES)?;
        within("steps", self.steps, 1..=MAX_STEPS)?;
        within("threads", self.threads, 1..=MAX_THREADS)?;
        let Limits { turn_ms, start_ms, sandbox_mib, .. } = self.limits();
        within("the time for a turn, in ms,", Some(turn_ms), Limits::MILLISECONDS)?;
        within("the time to start, in ms,", Some(start_ms), Limits::MILLISECONDS)?;
        within("memory, in MiB,", sandbox_mib, Limits::MEBIBYTES)
    }

    pub fn limits(&self) -> Limits {
        self.limits.over(Limits::default())
    }

    pub fn resolver(&self) -> Result<Resolver<'_>> {
        self.check()?;
        Ok(Resolver::new(&self.roster, self.limits, Limits::default(), &self.host))
    }

    /// The settings of a new contest, with a fresh seed if none was given.
    pub fn settings(&self, table: Option<usize>) -> Result<Settings> {
        Ok(self.settings_with(self.seed.map_or_else(|| self.fresh_seed(), Ok)?, table))
    }

    pub fn settings_with(&self, seed: u64, table: Option<usize>) -> Settings {
        Settings { seed, steps: self.steps.unwrap_or(DEFAULT_STEPS), table, limits: self.limits() }
    }

    fn fresh_seed(&self) -> Result<u64> {
        let seed = getrandom::u64().map_err(|error| {
            Error::new(ErrorKind::Other, format!("cannot draw a seed ({error}): give --seed"))
        })?;
        self.host.note(format!("Drew a fresh seed: --seed {seed} plays the same again."));
        Ok(seed)
    }

    pub fn warn_of_guessable_seed(&self, settings: Settings, programs: usize) {
        let Settings { seed, limits, .. } = settings;
        if programs > 0
            && limits.sandbox_mib.is_some()
            && self.seed.is_some()
            && seed < GUESSABLE_SEEDS
        {
            self.host.warn(format!(
                "a bot could guess the seed {seed} from its own, and foresee the dice. For games that \
                 count, leave out --seed, or give a secret random one of 19 digits"
            ));
        }
    }

    pub fn runner(&self, programs: usize, settings: Settings) -> Result<Runner> {
        if programs > 0 && !can_measure_own_time() {
            self.host.note(
                "This system does not tell a bot's own time from its wait for a core, so bots are \
                 timed by the wall clock. Keep the machine idle for games that count.",
            );
        }
        let mut threads = self.threads.unwrap_or_else(cores);
        if programs > 0 {
            // More would only add processes, and make them wait for cores.
            threads = threads.min(cores());
            threads = settings.table.map_or(threads, |_| threads.min(MAX_PROCESSES / programs));
        }
        Runner::new(threads, programs, settings, &self.host.stop)
    }
}

pub fn within<T: PartialOrd + Display>(
    what: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result {
    match value.filter(|value| !range.contains(value)) {
        Some(value) => {
            Err(usage!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
        }
        None => Ok(()),
    }
}

pub fn words(bots: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    bots.into_iter().map(Into::into).collect()
}

/// The table size to store: none if it seats everyone anyway.
pub fn seats_for(table: Option<usize>, bots: usize) -> Result<Option<usize>> {
    within("a table's seats", table, 2..=MAX_PLAYERS)?;
    Ok(table.filter(|&seats| seats < bots))
}
