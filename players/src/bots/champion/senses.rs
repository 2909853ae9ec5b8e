//! What the Champion makes of a view, and how the network's outputs become an action.
//!
//! Directions are relative to the crowd, so one lesson serves wherever the crowd stands.

use wbw::prelude::*;
use wbw::{HIT_HEIGHT, REACH};

use super::network::{FORCE, Inputs, MAX_RIVALS, OUTPUTS, PLACE};

/// Rivals further from the balloon than this cannot matter before it lands.
const HORIZON: f64 = 60.0;
/// Habits are learnt for each of these bands of the heights at which the balloon can be hit.
const BANDS: usize = 5;

#[derive(Default)]
pub struct Senses {
    rivals: Vec<Rival>,
    /// The nearest rivals' turns, each with its squared distance from the balloon.
    nearest: Vec<(f64, usize)>,
    last_balloon: Option<Balloon>,
    /// The unit vector from the balloon towards the crowd.
    axis: Vec2,
    /// The luck of those who seem to have hit before me in this step.
    earlier_luck: f64,
    /// The chance that I am the last hitter, as far as can be seen.
    credit: f64,
}

#[derive(Clone, Default)]
struct Rival {
    position: Vec2,
    stride: Vec2,
    chances: [f32; BANDS],
    hits: [f32; BANDS],
}

fn band(height: f64) -> usize {
    ((height / HIT_HEIGHT * BANDS as f64) as usize).min(BANDS - 1)
}

impl Rival {
    /// Notes its latest turn, and returns whether that looked like a hit: it could, and stood still.
    fn watch(&mut self, position: Vec2, balloon: &Balloon) -> bool {
        let before = std::mem::replace(&mut self.position, position);
        self.stride = position - before;
        let near = before.distance_squared(balloon.position) <= REACH * REACH;
        let could = near && balloon.height <= HIT_HEIGHT;
        let did = could && before == position;
        self.chances[band(balloon.height)] += f32::from(could);
        self.hits[band(balloon.height)] += f32::from(did);
        did
    }

    /// How often it hits at this height when it can.
    fn keenness(&self, height: f64) -> f64 {
        f64::from((self.hits[band(height)] + 0.8) / (self.chances[band(height)] + 1.0))
    }
}

impl Senses {
    pub fn read(&mut self, view: &View<'_>) -> Inputs {
        self.watch_rivals(view);
        let (balloon, me) = (view.balloon(), view.me());
        let next_height = balloon.height + 0.7 * (balloon.velocity.z - 3.0);
        let mut inputs = Inputs { rival_count: self.nearest.len(), ..Inputs::default() };
        for (slot, &(squared, turn)) in inputs.rivals.iter_mut().zip(&self.nearest) {
            let Some(player) = view.players().nth(turn) else { continue };
            let (rival, stats, distance) = (&self.rivals[turn], player.stats(), squared.sqrt());
            let place =
                self.turned(player.position() - balloon.position) * (2.5 / (6.0 + distance));
            let (stride, closeness) = (self.turned(rival.stride) / 4.0, 4.0 / (4.0 + distance));
            let (in_reach, is_later) = (f64::from(player.in_reach()), f64::from(turn > me.turn()));
            let threat = in_reach * stats.luck() / 4.0 * rival.keenness(balloon.height);
            *slot = [
                place.x,
                place.y,
                2.0 * closeness,
                in_reach,
                is_later,
                stats.speed() / 4.0,
                stats.strength() / 4.0,
                stats.luck() / 4.0,
                stride.x,
                stride.y,
                threat * is_later,
                threat * f64::from(rival.stride == Vec2::ZERO) * (1.0 - is_later),
                rival.keenness(next_height),
                (next_height / 8.0).clamp(-1.0, 2.0),
                f64::from(balloon.height <= HIT_HEIGHT),
                (distance / stats.speed()).min(20.0) / 10.0,
            ]
            .map(|value| value as f32);
        }
        let (drift, distance) =
            (self.turned(balloon.velocity.xy()) / 4.0, view.to_balloon().length());
        let place = self.turned(-view.to_balloon()) * (4.0 / (10.0 + distance));
        inputs.own = [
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
            me.stats().speed() - 3.5,
            me.stats().strength() - 2.5,
            me.stats().luck() - 4.0,
            f64::from(balloon.height <= HIT_HEIGHT),
        ]
        .map(|value| value as f32);
        inputs
    }

    /// The action for these outputs. `hits` is for a turn in which a hit is possible.
    pub fn act(&mut self, view: &View<'_>, outputs: &[f32; OUTPUTS], hits: bool) -> Action {
        let (balloon, stats) = (view.balloon(), view.me().stats());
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
                balloon.position + 0.7 * balloon.velocity.xy() + 4.0 * along(&outputs[PLACE]),
            )
        }
    }

    fn watch_rivals(&mut self, view: &View<'_>) {
        let (balloon, me) = (view.balloon(), view.me());
        let previous = self.last_balloon.replace(balloon).unwrap_or(balloon);
        if self.rivals.is_empty() {
            let rival =
                |player: PlayerView<'_>| Rival { position: player.position(), ..Rival::default() };
            self.rivals = view.players().map(rival).collect();
        }
        let (mut earlier, mut later, mut pull) = (0.0, 0.0, Vec2::ZERO);
        self.nearest.clear();
        for player in view.others() {
            let (turn, luck, way) =
                (player.turn(), player.stats().luck(), player.position() - balloon.position);
            // Those after me last acted in the step before this one.
            let (seen, hitters) =
                if turn > me.turn() { (&previous, &mut later) } else { (&balloon, &mut earlier) };
            *hitters += luck * f64::from(self.rivals[turn].watch(player.position(), seen));
            pull += way * (luck * luck / (40.0 + way.length_squared()));
            if way.length_squared() < HORIZON * HORIZON {
                self.nearest.push((way.length_squared(), turn));
            }
        }
        if self.nearest.len() > MAX_RIVALS {
            self.nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.nearest.truncate(MAX_RIVALS);
        }
        if later > 0.0 {
            let contested = me.stats().luck() + self.earlier_luck;
            let stood_still = self.rivals[me.turn()].position == me.position();
            self.credit *= f64::from(stood_still) * contested / (contested + later);
        }
        self.credit *= f64::from(earlier == 0.0);
        self.rivals[me.turn()].position = me.position();
        (self.earlier_luck, self.axis) = (earlier, pull.unit());
    }

    fn turned(&self, way: Vec2) -> Vec2 {
        Vec2::new(way.dot(self.axis), way.y * self.axis.x - way.x * self.axis.y)
    }
}
