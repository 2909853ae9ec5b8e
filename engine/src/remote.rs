//! One bot's side of games that are played in another process.

use crate::fault::guard;
use crate::marks::MarkBuffer;
use crate::prefetch::prefetch;
use crate::seat::{IdleSeat, close_seat};
use crate::{
    Action, Balloon, BotSeed, Configured, Deal, Entrant, Fault, Game, Lineup, Mark, PlayerState,
    Seat, Turn, Vec2,
};

/// The one view that a process shows to all of its [`RemotePlayer`]s in turn. With a view for each
/// game, nearly every turn would miss the processor's cache.
pub struct RemoteView(Game);

/// A [`Player`](crate::Player) that is shown each of its turns in one game. It acts, marks and
/// faults just as it does compiled in.
pub struct RemotePlayer {
    seat: Box<dyn Seat>,
    /// The players in turn order, by their places among the view's entrants.
    order: Box<[u32]>,
    turn: u32,
    steps: u32,
    marks: Option<Box<MarkBuffer>>,
}

impl RemoteView {
    /// A view for games with this many seats, whose players are all among `entrants`.
    ///
    /// # Panics
    /// If there are no entrants.
    pub fn new(entrants: Vec<Entrant>, seats: usize) -> Self {
        let stats = entrants[0].stats();
        let players = (0..seats).map(|turn| PlayerState::new(0, turn, stats, Vec2::ZERO));
        // These dice decide nothing that a bot will see.
        let dice = Deal::shuffled(0, 0).dice();
        Self(Game::with_players(&Lineup::unchecked(entrants), players.collect(), 0, dice))
    }
}

impl RemotePlayer {
    /// Makes the bot for one game, or gives the panic in its `new`. `order` has the players in turn
    /// order, by their places among the view's entrants, and the bot's own is at `turn`.
    pub fn new(
        bot: &Configured,
        seed: BotSeed,
        order: Box<[u32]>,
        turn: u32,
        steps: u32,
        recorded: bool,
    ) -> Result<Self, Box<Fault>> {
        let seat = guard(|| Ok(bot.seat(seed)))?.unwrap_or_else(|| Box::new(IdleSeat));
        let marks = recorded.then(|| MarkBuffer::new(order.len()));
        Ok(Self { seat, order, turn, steps, marks })
    }

    /// As [`Match::prefetch_turn`](crate::Match::prefetch_turn).
    #[inline]
    pub fn prefetch_turn(&self) {
        prefetch(&*self.order);
    }

    /// The bot's action, given each player's position in turn order. After a fault it only waits.
    #[inline]
    pub fn act(
        &mut self,
        RemoteView(game): &mut RemoteView,
        step: u32,
        balloon: Balloon,
        positions: impl IntoIterator<Item = Vec2>,
    ) -> Result<Action, Box<Fault>> {
        let turn = self.turn as usize;
        game.step = step;
        game.steps = self.steps;
        game.balloon = balloon;
        let entrants = game.lineup.entrants();
        for ((player, position), &entrant) in
            game.players.iter_mut().zip(positions).zip(&self.order)
        {
            player.position = position;
            player.entrant = entrant as usize;
            player.stats = entrants[entrant as usize].stats();
        }
        let me = &mut game.players[turn];
        *me = PlayerState::new(me.entrant, turn, me.stats, me.position);
        me.measure(balloon.position);
        game.start_step();

        game.marks = self.marks.take();
        let played = guard(|| self.seat.take_turn(Turn { game, turn }));
        self.marks = game.marks.take();
        if let Some(marks) = &mut self.marks {
            marks.end_step();
        }
        let action = game.players[turn].action;
        played.map(|_| action).inspect_err(|_| drop(self.close(None)))
    }

    /// The marks of its latest turn, even one that ended in a fault. Passed to a view's methods,
    /// they give just what the bot would have left there itself.
    #[inline]
    pub fn marks(&self) -> &[(usize, Mark)] {
        self.marks.as_ref().map_or(&[], |marks| &marks.latest)
    }

    /// Tells the bot its score and drops it. A panic in either is a fault.
    pub fn finish(mut self, score: i64) -> Result<(), Box<Fault>> {
        self.close(Some(score))
    }

    fn close(&mut self, score: Option<i64>) -> Result<(), Box<Fault>> {
        close_seat(std::mem::replace(&mut self.seat, Box::new(IdleSeat)), score)
    }
}

/// A game that is abandoned must not let the bot's panic end the process.
impl Drop for RemotePlayer {
    fn drop(&mut self) {
        drop(self.close(None));
    }
}
