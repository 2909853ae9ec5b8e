//! Bots for games that the caller steps through itself, as a training environment does.

use std::sync::Arc;

use wbw_engine::{Deal, Entrant, Lineup, Observer, Roster};

use super::Contest;
use super::setup::words;
use crate::entrants::{Field, Member, with_distinct_names};
use crate::model::{DEFAULT_STEPS, Result, Stop, usage};
use crate::programs::session::end_together;
use crate::runner::{Journal, LearnerBatches, OpenGame};

/// Starts [`Opponents`]. Of a contest's settings, only the steps and those for programs matter here.
pub type OpponentsBuilder = Contest<OpponentsOptions>;

/// The settings that only an [`OpponentsBuilder`] has.
#[derive(Clone, Debug, Default)]
pub struct OpponentsOptions {
    bots: Vec<String>,
}

/// Any bots, for games in which you play the other entrants, the learners. Programs play many games
/// at once, and fault just as in a tournament. They end when it is dropped.
///
/// ```
/// use wbw::{Deal, Entrant, Journal, OpponentsBuilder, Stats};
///
/// let me = Entrant::driven("Me", Stats::new(4.0, 2.0, 4.0));
/// let mut opponents = OpponentsBuilder::new(wbw::roster(), ["Weakling"]).start(vec![me])?;
/// let mut journals = [Journal::default()];
/// let mut games = [opponents.open(Deal::shuffled(1, 0), &journals[0])];
/// opponents.play(&mut games, &mut journals)?;
/// while games[0].mover().is_some() {
///     let action = games[0].state().view().flee();
///     games[0].play(action, &mut journals[0]);
///     opponents.play(&mut games, &mut journals)?;
/// }
/// assert!(games[0].score(0) > games[0].score(1));
/// # Ok::<(), wbw::Error>(())
/// ```
pub struct Opponents {
    batches: LearnerBatches,
    is_closed: bool,
}

impl OpponentsBuilder {
    /// These bots, which are named as on the command line. There may be none.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::with_options(roster, OpponentsOptions { bots: words(bots) })
    }

    /// Builds and starts the programs. In the line-up, the opponents follow your own entrants.
    pub fn start(&self, own: Vec<Entrant>) -> Result<Opponents> {
        let resolver = self.setup.resolver()?;
        let bots = &self.options.bots;
        let others = if bots.is_empty() { Vec::new() } else { resolver.all(bots)? };
        let others = with_distinct_names(others);
        let is_taken = |name: &&String| own.iter().any(|entrant| entrant.name() == *name);
        if let Some(name) = others.iter().map(|member| &member.record.name).find(is_taken) {
            return Err(usage!("{name} is a learner's name: give that bot another, as NAME=BOT"));
        }
        let lineup = Lineup::new(own.iter().cloned().chain(others.iter().map(Member::entrant)));
        let lineup = lineup.map_err(|error| usage!("{error}"))?;
        let members: Vec<_> = own.iter().map(Member::learner).chain(others).collect();
        let bots = members.iter().map(|member| member.record.clone()).collect();
        resolver.keep_programs_running();
        let field = Arc::new(Field { members, bots, lineup });
        let steps = self.setup.steps.unwrap_or(DEFAULT_STEPS);
        Ok(Opponents { batches: LearnerBatches::new(field, steps), is_closed: false })
    }
}

impl Opponents {
    /// Your own entrants, and then the opponents.
    pub fn lineup(&self) -> &Lineup {
        &self.batches.field.lineup
    }

    /// Without any, [`play`](Self::play) has nothing to do.
    pub fn has_programs(&self) -> bool {
        self.batches.field.programs() > 0
    }

    /// A game as it stands after the turns in its journal, which for a new game is empty.
    pub fn open(&self, deal: Deal, journal: &Journal) -> OpenGame {
        self.batches.open(deal, journal)
    }

    /// Shows an observer the same.
    pub fn show(&self, deal: Deal, journal: &Journal, observer: &mut impl Observer) {
        self.batches.show(deal, journal, observer);
    }

    /// Has the programs play until each game waits for a learner, or is over. Each call must have the
    /// same games in the same order, unless you [`forget`](Self::forget) them.
    ///
    /// # Panics
    /// If a game lacks its journal.
    pub fn play(&mut self, games: &mut [OpenGame], journals: &mut [Journal]) -> Result {
        if self.is_closed {
            return Err(usage!("the environment is closed: make another"));
        }
        self.batches.play(games, journals)
    }

    /// Call it when any game is replaced. The programs are then shown the others again, which is slow.
    pub fn forget(&mut self) {
        self.batches.close();
    }

    /// Ends the programs.
    pub fn close(&mut self) {
        self.is_closed = true;
        self.batches.close();
        let programs = self.batches.field.members.iter().flat_map(|member| member.program.clone());
        end_together(&programs.collect::<Vec<_>>(), &Stop::new());
    }
}

impl Drop for Opponents {
    fn drop(&mut self) {
        if !self.is_closed {
            self.close();
        }
    }
}
