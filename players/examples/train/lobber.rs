//! The Lobber of `docs/writing-a-bot.md`, which the trainer tunes against Veteran.

use wbw::prelude::*;

pub struct Lobber {
    gap: f64,
    slope: f64,
    lead: f64,
}

impl Player for Lobber {
    const NAME: &'static str = "Lobber";
    const STATS: Stats = Stats::new(3.0, 2.0, 5.0);

    fn new(params: &mut Params) -> Self {
        Self {
            gap: params.number("gap", 2.0, 0.0..=6.0),
            slope: params.number("slope", 0.5, -3.0..=3.0),
            lead: params.number("lead", 0.0, 0.0..=3.0),
        }
    }

    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        let balloon = view.balloon();
        let mut away = Vec2::ZERO;
        for other in view.others() {
            let way = balloon.position - other.position();
            away += way * other.stats().luck() / (20.0 + way.length_squared());
        }
        if view.can_hit() {
            return view.hit_along(away.unit().with_z(self.slope));
        }
        let ahead = balloon.position + self.lead * balloon.velocity.xy();
        view.move_towards(ahead + self.gap * away.unit())
    }
}
