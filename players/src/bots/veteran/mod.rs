#![allow(clippy::duplicate_mod, reason = "by their paths, this file is also an entry by itself")]

mod extended_features;
#[path = "../champion/features.rs"]
mod features;
#[path = "../champion/network.rs"]
mod network;

use std::sync::LazyLock;

use extended_features::{COUNTS, ExtendedFeatures};
use network::{EXPECTED_POINTS, HIT_LOGIT, Policy, forward};
use wbw::prelude::*;

static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    Policy::parse(include_str!("weights.txt"), COUNTS).expect("the trainer wrote the weights")
});

/// The network estimates the points in 20 steps, and a usual game has 50 times as many.
const ESTIMATES_PER_GAME: f64 = 50.0;
/// Each estimate is noisy, so the outlook averages about this many.
const SMOOTHING_STEPS: f64 = 50.0;
/// Above both limits for fleeing, so that it first tries to play.
const FIRST_OUTLOOK: f64 = 40.0;

/// The second house bot: the Champion's network with more inputs, trained against its equals. It
/// runs away from a game that it expects to lose points in.
pub struct Veteran {
    features: ExtendedFeatures,
    /// The points that it expects from a whole game of playing on, smoothed over recent steps.
    outlook: f64,
    flee_below: f64,
    /// Higher, since one on one a rival that is left alone with the balloon loses points.
    duel_flee_below: f64,
}

impl Player for Veteran {
    const NAME: &'static str = "Veteran";
    const STATS: Stats = Stats::new(3.3, 2.4, 4.3);
    const ABOUT: &'static str = "The second house bot: a network trained by self-play";

    fn new(params: &mut Params) -> Self {
        Self {
            features: ExtendedFeatures::default(),
            outlook: FIRST_OUTLOOK,
            flee_below: params.number("flee_below", -5.0, -200.0..=100.0),
            duel_flee_below: params.number("duel_flee_below", 35.0, -200.0..=100.0),
        }
    }

    fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
        let inputs = self.features.read(view);
        // With nobody near to take it, the credit pays at every drop, however far off its holder is.
        let flees = if inputs.rival_count == 0 {
            self.features.credit() > 0.5
        } else if view.players().len() == 2 {
            self.outlook < self.duel_flee_below
        } else {
            self.outlook < self.flee_below
        };
        if flees {
            return view.flee();
        }
        let outputs = forward(&POLICY, &inputs).outputs;
        let estimate = ESTIMATES_PER_GAME * f64::from(outputs[EXPECTED_POINTS]);
        self.outlook += (estimate - self.outlook) / SMOOTHING_STEPS;
        self.features.act(view, &outputs, view.can_hit() && outputs[HIT_LOGIT] > 0.0)
    }
}
