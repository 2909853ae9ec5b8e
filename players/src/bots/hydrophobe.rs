use wbw::prelude::*;

/// A stand-in for the 2015 entry of this name.
pub struct Hydrophobe;

impl Player for Hydrophobe {
    const NAME: &'static str = "Hydrophobe";
    const STATS: Stats = Stats::new(8.0, 1.0, 1.0);
    const ABOUT: &'static str = "Runs away and never comes back";

    fn new(_params: &mut Params) -> Self {
        Self
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        view.flee()
    }
}
