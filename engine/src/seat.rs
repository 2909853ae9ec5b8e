//! The game loop's side of a bot.

use crate::fault::guard;
use crate::{Action, Fault, Game, Player, Rng, View};

/// Whatever plays one entrant's turns in one game. A [`Player`] gets one for free; implement it
/// for a bot that is built at run time, or lives in another process.
pub trait Seat {
    /// Plays one turn. After a fault the seat is dropped, and its player stands still.
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Played, Box<Fault>>;

    /// Learns its final score, unless it has faulted.
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn game_over(&mut self, score: i64) {}
}

/// The right to act once.
pub struct Turn<'a> {
    pub(crate) game: &'a mut Game,
    pub(crate) turn: usize,
}

/// Proof that a [`Turn`] was played.
#[derive(Debug)]
pub struct Played(());

impl Turn<'_> {
    /// What the player sees.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::new(self.game, self.turn)
    }

    /// Takes the action.
    #[inline(always)]
    pub fn play(self, action: Action) -> Played {
        self.game.take_turn(self.turn, action);
        Played(())
    }
}

struct Compiled<P> {
    player: P,
    rng: Rng,
}

// The rules are applied inside this one dynamic call, so the compiler joins them to each branch of
// the bot's own code and drops the checks that the bot has just made.
impl<P: Player> Seat for Compiled<P> {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Played, Box<Fault>> {
        let action = self.player.act(&turn.view(), &mut self.rng);
        Ok(turn.play(action))
    }

    fn game_over(&mut self, score: i64) {
        self.player.game_over(score);
    }
}

pub(crate) fn compiled_seat<P: Player>(player: P, rng: Rng) -> Box<dyn Seat> {
    Box::new(Compiled { player, rng })
}

pub(crate) fn close_seat(seat: Box<dyn Seat>, score: Option<i64>) -> Result<(), Box<Fault>> {
    end_game(seat, score, |seat, score| seat.game_over(score))
}

/// Tells a bot its score, if it played to the end, and drops it. The first panic is the fault.
pub(crate) fn end_game<B>(
    mut bot: B,
    score: Option<i64>,
    game_over: fn(&mut B, i64),
) -> Result<(), Box<Fault>> {
    let told = guard(|| {
        score.into_iter().for_each(|score| game_over(&mut bot, score));
        Ok(())
    });
    let dropped = guard(|| {
        drop(bot);
        Ok(())
    });
    told.and(dropped)
}

/// Takes the place of a seat that faulted.
pub(crate) struct IdleSeat;

impl Seat for IdleSeat {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Played, Box<Fault>> {
        Ok(turn.play(Action::Wait))
    }
}
