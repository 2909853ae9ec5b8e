use wbw::prelude::*;

/// Waits on the balloon's empty side, and knocks it out of the crowd's reach.
pub struct Shepherd {
    push: f64,
    brake: f64,
    lift: f64,
    dip: f64,
    flee_height: f64,
    lead: f64,
    offset: f64,
}

impl Player for Shepherd {
    const NAME: &'static str = "Shepherd";
    const STATS: Stats = Stats::new(3.5, 2.5, 4.0);
    const ABOUT: &'static str = "Knocks the balloon out of the crowd's reach";

    fn new(params: &mut Params) -> Self {
        Self {
            push: params.number("push", 4.0, 0.0..=10.0),
            brake: params.number("brake", 0.5, -2.0..=2.0),
            lift: params.number("lift", 0.25, 0.0..=1.0),
            dip: params.number("dip", 2.0, -5.0..=10.0),
            flee_height: params.number("flee_height", 0.0, -10.0..=10.0),
            lead: params.number("lead", 1.0, 0.0..=3.0),
            offset: params.number("offset", 3.0, 0.0..=8.0),
        }
    }

    #[inline]
    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        let balloon = view.balloon();
        let drift = balloon.velocity.xy();
        if view.can_hit() {
            let rivals = view.others().filter(PlayerView::in_reach);
            let rival_luck: f64 = rivals.map(|rival| rival.stats().luck()).sum();
            let heading = -self.push * towards_crowd(view) - self.brake * drift;
            view.hit_along(heading.with_z(rival_luck * self.lift - self.dip))
        } else if balloon.height + 0.7 * (balloon.velocity.z - 3.0) < self.flee_height {
            view.flee()
        } else {
            view.move_towards(
                balloon.position + self.lead * drift - self.offset * towards_crowd(view),
            )
        }
    }
}

/// The direction from the balloon to the others, where the near and the lucky count most.
fn towards_crowd(view: &View<'_>) -> Vec2 {
    let pulls = view.others().map(|other| {
        let way = other.position() - view.balloon().position;
        let luck = other.stats().luck();
        way * (luck * luck / (16.0 + way.length_squared()))
    });
    pulls.sum::<Vec2>().unit()
}
