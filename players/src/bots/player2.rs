use std::f64::consts::SQRT_2;

use wbw::prelude::*;

/// The challenge's second example. The published 2015 game depends on its exact arithmetic.
pub struct Player2;

impl Player for Player2 {
    const NAME: &'static str = "Player2";
    const STATS: Stats = Stats::new(1.0, 1.0, 8.0);
    const ABOUT: &'static str = "The challenge's example: stands still and swings";

    fn new(_params: &mut Params) -> Self {
        Self
    }

    #[inline]
    fn act(&mut self, _view: &View<'_>, _rng: &mut Rng) -> Action {
        // Not `FRAC_1_SQRT_2`, which differs in the last bit.
        Action::Hit(Vec3::new(1.0 / SQRT_2, 1.0 / SQRT_2, 0.0))
    }
}
