//! The rules. Each formula keeps the original controller's order of operations, and each roll its
//! place in the sequence, so that classic games match it to the last bit.

use crate::geometry::rarely;
use crate::{Action, Balloon, Discard, Game, PlayerState, Splash, Vec2, Vec3};

/// The height from which the balloon is dropped.
pub const DROP_HEIGHT: f64 = 30.0;
/// The greatest height at which the balloon can be hit.
pub const HIT_HEIGHT: f64 = 10.0;
/// The greatest horizontal distance from which the balloon can be hit.
pub const REACH: f64 = 4.0;
/// What the last hitter gains at a drop.
pub const CREDIT_POINTS: i64 = 3;
/// What the splashed player loses.
pub const SPLASH_POINTS: i64 = 4;

const GRAVITY: f64 = 3.0;
/// How far an action's squared length may exceed the stat's square.
const TOLERANCE: f64 = 0.001;

#[inline]
pub(crate) fn squared_limit(stat: f64) -> f64 {
    stat * stat + TOLERANCE
}

#[inline]
pub(crate) fn is_legal_move(step: Vec2, longest_squared: f64) -> bool {
    step.length_squared() <= longest_squared
}

#[inline]
pub(crate) fn in_reach(distance_squared: f64) -> bool {
    distance_squared <= REACH * REACH
}

impl PlayerState {
    #[inline]
    pub(crate) fn measure(&mut self, balloon: Vec2) {
        self.distance_squared = self.position.distance_squared(balloon);
        self.distance = self.distance_squared.sqrt();
    }

    #[inline]
    pub(crate) fn can_hit(&self, balloon: &Balloon) -> bool {
        balloon.height <= HIT_HEIGHT && in_reach(self.distance_squared)
    }

    /// NaN fails each comparison, so a legal action needs no separate test of being finite.
    #[inline]
    pub(crate) fn may(&self, action: Action, balloon: &Balloon) -> bool {
        match action {
            Action::Wait => true,
            Action::Move(step) => is_legal_move(step, self.longest_move_squared),
            Action::Hit(force) => {
                self.can_hit(balloon) && force.length_squared() <= self.hardest_hit_squared
            }
        }
    }

    /// The first cause for discarding an action that the player may not take.
    #[inline(always)]
    pub(crate) fn why_not(&self, action: Action, balloon: &Balloon) -> Discard {
        match action {
            Action::Move(step) if step.is_finite() => Discard::TooFast,
            Action::Hit(force) if force.is_finite() => {
                if balloon.height > HIT_HEIGHT {
                    Discard::TooHigh
                } else if !in_reach(self.distance_squared) {
                    Discard::OutOfReach
                } else {
                    Discard::TooStrong
                }
            }
            _ => Discard::NotFinite,
        }
    }

    #[inline]
    pub(crate) fn splash_weight(&self, distance: f64, roll: f64) -> f64 {
        1.0 / (distance + roll * self.stats.luck())
    }

    // Inlined though rare: a call would make every turn save its registers.
    #[inline(always)]
    fn discard_action(&mut self, balloon: &Balloon) {
        let cause = self.why_not(self.action, balloon);
        self.discard = Some(cause);
        self.record.discarded[cause as usize] += 1;
    }
}

impl Balloon {
    #[inline]
    pub(crate) fn fly(&mut self, [drag, wind_x, wind_y, wind_z]: [f64; 4]) {
        let kept = drag / 5.0 + 0.6;
        let gust = |roll: f64| (roll - 0.5) * 2.0;
        let Vec3 { x, y, z } = self.velocity;
        self.velocity =
            Vec3::new(x + gust(wind_x), y + gust(wind_y), z - GRAVITY + gust(wind_z)) * kept;
        self.position += self.velocity.xy();
        self.height += self.velocity.z;
        if self.height < 0.0 {
            self.height = 0.0;
            self.velocity = Vec3::ZERO;
        }
    }
}

