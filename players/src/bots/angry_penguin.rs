use wbw::prelude::*;

/// A stand-in for the 2015 entry of this name.
pub struct AngryPenguin {
    gap: f64,
}

impl Player for AngryPenguin {
    const NAME: &'static str = "AngryPenguin";
    const STATS: Stats = Stats::new(3.0, 3.0, 4.0);
    const ABOUT: &'static str = "Hits the balloon at its nearest neighbour";

    fn new(params: &mut Params) -> Self {
        Self { gap: params.number("gap", 3.0, 0.0..=10.0) }
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        if view.can_hit() {
            view.hit_towards(view.nearest().position(), 0.0)
        } else {
            view.chase(self.gap)
        }
    }
}
