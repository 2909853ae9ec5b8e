use wbw::prelude::*;

/// A stand-in for the 2015 entry of this name. A hit of no force counts, and luck wins the credit.
pub struct Weakling {
    gap: f64,
}

impl Player for Weakling {
    const NAME: &'static str = "Weakling";
    const STATS: Stats = Stats::new(2.0, 0.01, 7.99);
    const ABOUT: &'static str = "Touches the balloon and trusts its luck";

    fn new(params: &mut Params) -> Self {
        Self { gap: params.number("gap", 3.0, 0.0..=10.0) }
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        if view.can_hit() { Action::Hit(Vec3::ZERO) } else { view.chase(self.gap) }
    }
}
