//! Who plays, and the loop that plays them.

use std::fmt;
use std::sync::Arc;

use crate::fault::guard;
use crate::seat::Vacant;
use crate::{
    Action, BotSeed, Deal, Fault, Game, MAX_PLAYERS, Record, Seat, Stats, Turn, Vec2, View, game,
};

/// A name, stats, and a way to make a fresh [`Seat`] for each game.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    stats: Stats,
    pub(crate) salt: u64,
    seat: Arc<dyn Fn(BotSeed) -> Box<dyn Seat> + Send + Sync>,
}

impl Entrant {
    /// An entrant whose seats `seat` makes.
    pub fn new(
        name: impl Into<String>,
        stats: Stats,
        seat: impl Fn(BotSeed) -> Box<dyn Seat> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), stats, salt: 0, seat: Arc::new(seat) }
    }

    /// The same under another name.
    #[must_use]
    pub fn renamed(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its stats.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(&self.name).field("stats", &self.stats).finish_non_exhaustive()
    }
}

/// The entrants of a game. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Lineup(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    entrants: Vec<Entrant>,
    circle: Vec<Vec2>,
}

/// A line-up of no players, or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game takes from 1 to {MAX_PLAYERS} players, not {0}")]
pub struct LineupError(usize);

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What each entrant did, in line-up order.
    pub records: Vec<Record>,
}

/// Watches a game. `()` watches nothing, a pair watches with both, and a method that is left out
/// costs nothing.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Observer {
    /// Called for the start, and after each step.
    fn frame(&mut self, game: &Game) {}

    /// Called before each turn, with what the entrant is about to see.
    fn turn(&mut self, entrant: usize, view: &View<'_>) {}

    /// Called before an entrant's code runs outside a turn: to make its seat, or to drop it.
    fn seating(&mut self, entrant: usize) {}

    /// Called when an entrant faults, with the chance to add evidence.
    fn fault(&mut self, entrant: usize, fault: &mut Fault) {}
}

impl Observer for () {}

impl<A: Observer, B: Observer> Observer for (&mut A, &mut B) {
    #[inline]
    fn frame(&mut self, game: &Game) {
        self.0.frame(game);
        self.1.frame(game);
    }

    #[inline]
    fn turn(&mut self, entrant: usize, view: &View<'_>) {
        self.0.turn(entrant, view);
        self.1.turn(entrant, view);
    }

    fn seating(&mut self, entrant: usize) {
        self.0.seating(entrant);
        self.1.seating(entrant);
    }

    fn fault(&mut self, entrant: usize, fault: &mut Fault) {
        self.0.fault(entrant, fault);
        self.1.fault(entrant, fault);
    }
}

impl Lineup {
    /// The line-up of these entrants.
    pub fn new(entrants: impl IntoIterator<Item = Entrant>) -> Result<Self, LineupError> {
        let entrants: Vec<_> = entrants.into_iter().collect();
        if !(1..=MAX_PLAYERS).contains(&entrants.len()) {
            return Err(LineupError(entrants.len()));
        }
        Ok(Self(Arc::new(Shared { circle: game::circle(entrants.len()), entrants })))
    }

    /// The entrants, in the order given.
    pub fn entrants(&self) -> &[Entrant] {
        &self.0.entrants
    }

    pub(crate) fn circle(&self) -> &[Vec2] {
        &self.0.circle
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Plays one game.
    pub fn play(&self, deal: &Deal, steps: u32, observer: &mut impl Observer) -> Outcome {
        let mut game = Game::new(self, deal, steps);
        observer.frame(&game);
        let mut seats = self.take_seats(&mut game, deal, observer);
        for _ in 0..steps {
            for (turn, seat) in seats.iter_mut().enumerate() {
                observer.turn(game.players[turn].entrant, &View::new(&game, turn));
                if let Err(fault) = guard(|| seat.take_turn(Turn { game: &mut game, turn })) {
                    record_fault(&mut game, turn, fault, observer);
                    vacate(seat, &mut game, turn, observer);
                    game.take_turn(turn, Action::Wait);
                }
            }
            game.finish_step();
            observer.frame(&game);
        }
        for (turn, seat) in seats.iter_mut().enumerate() {
            vacate(seat, &mut game, turn, observer);
        }
        let mut records = vec![Record::default(); seats.len()];
        for player in game.players {
            records[player.entrant] = player.record;
        }
        Outcome { records }
    }

    fn take_seats(
        &self,
        game: &mut Game,
        deal: &Deal,
        observer: &mut impl Observer,
    ) -> Vec<Box<dyn Seat>> {
        let seeds = deal.bot_seeds(self.entrants());
        let take_seat = |turn: usize| {
            let entrant = game.players[turn].entrant;
            observer.seating(entrant);
            guard(|| Ok((self.entrants()[entrant].seat)(seeds[entrant]))).unwrap_or_else(|fault| {
                record_fault(game, turn, fault, observer);
                Box::new(Vacant)
            })
        };
        (0..seeds.len()).map(take_seat).collect()
    }
}

#[cold]
fn record_fault(game: &mut Game, turn: usize, mut fault: Box<Fault>, observer: &mut impl Observer) {
    let player = &mut game.players[turn];
    if player.record.fault.is_none() {
        fault.step = game.step;
        observer.fault(player.entrant, &mut fault);
        player.record.fault = Some(fault);
    }
}

fn vacate(seat: &mut Box<dyn Seat>, game: &mut Game, turn: usize, observer: &mut impl Observer) {
    observer.seating(game.players[turn].entrant);
    let leaving = std::mem::replace(seat, Box::new(Vacant));
    let dropped = guard(|| {
        drop(leaving);
        Ok(())
    });
    if let Err(fault) = dropped {
        record_fault(game, turn, fault, observer);
    }
}
