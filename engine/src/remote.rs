//! One bot's side of games that are played in another process.

use crate::fault::guard;
use crate::marks::MarkBuffer;
use crate::seat::end_game;
use crate::{
    Action, Balloon, BotSeed, Configured, Deal, Entrant, Fault, Game, Lineup, Mark, Params, Player,
    PlayerState, Rng, Stats, Vec2, View,
};

/// What a bot is told of a game as it begins.
pub struct RemoteGame {
    /// The players in turn order, by their places among the entrants of all the games.
    pub order: Vec<u32>,
    /// Its own place in that order.
    pub turn: u32,
    /// The game's length.
    pub steps: u32,
    /// Whether its marks are kept.
    pub recorded: bool,
}

/// Games with as many seats each, in which a `P` is shown each of its turns. It acts, marks and
/// faults just as it does compiled in. Games are given by their slots, which count from 0.
///
/// All games share one view, and their bots lie side by side. Otherwise nearly every turn would miss
/// the processor's cache.
pub struct RemoteGames<P: Player> {
    game: Game,
    /// Those of each entrant.
    stats: Vec<Stats>,
    /// Each game's [`RemoteGame::order`], one after another.
    orders: Vec<u32>,
    slots: Vec<Slot<P>>,
}

#[repr(C)]
struct Slot<P> {
    turn: u32,
    steps: u32,
    marks: Option<Box<MarkBuffer>>,
    /// None after a fault, and after the game.
    bot: Option<(P, Rng)>,
}

impl<P: Player> RemoteGames<P> {
    /// Games whose players are all among `entrants`. Until a game has its bot, that only waits.
    ///
    /// # Panics
    /// If there are no entrants or no games.
    pub fn new(entrants: Vec<Entrant>, games: &[RemoteGame]) -> Self {
        let slots = games.iter().map(|game| Slot {
            turn: game.turn,
            steps: game.steps,
            marks: game.recorded.then(|| MarkBuffer::new(game.order.len())),
            bot: None,
        });
        let stats: Vec<_> = entrants.iter().map(Entrant::stats).collect();
        let players =
            (0..games[0].order.len()).map(|turn| PlayerState::new(0, turn, stats[0], Vec2::ZERO));
        // These dice decide nothing that a bot will see.
        let dice = Deal::shuffled(0, 0).dice();
        let game = Game::with_players(&Lineup::unchecked(entrants), players.collect(), 0, dice);
        let orders = games.iter().flat_map(|game| &game.order).copied().collect();
        Self { game, stats, orders, slots: slots.collect() }
    }

    /// How many players each game has.
    #[inline]
    pub fn seats(&self) -> usize {
        self.game.players.len()
    }

    /// Makes the bot for one game, or gives the panic in its `new`.
    pub fn make_bot(
        &mut self,
        slot: usize,
        bot: &Configured,
        seed: BotSeed,
    ) -> Result<(), Box<Fault>> {
        guard(|| {
            self.slots[slot].bot = Some((P::new(&mut Params::reading(bot.params())), seed.rng()));
            Ok(())
        })
    }

    /// Reads what a game's turn will need. In a loop of their own, the waits for memory overlap.
    #[inline]
    pub fn preload(&self, slot: usize) {
        std::hint::black_box((self.slots[slot].bot.is_some(), self.orders[slot * self.seats()]));
    }

    /// The bot's action, given each player's position in turn order. After a fault it only waits.
    #[inline(always)]
    pub fn act(
        &mut self,
        slot: usize,
        step: u32,
        balloon: Balloon,
        positions: impl Iterator<Item = Vec2>,
    ) -> Result<Action, Box<Fault>> {
        let Slot { turn, steps, marks, bot } = &mut self.slots[slot];
        let Some((player, rng)) = bot else { return Ok(Action::Wait) };
        let turn = *turn as usize;
        let game = &mut self.game;
        let order = &self.orders[slot * game.players.len()..];
        for ((seated, position), &entrant) in game.players.iter_mut().zip(positions).zip(order) {
            seated.position = position;
            seated.entrant = entrant;
            seated.stats = self.stats[entrant as usize];
        }
        game.step = step;
        game.steps = *steps;
        game.balloon = balloon;
        game.players[turn].set_limits();
        game.players[turn].measure(balloon.position);

        std::mem::swap(&mut game.marks, marks);
        let acted = guard(|| Ok(player.act(&View::new(game, turn), rng)));
        std::mem::swap(&mut game.marks, marks);
        if let Some(marks) = marks {
            marks.end_step();
        }
        acted.inspect_err(|_| drop(self.close(slot, None)))
    }

    /// The marks of a game's latest turn, even one that ended in a fault. Passed to a view's methods,
    /// they give just what the bot would have left there itself.
    #[inline]
    pub fn marks(&self, slot: usize) -> &[(usize, Mark)] {
        self.slots[slot].marks.as_ref().map_or(&[], |marks| &marks.latest)
    }

    /// Tells the bot its score and drops it. A panic in either is a fault.
    pub fn finish(&mut self, slot: usize, score: i64) -> Result<(), Box<Fault>> {
        self.close(slot, Some(score))
    }

    #[cold]
    fn close(&mut self, slot: usize, score: Option<i64>) -> Result<(), Box<Fault>> {
        let Some((player, _)) = self.slots[slot].bot.take() else { return Ok(()) };
        end_game(player, score, P::game_over)
    }
}

/// A game that is abandoned must not let the bot's panic end the process.
impl<P: Player> Drop for RemoteGames<P> {
    fn drop(&mut self) {
        (0..self.slots.len()).for_each(|slot| drop(self.close(slot, None)));
    }
}
