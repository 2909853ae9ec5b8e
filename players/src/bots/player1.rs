use std::f64::consts::SQRT_2;

use wbw::prelude::*;

/// The challenge's first example. The published 2015 game depends on its exact arithmetic.
pub struct Player1;

impl Player for Player1 {
    const NAME: &'static str = "Player1";
    const STATS: Stats = Stats::new(3.0, 3.0, 4.0);
    const ABOUT: &'static str = "The challenge's example: follows and hits upward";

    fn new(_params: &mut Params) -> Self {
        Self
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, rng: &mut Rng) -> Action {
        if view.me().in_reach() {
            let sideways = (rng.unit() - 0.5) * 3.0;
            Action::Hit(Vec3::new(0.0, sideways, (9.0 - sideways * sideways).sqrt()))
        } else {
            let way = view.to_balloon();
            Action::Move(Vec2::new(sign(way.x), sign(way.y)) * 3.0 / SQRT_2)
        }
    }
}

fn sign(value: f64) -> f64 {
    if value == 0.0 { value } else { value.signum() }
}
