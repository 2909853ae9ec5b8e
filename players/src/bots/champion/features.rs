//! Turns a view into the Champion's inputs, and a network's outputs into an action.
//!
//! Directions are relative to the crowd, so what is learnt serves wherever the crowd stands.

use wbw::prelude::*;
use wbw::{HIT_HEIGHT, REACH};

use super::network::{FORCE, InputCounts, Inputs, MAX_RIVALS, OUTPUTS, TARGET};

pub const COUNTS: InputCounts = InputCounts { own: 16, rival: 16 };
/// Rivals further from the balloon than this cannot matter before it lands.
const MAX_DISTANCE: f64 = 60.0;
/// Hits are counted for each of these bands of the heights at which the balloon can be hit.
const BANDS: usize = 5;

/// What a bot remembers of this game.
#[derive(Clone, Default)]
pub struct Features {
    /// Everyone, in turn order.
    pub(super) players: Vec<History>,
    /// The nearest rivals' squared distances from the balloon, and their turns.
    pub(super) nearest: Vec<(f64, usize)>,
    pub(super) last_balloon: Option<Balloon>,
    /// The unit vector from the balloon towards the crowd.
    pub(super) axis: Vec2,
    /// The luck of those who seem to have hit before me in this step.
    pub(super) earlier_luck: f64,
    /// The chance that I am the last hitter, as far as can be seen.
    pub(super) credit: f64,
}

/// What one player has been seen to do.
#[derive(Clone, Default)]
pub(super) struct History {
    position: Vec2,
    last_move: Vec2,
    chances: [f32; BANDS],
    hits: [f32; BANDS],
    /// Whether its latest turn looked like a hit: it could hit, and it stood still.
    pub(super) just_hit: bool,
}

fn band(height: f64) -> usize {
    ((height / HIT_HEIGHT * BANDS as f64) as usize).min(BANDS - 1)
}

impl History {
    fn record_turn(&mut self, position: Vec2, balloon: &Balloon) {
        let before = std::mem::replace(&mut self.position, position);
        self.last_move = position - before;
        let near = before.distance_squared(balloon.position) <= REACH * REACH;
        let could_hit = near && balloon.height <= HIT_HEIGHT;
        self.just_hit = could_hit && before == position;
        self.chances[band(balloon.height)] += f32::from(could_hit);
        self.hits[band(balloon.height)] += f32::from(self.just_hit);
    }

    /// How often it hits at this height when it can.
    pub(super) fn hit_rate(&self, height: f64) -> f64 {
        f64::from((self.hits[band(height)] + 0.8) / (self.chances[band(height)] + 1.0))
    }
}

impl Features {
    /// The inputs for this turn. Call it once in every turn.
    pub fn read(&mut self, view: &View<'_>) -> Inputs<{ COUNTS.own }, { COUNTS.rival }> {
        self.record_turns(view);
        let balloon = view.balloon();
        let next_height = balloon.height + 0.7 * (balloon.velocity.z - 3.0);
        let mut rivals = [[0.0; COUNTS.rival]; MAX_RIVALS];
        for (slot, &(squared, turn)) in rivals.iter_mut().zip(&self.nearest) {
            let Some(player) = view.players().nth(turn) else { continue };
            *slot = self.rival_inputs(view, player, squared.sqrt(), next_height);
        }
        Inputs { own: self.own_inputs(view, next_height), rivals, rival_count: self.nearest.len() }
    }

    #[inline]
    fn rival_inputs(
        &self,
        view: &View<'_>,
        player: PlayerView<'_>,
        distance: f64,
        next_height: f64,
    ) -> [f32; COUNTS.rival] {
        let balloon = view.balloon();
        let history = &self.players[player.turn()];
        let stats = player.stats();
        let place = self.rotated(player.position() - balloon.position) * (2.5 / (6.0 + distance));
        let last_move = self.rotated(history.last_move) / 4.0;
        let closeness = 4.0 / (4.0 + distance);
        let in_reach = f64::from(player.in_reach());
        let is_later = f64::from(player.turn() > view.me().turn());
        let threat = in_reach * stats.luck() / 4.0 * history.hit_rate(balloon.height);
        [
            place.x,
            place.y,
            2.0 * closeness,
            in_reach,
            is_later,
            stats.speed() / 4.0,
            stats.strength() / 4.0,
            stats.luck() / 4.0,
            last_move.x,
            last_move.y,
            threat * is_later,
            threat * f64::from(history.last_move == Vec2::ZERO) * (1.0 - is_later),
            history.hit_rate(next_height),
            (next_height / 8.0).clamp(-1.0, 2.0),
            f64::from(balloon.height <= HIT_HEIGHT),
            (distance / stats.speed()).min(20.0) / 10.0,
        ]
        .map(|value| value as f32)
    }

