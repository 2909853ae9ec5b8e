use wbw::prelude::*;

/// A stand-in for the 2015 entry of this name.
pub struct KeepAway {
    flee_height: f64,
    slope: f64,
    gap: f64,
}

impl Player for KeepAway {
    const NAME: &'static str = "KeepAway";
    const STATS: Stats = Stats::new(3.0, 3.0, 4.0);
    const ABOUT: &'static str = "Lobs the balloon away from its nearest neighbour";

    fn new(params: &mut Params) -> Self {
        Self {
            flee_height: params.number("flee_height", 3.0, 0.0..=30.0),
            slope: params.number("slope", 1.0, -3.0..=3.0),
            gap: params.number("gap", 3.0, 0.0..=10.0),
        }
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        if view.balloon().height < self.flee_height {
            view.flee()
        } else if view.can_hit() {
            view.hit_away_from(view.nearest().position(), self.slope)
        } else {
            view.chase(self.gap)
        }
    }
}