impl Game {
    /// Gets ready for a turn, after the state was set by hand.
    pub(crate) fn resume(&mut self) {
        self.measure_distances();
        self.start_step();
    }

    #[inline(always)]
    pub(crate) fn start_step(&mut self) {
        self.hitters.clear();
        self.dice.top_up(self.players.len());
    }

    /// One player's action, which applies at once.
    #[inline(always)]
    pub(crate) fn take_turn(&mut self, turn: usize, action: Action) {
        let player = &mut self.players[turn];
        let legal = player.may(action, &self.balloon);
        player.action = action;
        if !legal {
            rarely();
            return player.discard_action(&self.balloon);
        }
        player.discard = None;
        match action {
            Action::Wait => player.record.waits += 1,
            Action::Move(step) => player.position += step,
            Action::Hit(force) => {
                let [x, y, z] = self.dice.roll();
                let push = Vec3::new(force.x * x, force.y * y, force.z * z);
                self.balloon.velocity += push * player.stats.luck();
                player.record.hits += 1;
                self.hitters.push(turn);
            }
        }
    }

    /// All that follows the players' turns.
    #[inline(always)]
    pub(crate) fn finish_step(&mut self) {
        self.balloon.fly(self.dice.roll());
        self.measure_distances();
        self.give_credit();
        self.splash = (self.balloon.height == 0.0).then(|| self.burst());
        self.step += 1;
        self.start_step();
    }

    /// All at once, so that no turn waits for its own square root.
    #[inline(always)]
    fn measure_distances(&mut self) {
        let balloon = self.balloon.position;
        self.players.iter_mut().for_each(|player| player.measure(balloon));
    }

    #[inline(always)]
    fn give_credit(&mut self) {
        let hitters = self.hitters.turns();
        let mut total = 0.0;
        if hitters.is_empty() {
            let [_roll] = self.dice.roll();
            return;
        }
        for &hitter in hitters {
            let [roll] = self.dice.roll();
            let player = &mut self.players[usize::from(hitter)];
            player.weight = roll * player.stats.luck();
            total += player.weight;
        }
        let [roll] = self.dice.roll();
        let weight = |&hitter: &u8| self.players[usize::from(hitter)].weight;
        self.last_hitter = Some(hitters[weighted_pick(hitters, weight, roll * total)].into());
    }

    #[inline(always)]
    fn burst(&mut self) -> Splash {
        let mut total = 0.0;
        for player in &mut self.players {
            let [roll] = self.dice.roll();
            player.weight = player.splash_weight(player.distance, roll);
            total += player.weight;
        }
        let [roll] = self.dice.roll();
        let victim = weighted_pick(&self.players, |player| player.weight, roll * total);
        self.players[victim].record.splashes += 1;
        if let Some(hitter) = self.last_hitter {
            self.players[hitter].record.credits += 1;
        }
        self.balloon.height = DROP_HEIGHT;
        Splash { victim, credited: self.last_hitter }
    }
}

/// The first candidate whose weight uses up `target`, or the last where rounding leaves some over.
/// The remainder never grows, so counting finds it without a branch that chance would mispredict.
#[inline]
fn weighted_pick<T>(candidates: &[T], weight: impl Fn(&T) -> f64, mut target: f64) -> usize {
    let mut passed = 0;
    for candidate in &candidates[..candidates.len() - 1] {
        target -= weight(candidate);
        passed += usize::from(target > 0.0);
    }
    passed
}

#[cfg(test)]
mod tests {
    use super::weighted_pick;

    #[test]
    fn a_pick_includes_its_limit_and_never_comes_up_empty() {
        let pick = |target| weighted_pick(&[1.0, 2.0, 3.0], |&weight| weight, target);
        assert_eq!([0.0, 1.0, 1.1, 3.0, 3.1, 6.0, 6.1].map(pick), [0, 0, 1, 1, 2, 2, 2]);
    }
}
