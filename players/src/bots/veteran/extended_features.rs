//! Veteran's inputs: the Champion's, then more on turn order, the next step and the rivals' habits.

use wbw::prelude::*;
use wbw::{CREDIT_POINTS, DROP_HEIGHT, HIT_HEIGHT, REACH, SPLASH_POINTS};

use super::features::{self, Features};
use super::network::{InputCounts, Inputs, MAX_RIVALS, OUTPUTS};

pub const COUNTS: InputCounts = InputCounts { own: 32, rival: 26 };

pub type ExtendedInputs = Inputs<{ COUNTS.own }, { COUNTS.rival }>;

/// What Veteran remembers of this game.
#[derive(Clone, Default)]
pub struct ExtendedFeatures {
    basic: Features,
    /// Everyone's, in turn order.
    habits: Vec<Habits>,
    /// The upward speed that my last action should have given the balloon.
    own_lift: f64,
    points_per_drop: Mean,
}

#[derive(Clone, Default)]
struct Habits {
    /// The upward speed that its hits give the balloon.
    lift: Mean,
    /// How far out of reach it stands when the balloon is low.
    gap: Mean,
}

/// A mean that starts at 0, and is slow to leave it on little evidence.
#[derive(Clone, Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1.0;
    }

    fn get(&self) -> f64 {
        self.sum / (self.count + 6.0)
    }
}

impl ExtendedFeatures {
    /// The inputs for this turn. Call it once in every turn.
    pub fn read(&mut self, view: &View<'_>) -> ExtendedInputs {
        let previous = self.basic.last_balloon;
        let basic = self.basic.read(view);
        self.habits.resize_with(view.players().len(), Habits::default);
        if let Some(previous) = previous {
            self.record_step(view, &previous);
        }
        let next = view.balloon().expected_next();
        let mut inputs = Inputs {
            own: joined(&basic.own, self.own_inputs(view, &next)),
            rivals: [[0.0; COUNTS.rival]; MAX_RIVALS],
            rival_count: basic.rival_count,
        };
        for (index, player) in self.nearest(view).enumerate() {
            let more = self.rival_inputs(view, player, &next);
            inputs.rivals[index] = joined(&basic.rivals[index], more);
        }
        inputs
    }

    /// The action for these outputs. `hits` is for a turn in which a hit is possible.
    pub fn act(&mut self, view: &View<'_>, outputs: &[f32; OUTPUTS], hits: bool) -> Action {
        let action = self.basic.act(view, outputs, hits);
        self.own_lift = match action {
            Action::Hit(force) => force.z * view.me().stats().luck() / 2.0,
            _ => 0.0,
        };
        action
    }

    /// The chance that I am the last hitter, as far as can be seen.
    pub fn credit(&self) -> f64 {
        self.basic.credit
    }

