mod features;
mod network;

use std::sync::LazyLock;

use features::{COUNTS, Features};
use network::{FORCE, HIT_LOGIT, Policy, TARGET, forward};
use wbw::prelude::*;

static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    Policy::parse(include_str!("weights.txt"), COUNTS).expect("the trainer wrote the weights")
});

/// The house bot. A small network, trained by playing, chooses each move and hit from where the
/// others stand, their stats, and the habits that they have shown in this game.
pub struct Champion {
    features: Features,
    eagerness: f32,
    lift: f32,
    gap: f32,
}

impl Player for Champion {
    const NAME: &'static str = "Champion";
    const STATS: Stats = Stats::new(3.1, 2.4, 4.5);
    const ABOUT: &'static str = "The house bot: a small trained network";

    fn new(params: &mut Params) -> Self {
        Self {
            features: Features::default(),
            eagerness: params.number("eagerness", 0.0, -5.0..=5.0) as f32,
            lift: params.number("lift", 0.0, -1.0..=1.0) as f32,
            gap: params.number("gap", 0.0, -0.5..=0.5) as f32,
        }
    }

    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        let mut outputs = forward(&POLICY, &self.features.read(view)).outputs;
        outputs[TARGET][0] -= self.gap;
        outputs[FORCE][2] += self.lift;
        let hits = view.can_hit() && outputs[HIT_LOGIT] + self.eagerness > 0.0;
        self.features.act(view, &outputs, hits)
    }
}
