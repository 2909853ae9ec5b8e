//! The game loop.

use std::fmt;

use crate::fault::guard;
use crate::marks::MarkBuffer;
use crate::seat::{IdleSeat, close_seat};
use crate::{
    Action, BotSeed, Deal, Fault, Game, Lineup, Observer, Outcome, Seat, SteppedGame, Turn, View,
};

/// A [`SteppedGame`] whose entrants with seats play their own turns. It pauses wherever a
/// [driven](crate::Entrant::driven) entrant must act. Entrants are given by their place in the
/// line-up.
///
/// ```
/// use wbw_engine::{Deal, Entrant, Lineup, prelude::*};
///
/// let lineup = Lineup::new([Entrant::driven("Me", Stats::new(4.0, 2.0, 4.0))])?;
/// let mut game = lineup.start(&Deal::shuffled(1, 0), 100, &mut ());
/// while game.advance(&mut ()).is_some() {
///     game.play(game.view().flee(), &mut ());
/// }
/// assert_eq!(game.finish(&mut ()).records[0].hits, 0);
/// # Ok::<(), wbw_engine::LineupError>(())
/// ```
pub struct Match {
    /// In turn order.
    places: Vec<Place>,
    pub(crate) stepped: SteppedGame,
    seeds: Vec<BotSeed>,
}

struct Place {
    entrant: usize,
    /// A driven entrant has none, until it faults.
    seat: Option<Box<dyn Seat>>,
}

impl Lineup {
    /// Plays one game.
    pub fn play(&self, deal: &Deal, steps: u32, observer: &mut impl Observer) -> Outcome {
        let mut game = self.start(deal, steps, observer);
        while game.advance(observer).is_some() {
            game.play(Action::Wait, observer);
        }
        game.finish(observer)
    }

    /// Shows the observer the start of a game, and makes its seats.
    pub fn start(&self, deal: &Deal, steps: u32, observer: &mut (impl Observer + ?Sized)) -> Match {
        let entrants = self.entrants();
        let mut stepped = SteppedGame::new(self, deal, steps);
        let game = &mut stepped.game;
        game.marks = observer.wants_marks().then(|| MarkBuffer::new(entrants.len()));
        observer.frame(game);

        let seeds = deal.bot_seeds(entrants);
        let take_place = |turn: usize| {
            let entrant = game.players[turn].entrant();
            let seat = entrants[entrant].seat.as_ref().map(|make| {
                observer.seating(entrant);
                guard(|| Ok(make(seeds[entrant]))).unwrap_or_else(|fault| {
                    record_fault(game, turn, fault, observer);
                    Box::new(IdleSeat)
                })
            });
            Place { entrant, seat }
        };
        let places = (0..entrants.len()).map(take_place).collect();
        Match { places, stepped, seeds }
    }
}

impl Match {
    /// Plays on until a driven entrant must act, and returns that entrant: `None` at the game's end.
    #[inline]
    pub fn advance(&mut self, observer: &mut (impl Observer + ?Sized)) -> Option<usize> {
        while !self.stepped.is_over() {
            let SteppedGame { game, turn: next } = &mut self.stepped;
            observer.stepping(game.step);
            for (turn, &mut Place { entrant, ref mut seat }) in
                (*next..).zip(&mut self.places[*next..])
            {
                observer.acting(entrant);
                // Not an index, whose check would stay even when no observer looks.
                if let Some(me) = game.players.get(turn) {
                    observer.turn(entrant, &View { game, me });
                }
                let Some(seat) = seat else {
                    *next = turn;
                    return Some(entrant);
                };
                if let Err(fault) = guard(|| seat.take_turn(Turn { game, turn })) {
                    fault_in_turn(seat, game, turn, fault, observer);
                }
            }
            self.stepped.end_step();
            self.show_frame(observer);
        }
        None
    }

    /// Plays the turn that [`advance`](Self::advance) stopped at. Once the game is over, nothing
    /// happens.
    #[inline]
    pub fn play(&mut self, action: Action, observer: &mut (impl Observer + ?Sized)) {
        let step = self.game().step;
        self.stepped.play(action);
        if self.game().step > step {
            self.show_frame(observer);
        }
    }

    #[inline(always)]
    fn show_frame(&mut self, observer: &mut (impl Observer + ?Sized)) {
        if let Some(marks) = &mut self.stepped.game.marks {
            marks.end_step();
        }
        observer.frame(&self.stepped.game);
    }

    /// What the entrant that must act sees.
    #[inline]
    pub fn view(&self) -> View<'_> {
        self.stepped.view()
    }

    /// All of the game.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.stepped.game
    }

    /// The seed of an entrant's own generator, with its salt.
    pub fn seed(&self, entrant: usize) -> BotSeed {
        self.seeds[entrant]
    }

    /// An entrant's place in the turn order.
    ///
    /// # Panics
    /// If the line-up has no such entrant.
    pub fn turn_of(&self, entrant: usize) -> usize {
        let turn = self.places.iter().position(|place| place.entrant == entrant);
        turn.expect("the entrant is in the line-up")
    }

    /// Records an entrant's first fault, at the present step. [`advance`](Self::advance) stops for
    /// it no more, and it waits in each later turn. A turn that has begun must still be played.
    pub fn fault(&mut self, entrant: usize, fault: Fault, observer: &mut (impl Observer + ?Sized)) {
        let turn = self.turn_of(entrant);
        record_fault(&mut self.stepped.game, turn, Box::new(fault), observer);
        if let Some(seat) = self.places[turn].seat.replace(Box::new(IdleSeat)) {
            close(seat, &mut self.stepped.game, turn, None, observer);
        }
    }

    /// Tells the seats their scores, and drops them.
    pub fn finish(mut self, observer: &mut (impl Observer + ?Sized)) -> Outcome {
        let game = &mut self.stepped.game;
        for (turn, place) in self.places.iter_mut().enumerate() {
            if let Some(seat) = place.seat.take() {
                let score = game.players[turn].record.score();
                close(seat, game, turn, Some(score), observer);
            }
        }
        game.outcome()
    }
}

/// A game that is abandoned must not let a bot's panic reach the caller.
impl Drop for Match {
    fn drop(&mut self) {
        for seat in self.places.drain(..).filter_map(|place| place.seat) {
            drop(close_seat(seat, None));
        }
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Match").field(&self.view()).finish()
    }
}

#[cold]
fn record_fault(
    game: &mut Game,
    turn: usize,
    mut fault: Box<Fault>,
    observer: &mut (impl Observer + ?Sized),
) {
    let player = &mut game.players[turn];
    if player.record.fault.is_none() {
        fault.step = game.step;
        observer.fault(player.entrant(), &mut fault);
        player.record.fault = Some(fault);
    }
}

#[cold]
#[inline(never)]
fn fault_in_turn(
    seat: &mut Box<dyn Seat>,
    game: &mut Game,
    turn: usize,
    fault: Box<Fault>,
    observer: &mut (impl Observer + ?Sized),
) {
    record_fault(game, turn, fault, observer);
    close(std::mem::replace(seat, Box::new(IdleSeat)), game, turn, None, observer);
    game.take_turn(turn, Action::Wait);
}

fn close(
    seat: Box<dyn Seat>,
    game: &mut Game,
    turn: usize,
    score: Option<i64>,
    observer: &mut (impl Observer + ?Sized),
) {
    observer.seating(game.players[turn].entrant());
    if let Err(fault) = close_seat(seat, score) {
        record_fault(game, turn, fault, observer);
    }
}
