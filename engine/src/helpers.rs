//! The view's helpers for building legal actions.

use crate::{Action, Discard, Vec2, Vec3, View};

impl View<'_> {
    /// Whether the balloon is low enough and near enough for me to hit.
    #[inline]
    pub fn can_hit(&self) -> bool {
        self.me.can_hit(&self.game.balloon)
    }

    /// Why the rules would discard this action, if they would.
    pub fn check(&self, action: Action) -> Result<(), Discard> {
        let balloon = &self.game.balloon;
        if self.me.may(action, balloon) { Ok(()) } else { Err(self.me.why_not(action, balloon)) }
    }

    /// The way from me to the point below the balloon.
    #[inline]
    pub fn to_balloon(&self) -> Vec2 {
        self.game.balloon.position - self.me.position
    }

    /// Walks in a direction at full speed.
    #[inline]
    pub fn move_along(&self, direction: Vec2) -> Action {
        Action::Move(direction.with_length(self.me.stats.speed()))
    }

    /// Walks towards a point, and stops on it.
    #[inline]
    pub fn move_towards(&self, point: Vec2) -> Action {
        self.approach(point, 0.0)
    }

    /// Walks straight away from a point at full speed.
    #[inline]
    pub fn move_away_from(&self, point: Vec2) -> Action {
        self.move_along(self.me.position - point)
    }

    /// Walks towards a point, and stops `gap` short of it. It stays put when already that near.
    #[inline]
    pub fn approach(&self, point: Vec2, gap: f64) -> Action {
        let way = point - self.me.position;
        Action::Move(way.with_length(self.stride(way.length() - gap)))
    }

    /// As much of a distance as I can walk.
    #[inline]
    fn stride(&self, wanted: f64) -> f64 {
        // Comparisons, unlike `max` and `min`, are one instruction each. NaN becomes 0.
        let forward = if wanted > 0.0 { wanted } else { 0.0 };
        let speed = self.me.stats.speed();
        if forward < speed { forward } else { speed }
    }

    /// Walks towards the balloon, and stops `gap` short of it.
    #[inline]
    pub fn chase(&self, gap: f64) -> Action {
        let way = self.to_balloon();
        let distance = self.me.distance;
        Action::Move(way.rescaled(distance, self.stride(distance - gap)))
    }

    /// Walks straight away from the balloon at full speed.
    #[inline]
    pub fn flee(&self) -> Action {
        let way = self.me.position - self.game.balloon.position;
        Action::Move(way.rescaled(self.me.distance, self.me.stats.speed()))
    }

    /// Hits in a direction with full strength.
    #[inline]
    pub fn hit_along(&self, direction: Vec3) -> Action {
        Action::Hit(direction.with_length(self.me.stats.strength()))
    }

    /// Hits the balloon towards a point with full strength. `slope` is the rise for each unit
    /// forward: 0 is level, and 1 is 45° upward.
    #[inline]
    pub fn hit_towards(&self, point: Vec2, slope: f64) -> Action {
        self.hit_sloped(point - self.game.balloon.position, slope)
    }

    /// Hits the balloon away from a point, as [`hit_towards`](Self::hit_towards) does towards one.
    #[inline]
    pub fn hit_away_from(&self, point: Vec2, slope: f64) -> Action {
        self.hit_sloped(self.game.balloon.position - point, slope)
    }

    #[inline]
    fn hit_sloped(&self, heading: Vec2, slope: f64) -> Action {
        let force = Vec2::new(1.0, slope).with_length(self.me.stats.strength());
        Action::Hit(heading.with_length(force.x).with_z(force.y))
    }
}
