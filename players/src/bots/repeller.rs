use wbw::prelude::*;

/// A stand-in for the 2015 entry of this name.
pub struct Repeller {
    hit_height: f64,
    gap: f64,
}

impl Player for Repeller {
    const NAME: &'static str = "Repeller";
    const STATS: Stats = Stats::new(3.0, 3.0, 4.0);
    const ABOUT: &'static str = "Waits until the balloon is low, then knocks it away";

    fn new(params: &mut Params) -> Self {
        Self {
            hit_height: params.number("hit_height", 6.0, 0.0..=10.0),
            gap: params.number("gap", 0.0, 0.0..=10.0),
        }
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        if view.can_hit() && view.balloon().height <= self.hit_height {
            view.hit_away_from(view.me().position(), 0.0)
        } else {
            view.chase(self.gap)
        }
    }
}