    fn nearest<'a>(&self, view: &View<'a>) -> impl Iterator<Item = PlayerView<'a>> {
        self.basic.nearest.iter().filter_map(|&(_, turn)| view.players().nth(turn))
    }

    fn record_step(&mut self, view: &View<'_>, previous: &Balloon) {
        let balloon = view.balloon();
        let my_turn = view.me().turn();
        let has_dropped = balloon.height == DROP_HEIGHT && balloon.velocity == Vec3::ZERO;
        if has_dropped {
            let risk = splash_risk(view, balloon.position);
            let points = CREDIT_POINTS as f64 * self.credit() - SPLASH_POINTS as f64 * risk;
            self.points_per_drop.add(points);
        }
        // The flight shows the velocity between the later players' hits and the earlier players'.
        let rise = if has_dropped { -previous.height } else { balloon.height - previous.height };
        let later_lift = rise / 0.7 + 3.0 - previous.velocity.z - self.own_lift;
        let later_lift = if has_dropped { later_lift.min(0.0) } else { later_lift };
        let earlier_lift = balloon.velocity.z - rise;
        for (turns, lift) in [(0..my_turn, earlier_lift), (my_turn..self.habits.len(), later_lift)]
        {
            let hitters = turns.filter(|&turn| self.basic.players[turn].just_hit);
            let share = lift / hitters.clone().count() as f64;
            hitters.for_each(|turn| self.habits[turn].lift.add(share));
        }
        if balloon.height <= HIT_HEIGHT {
            for &(squared, turn) in &self.basic.nearest {
                self.habits[turn].gap.add(squared.sqrt().min(12.0) - REACH);
            }
        }
    }

    fn rival_inputs(
        &self,
        view: &View<'_>,
        player: PlayerView<'_>,
        next: &Balloon,
    ) -> [f64; COUNTS.rival - features::COUNTS.rival] {
        let stats = player.stats();
        let habits = &self.habits[player.turn()];
        let way = player.position() - next.position;
        let distance = way.length();
        let place = self.basic.rotated(way) * (0.25 * 8.0 / distance.max(8.0));
        // A later player can still walk before the next step's hits.
        let walk = stats.speed() * f64::from(player.turn() > view.me().turn());
        let others_after = view.players().len() - 1 - player.turn();
        [
            place.x,
            place.y,
            distance.min(16.0) / 8.0 - 1.0,
            ((REACH + walk - distance) / 1.5).clamp(-1.0, 1.0),
            stats.strength() * stats.luck() / 10.0,
            (habits.lift.get() / 2.0).clamp(-2.0, 2.0),
            habits.gap.get() / 3.0,
            self.basic.players[player.turn()].hit_rate(view.balloon().height),
            1.0 / (1.0 + others_after as f64),
            self.credit(),
        ]
    }

    fn own_inputs(
        &self,
        view: &View<'_>,
        next: &Balloon,
    ) -> [f64; COUNTS.own - features::COUNTS.own] {
        let balloon = view.balloon();
        let me = view.me();
        let mut later_rivals = 0.0;
        let mut later_luck = 0.0;
        for player in self.nearest(view).filter(|player| player.turn() > me.turn()) {
            let hit_rate = self.basic.players[player.turn()].hit_rate(balloon.height);
            later_rivals += 1.0;
            later_luck += f64::from(player.in_reach()) * hit_rate * player.stats().luck();
        }
        let luck = me.stats().luck();
        let credit_if_hitting = luck / (luck + self.basic.earlier_luck + later_luck);
        let way = me.position() - next.position;
        let distance = way.length();
        let place = self.basic.rotated(way) * (0.25 * 6.0 / distance.max(6.0));
        // A hit rolls for x and y apart, so a diagonal one scatters differently. These are the sine
        // and cosine of twice the crowd's angle, from which those of four times it follow.
        let axis = self.basic.axis;
        let sine = 2.0 * axis.x * axis.y;
        let cosine = axis.x * axis.x - axis.y * axis.y;
        let height_after_next = next.height + 0.7 * (next.velocity.z - 3.0);
        [
            1.0 / (1.0 + later_rivals),
            2.0 / (1.0 + self.basic.nearest.len() as f64),
            f64::from(view.players().len() == 2),
            f64::from(view.can_hit()) * credit_if_hitting * 2.0,
            f64::from(balloon.height <= HIT_HEIGHT) * later_luck.min(16.0) / 8.0,
            place.x,
            place.y,
            ((REACH + me.stats().speed() - distance) / 2.0).clamp(-1.0, 1.0),
            distance.min(30.0) / 10.0,
            2.0 * sine * cosine,
            cosine * cosine - sine * sine,
            (height_after_next / 4.0).clamp(-1.0, 1.0),
            ((height_after_next - HIT_HEIGHT) / 4.0).clamp(-1.0, 1.0),
            4.0 * splash_risk(view, next.position),
            self.points_per_drop.get(),
            next.height.min(1.0),
        ]
    }
}

/// About how likely I am to be splashed by a drop at this point.
fn splash_risk(view: &View<'_>, point: Vec2) -> f64 {
    let weight = |player: PlayerView<'_>| {
        1.0 / ((player.position() - point).length() + player.stats().luck() / 2.0 + 0.01)
    };
    weight(view.me()) / view.players().map(weight).sum::<f64>()
}

#[inline]
fn joined<const MORE: usize, const ALL: usize>(basic: &[f32], more: [f64; MORE]) -> [f32; ALL] {
    let mut all = [0.0; ALL];
    all[..basic.len()].copy_from_slice(basic);
    all[basic.len()..].copy_from_slice(&more.map(|value| value as f32));
    all
}