    #[inline]
    fn own_inputs(&self, view: &View<'_>, next_height: f64) -> [f32; COUNTS.own] {
        let balloon = view.balloon();
        let stats = view.me().stats();
        let drift = self.rotated(balloon.velocity.xy()) / 4.0;
        let distance = view.to_balloon().length();
        let place = self.rotated(-view.to_balloon()) * (4.0 / (10.0 + distance));
        [
            balloon.height.min(40.0) / 15.0 - 1.0,
            balloon.velocity.z / 5.0,
            (next_height / 3.0).clamp(-2.0, 2.0),
            ((next_height - HIT_HEIGHT) / 3.0).clamp(-1.0, 1.0),
            f64::from(view.can_hit()),
            drift.x,
            drift.y,
            place.x,
            place.y,
            distance.min(12.0) / 4.0,
            self.credit,
            self.earlier_luck.min(16.0) / 8.0,
            stats.speed() - 3.5,
            stats.strength() - 2.5,
            stats.luck() - 4.0,
            f64::from(balloon.height <= HIT_HEIGHT),
        ]
        .map(|value| value as f32)
    }

    /// The action for these outputs. `hits` is for a turn in which a hit is possible.
    pub fn act(&mut self, view: &View<'_>, outputs: &[f32; OUTPUTS], hits: bool) -> Action {
        let balloon = view.balloon();
        let stats = view.me().stats();
        let along = |pair: &[f32]| {
            self.axis * f64::from(pair[0])
                + Vec2::new(-self.axis.y, self.axis.x) * f64::from(pair[1])
        };
        if hits {
            let force = along(&outputs[FORCE]).with_z(outputs[FORCE][2].into());
            self.credit = stats.luck() / (stats.luck() + self.earlier_luck);
            Action::Hit(force.with_length(force.length().min(1.0) * stats.strength()))
        } else {
            view.move_towards(
                balloon.position + 0.7 * balloon.velocity.xy() + 4.0 * along(&outputs[TARGET]),
            )
        }
    }

    /// Takes in what the others have done since my last turn.
    fn record_turns(&mut self, view: &View<'_>) {
        let balloon = view.balloon();
        let me = view.me();
        let previous = self.last_balloon.replace(balloon).unwrap_or(balloon);
        if self.players.is_empty() {
            let history = |player: PlayerView<'_>| History {
                position: player.position(),
                ..History::default()
            };
            self.players = view.players().map(history).collect();
        }
        let mut earlier_luck = 0.0;
        let mut later_luck = 0.0;
        let mut pull = Vec2::ZERO;
        self.nearest.clear();
        for player in view.others() {
            let history = &mut self.players[player.turn()];
            let luck = player.stats().luck();
            if player.turn() > me.turn() {
                // Those after me last acted in the step before this one.
                history.record_turn(player.position(), &previous);
                later_luck += luck * f64::from(history.just_hit);
            } else {
                history.record_turn(player.position(), &balloon);
                earlier_luck += luck * f64::from(history.just_hit);
            }
            let way = player.position() - balloon.position;
            pull += way * (luck * luck / (40.0 + way.length_squared()));
            if way.length_squared() < MAX_DISTANCE * MAX_DISTANCE {
                self.nearest.push((way.length_squared(), player.turn()));
            }
        }
        if self.nearest.len() > MAX_RIVALS {
            self.nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.nearest.truncate(MAX_RIVALS);
        }
        if later_luck > 0.0 {
            let contested = me.stats().luck() + self.earlier_luck;
            let stood_still = self.players[me.turn()].position == me.position();
            self.credit *= f64::from(stood_still) * contested / (contested + later_luck);
        }
        self.credit *= f64::from(earlier_luck == 0.0);
        self.players[me.turn()].position = me.position();
        self.earlier_luck = earlier_luck;
        self.axis = pull.unit();
    }

    /// A vector in the frame whose x points at the crowd.
    pub(super) fn rotated(&self, way: Vec2) -> Vec2 {
        Vec2::new(way.dot(self.axis), way.y * self.axis.x - way.x * self.axis.y)
    }
}
