mod network;
mod senses;

use std::sync::LazyLock;

use network::{FORCE, PLACE, URGE};
use senses::Senses;
use wbw::prelude::*;

/// Written by `examples/train_champion`.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let numbers = include_str!("weights.txt").split_whitespace();
    numbers.map(|number| number.parse().expect("the trainer writes only numbers")).collect()
});

/// The house bot. A small network, trained by playing, chooses each move and hit from where the
/// others stand, their stats, and the habits that they have shown in this game.
pub struct Champion {
    senses: Senses,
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
            senses: Senses::default(),
            eagerness: params.number("eagerness", 0.0, -5.0..=5.0) as f32,
            lift: params.number("lift", 0.0, -1.0..=1.0) as f32,
            gap: params.number("gap", 0.0, -0.5..=0.5) as f32,
        }
    }

    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        let mut wants = network::forward(&WEIGHTS, &self.senses.read(view)).outputs;
        wants[PLACE][0] -= self.gap;
        wants[FORCE][2] += self.lift;
        self.senses.act(view, &wants, view.can_hit() && wants[URGE] + self.eagerness > 0.0)
    }
}
