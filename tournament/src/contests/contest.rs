//! The builder that every kind of contest shares.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use wbw_engine::Roster;

use super::setup::{Setup, words};
use crate::model::{Event, Host, Stop};

/// The settings that all contests share, with the `Options` of one kind.
///
/// Use it by the kind's name, such as [`Tournament`](crate::Tournament). Name this type only to
/// write a function that sets up any contest:
///
/// ```
/// fn quick<Options>(contest: wbw::Contest<Options>) -> wbw::Contest<Options> {
///     contest.games(20).steps(50).seed(1)
/// }
///
/// assert_eq!(quick(wbw::Tournament::new(wbw::roster(), ["contest"])).run()?.games, 20);
/// assert_eq!(quick(wbw::Duels::new(wbw::roster(), ["contest"])).run()?.games, 20);
/// # Ok::<(), wbw::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Contest<Options> {
    pub(super) setup: Setup,
    pub(super) options: Options,
}

impl<Options> Contest<Options> {
    pub(super) fn with_options(roster: Roster, options: Options) -> Self {
        Self { setup: Setup { roster, ..Setup::default() }, options }
    }

    pub(super) fn of_bots(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self
    where
        Options: Default,
    {
        let setup = Setup { roster, bots: words(bots), ..Setup::default() };
        Self { setup, options: Options::default() }
    }

    /// Sets the seed. Without one, a fresh seed is drawn.
    pub fn seed(mut self, seed: u64) -> Self {
        self.setup.seed = Some(seed);
        self
    }

    /// Sets how many games to play, as the command's `--games` does.
    pub fn games(mut self, games: u64) -> Self {
        self.setup.games = Some(games);
        self
    }

    /// Sets the steps in a game, which are 1000 unless set.
    pub fn steps(mut self, steps: u32) -> Self {
        self.setup.steps = Some(steps);
        self
    }

    /// Sets the threads, which are one for each core unless set. It never changes a result.
    pub fn threads(mut self, threads: usize) -> Self {
        self.setup.threads = Some(threads);
        self
    }

    /// Sets a program's time for a turn, which is 1 second unless set.
    pub fn turn_timeout(mut self, limit: Duration) -> Self {
        self.setup.limits.turn = Some(limit);
        self
    }

    /// Sets a program's time to start, which is 20 seconds unless set.
    pub fn start_timeout(mut self, limit: Duration) -> Self {
        self.setup.limits.start = Some(limit);
        self
    }

    /// Sets whether all programs play in the sandbox, or all run with your rights. Unless it is
    /// set, only those from a folder of entries are sandboxed.
    pub fn sandbox(mut self, sandbox: bool) -> Self {
        self.setup.limits.sandbox = Some(sandbox);
        self
    }

    /// Sets the cap on each sandboxed program's memory, which is 1024 MiB unless set. It puts all
    /// programs in the sandbox, unless that is turned off.
    pub fn memory(mut self, mebibytes: u64) -> Self {
        self.setup.limits.memory_mib = Some(mebibytes);
        self
    }

    /// Sets the interpreter that runs `.py` bots, in place of the Python on `PATH`.
    pub fn python(mut self, path: impl Into<PathBuf>) -> Self {
        self.setup.host.python = Some(path.into());
        self
    }

    /// Attaches a token that ends the work early, with an answer that is marked as partial.
    pub fn stop(mut self, token: Stop) -> Self {
        self.setup.host.stop = token;
        self
    }

    /// Attaches a listener for progress, notes and warnings. Any thread may call it.
    pub fn on_event(mut self, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        self.setup.host.listener = Arc::new(listener);
        self
    }

    /// Calls a setter only if there is a value, as in `.optional(seed, Tournament::seed)`.
    pub fn optional<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }

    /// For `wbw::main`, which alone knows this program's name and can start it again.
    pub(crate) fn host(mut self, host: Host) -> Self {
        self.setup.host = host;
        self
    }
}
