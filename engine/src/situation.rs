//! A game that starts in the middle.

use crate::{
    Balloon, Deal, Entrant, Game, Lineup, LineupError, PlayerState, Stats, SteppedGame, Vec2, Vec3,
};

/// The largest size of a coordinate. Games stay far within it, and nothing overflows.
const FAR: f64 = 1e15;

/// A moment of a game, built by hand, from which a [`SteppedGame`] starts with zero scores.
/// Players are given by their place in the turn order.
///
/// ```
/// use wbw_engine::{Situation, prelude::*};
/// # struct Chaser;
/// # impl Player for Chaser {
/// #     const NAME: &'static str = "Chaser";
/// #     const STATS: Stats = Stats::new(4.0, 2.0, 4.0);
/// #     fn new(_: &mut Params) -> Self { Self }
/// #     fn act(&mut self, view: &View<'_>, _: &mut Rng) -> Action {
/// #         if view.can_hit() { view.hit_along(Vec3::UP) } else { view.chase(0.0) }
/// #     }
/// # }
///
/// let here = Situation::new(Balloon::new(Vec2::ZERO, 5.0, Vec3::ZERO))
///     .player("Me", Chaser::STATS, Vec2::new(1.0, 0.0))
///     .player("Rival", Stats::new(3.0, 3.0, 4.0), Vec2::new(-8.0, 0.0))
///     .start()?;
/// assert!(matches!(here.ask::<Chaser>(), Action::Hit(_)));
/// # Ok::<(), wbw_engine::SituationError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Situation {
    balloon: Balloon,
    players: Vec<(Entrant, Vec2)>,
    turn: usize,
    step: u32,
    steps: u32,
    last_hitter: Option<usize>,
    deal: Deal,
}

/// Why no game can be in a [`Situation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SituationError {
    /// It has no players, or too many.
    #[error(transparent)]
    Players(#[from] LineupError),
    /// The player of this name is at NaN, or too far out.
    #[error("the position of {0} must be finite, and within 1e15 of the centre")]
    Position(String),
    /// The balloon is not in the air, or has a number that is NaN or too large.
    #[error("the balloon must have a height above 0, and numbers that are finite and within 1e15")]
    Balloon,
    /// The turn or the last hitter is this place, which nobody has.
    #[error("there is no player {0}: places in the turn order count from 0")]
    NoSuchPlayer(usize),
    /// This step is past the game's end.
    #[error("step {0} is past the game's end: give it more `steps`")]
    PastTheEnd(u32),
}

impl Situation {
    /// A field with only this balloon, at the first turn of step 0 of 1000.
    pub fn new(balloon: Balloon) -> Self {
        let players = Vec::new();
        let deal = Deal::shuffled(0, 0);
        Self { balloon, players, turn: 0, step: 0, steps: 1000, last_hitter: None, deal }
    }

    /// Adds a player, who moves after those added so far.
    pub fn player(mut self, name: impl Into<String>, stats: Stats, position: Vec2) -> Self {
        self.players.push((Entrant::driven(name, stats), position));
        self
    }

    /// Sets whose turn it is. Those before it count as having acted without a hit.
    pub fn turn(self, turn: usize) -> Self {
        Self { turn, ..self }
    }

    /// Sets the step being played, from 0.
    pub fn step(self, step: u32) -> Self {
        Self { step, ..self }
    }

    /// Sets the game's length.
    pub fn steps(self, steps: u32) -> Self {
        Self { steps, ..self }
    }

    /// Sets who will gain at the next drop.
    pub fn last_hitter(self, last_hitter: Option<usize>) -> Self {
        Self { last_hitter, ..self }
    }

    /// Rolls this deal's dice from their start, in place of those of seed 0.
    pub fn dice(self, deal: &Deal) -> Self {
        Self { deal: deal.clone(), ..self }
    }

    /// The game from here on. Its line-up is the players in the order added.
    pub fn start(&self) -> Result<SteppedGame, SituationError> {
        let lineup = Lineup::new(self.players.iter().map(|(entrant, _)| entrant.clone()))?;
        self.check()?;
        let players = self.players.iter().enumerate().map(|(turn, (entrant, position))| {
            PlayerState::new(turn, turn, entrant.stats(), *position)
        });
        let mut game = Game::with_players(&lineup, players.collect(), self.steps, self.deal.dice());
        game.balloon = self.balloon;
        game.step = self.step;
        game.last_hitter = self.last_hitter;
        game.resume();
        Ok(SteppedGame { game, turn: self.turn })
    }

    fn check(&self) -> Result<(), SituationError> {
        let Balloon { position, height, velocity } = self.balloon;
        let is_sane = |vector: Vec3| vector.length() <= FAR;
        let mut places = [self.turn].into_iter().chain(self.last_hitter);
        if let Some((lost, _)) =
            self.players.iter().find(|(_, position)| !is_sane(position.with_z(0.0)))
        {
            Err(SituationError::Position(lost.name().into()))
        } else if !(height > 0.0 && is_sane(position.with_z(height)) && is_sane(velocity)) {
            Err(SituationError::Balloon)
        } else if let Some(place) = places.find(|&place| place >= self.players.len()) {
            Err(SituationError::NoSuchPlayer(place))
        } else if self.step > self.steps {
            Err(SituationError::PastTheEnd(self.step))
        } else {
            Ok(())
        }
    }
}
