use wbw::prelude::*;

/// A stand-in for the 2015 entry of this name.
pub struct LuckyLoser {
    crowd_size: f64,
    crowd_radius: f64,
    gap: f64,
}

impl Player for LuckyLoser {
    const NAME: &'static str = "LuckyLoser";
    const STATS: Stats = Stats::new(1.0, 1.0, 8.0);
    const ABOUT: &'static str = "Spikes the balloon in a crowd, and lobs it otherwise";

    fn new(params: &mut Params) -> Self {
        Self {
            crowd_size: params.number("crowd_size", 2.0, 0.0..=10.0),
            crowd_radius: params.number("crowd_radius", 10.0, 0.0..=30.0),
            gap: params.number("gap", 3.0, 0.0..=10.0),
        }
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        if !view.can_hit() {
            return view.chase(self.gap);
        }
        let balloon = view.balloon().position;
        let limit = self.crowd_radius * self.crowd_radius;
        let crowd =
            view.others().filter(|other| other.position().distance_squared(balloon) <= limit);
        let direction = if crowd.count() as f64 >= self.crowd_size { Vec3::DOWN } else { Vec3::UP };
        Action::Hit(direction * view.me().stats().strength())
    }
}
