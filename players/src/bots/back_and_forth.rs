use wbw::prelude::*;

/// A stand-in for the 2015 entry of this name.
pub struct BackAndForth {
    flee_height: f64,
    gap: f64,
}

impl Player for BackAndForth {
    const NAME: &'static str = "BackAndForth";
    const STATS: Stats = Stats::new(3.0, 1.0, 6.0);
    const ABOUT: &'static str = "Hits early, then runs";

    fn new(params: &mut Params) -> Self {
        Self {
            flee_height: params.number("flee_height", 8.0, 0.0..=30.0),
            gap: params.number("gap", 3.0, 0.0..=10.0),
        }
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        if view.balloon().height < self.flee_height {
            view.flee()
        } else if view.can_hit() {
            view.hit_away_from(view.me().position(), 0.0)
        } else {
            view.chase(self.gap)
        }
    }
}
