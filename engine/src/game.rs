//! The state of a game. `rules.rs` advances it.

use std::f64::consts::PI;

use crate::dice::{Dice, Source};
use crate::hitters::Hitters;
use crate::marks::MarkBuffer;
use crate::{Balloon, Deal, Lineup, Mark, Outcome, PlayerState, Record, Vec2};

const CIRCLE_RADIUS: f64 = 10.0;
/// Stands for the infinite weight of a player of next to no luck, right under the balloon.
pub(crate) const HEAVIEST: f64 = 1e300;

/// A game as an [`Observer`](crate::Observer) sees it, with all that is hidden from players.
#[derive(Clone)]
pub struct Game {
    pub(crate) lineup: Lineup,
    pub(crate) players: Vec<PlayerState>,
    pub(crate) balloon: Balloon,
    pub(crate) step: u32,
    pub(crate) steps: u32,
    pub(crate) last_hitter: Option<usize>,
    pub(crate) splash: Option<Splash>,
    pub(crate) hitters: Hitters,
    /// There is one only if an observer wants marks.
    pub(crate) marks: Option<Box<MarkBuffer>>,
    pub(crate) dice: Dice,
}

/// A drop of the balloon. Players are given by their place in the turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Splash {
    /// Who lost points.
    pub victim: usize,
    /// Who gained points, if anyone has hit yet.
    pub credited: Option<usize>,
}

impl Game {
    pub(crate) fn new(lineup: &Lineup, deal: &Deal, steps: u32) -> Self {
        let entrants = lineup.entrants();
        let seating = deal.seating(entrants.len());
        let players =
            deal.turn_order(entrants.len()).into_iter().enumerate().map(|(turn, entrant)| {
                let position = lineup.circle()[seating[entrant]];
                PlayerState::new(entrant, turn, entrants[entrant].stats(), position)
            });
        Self::with_players(lineup, players.collect(), steps, deal.dice())
    }

    pub(crate) fn with_players(
        lineup: &Lineup,
        players: Vec<PlayerState>,
        steps: u32,
        dice: Source,
    ) -> Self {
        let mut game = Self {
            dice: Dice::new(dice, players.len()),
            lineup: lineup.clone(),
            hitters: Hitters::NONE,
            players,
            balloon: Balloon::START,
            step: 0,
            steps,
            last_hitter: None,
            splash: None,
            marks: None,
        };
        game.resume();
        game
    }

    /// The players, in turn order.
    #[inline]
    pub fn players(&self) -> &[PlayerState] {
        &self.players
    }

    /// The name of the player at this place in the turn order.
    pub fn name(&self, turn: usize) -> &str {
        self.lineup.entrants()[self.players[turn].entrant()].name()
    }

    /// The balloon.
    #[inline]
    pub fn balloon(&self) -> Balloon {
        self.balloon
    }

    /// How many steps are complete.
    #[inline]
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The game's length.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Who will gain at the next drop, by place in the turn order.
    pub fn last_hitter(&self) -> Option<usize> {
        self.last_hitter
    }

    /// The drop that ended the latest step, if one did.
    pub fn splash(&self) -> Option<Splash> {
        self.splash
    }

    /// Each player's chance in that drop, once its luck was rolled. Empty if there was no drop.
    pub fn splash_odds(&self) -> impl Iterator<Item = f64> {
        let players = if self.splash.is_some() { self.players.as_slice() } else { &[] };
        let weights = players.iter().map(|player| player.weight.min(HEAVIEST));
        let total: f64 = weights.clone().sum();
        weights.map(move |weight| weight / total)
    }

    /// The notes and drawings of the latest step, each with its player's place in the turn order.
    /// There are none unless an observer [wants them](crate::Observer::wants_marks).
    pub fn marks(&self) -> impl Iterator<Item = (usize, &Mark)> {
        let marks = self.marks.iter().flat_map(|marks| &marks.latest);
        marks.map(|(turn, mark)| (*turn, mark))
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let mut records = vec![Record::default(); self.players.len()];
        for player in &self.players {
            records[player.entrant()] = player.record.clone();
        }
        Outcome { records }
    }
}

/// The seats' positions. The angle is added up, not multiplied, as the original does.
pub(crate) fn circle(seats: usize) -> Vec<Vec2> {
    let angles = std::iter::successors(Some(0.0), |angle| Some(angle + 2.0 * PI / seats as f64));
    angles.take(seats).map(|angle| Vec2::from_angle(angle) * CIRCLE_RADIUS).collect()
}
