//! A training game, which stops at each of the learner's turns and can be copied there.

use std::sync::Arc;

use wbw::{
    Action, CREDIT_POINTS, Configured, Deal, Entrant, Lineup, Model, SPLASH_POINTS, Stats,
    SteppedGame,
};

use crate::extended_features::{ExtendedFeatures, ExtendedInputs};
use crate::features::Features;
use crate::network::{HIT_LOGIT, OUTPUTS, Policy, forward};

pub const STEPS: u32 = 1000;
/// No test and no measurement uses this seed.
const SEED: u64 = 0x7261_696e;

#[derive(Clone)]
pub enum Opponent {
    /// A bot with no memory, so that copies of a game can share one instance of it.
    Scripted(Arc<Configured>),
    Champion(Arc<Policy>, Stats, Features),
    Veteran(Arc<Policy>, Stats, ExtendedFeatures),
}

impl Opponent {
    fn stats(&self) -> Stats {
        match self {
            Self::Scripted(bot) => bot.stats(),
            Self::Champion(_, stats, _) | Self::Veteran(_, stats, _) => *stats,
        }
    }
}

/// The instance of each scripted opponent.
pub type Models = Vec<Option<Model>>;

/// The learner is the first entrant.
#[derive(Clone)]
pub struct Table {
    pub game: SteppedGame,
    opponents: Vec<Opponent>,
    features: ExtendedFeatures,
    /// The chance that the learner is the last hitter, given who hit.
    credit: f64,
}

impl Table {
    /// Game number `game`, at the learner's first turn.
    pub fn new(stats: Stats, opponents: Vec<Opponent>, game: u64) -> Self {
        let all_stats = [stats].into_iter().chain(opponents.iter().map(Opponent::stats));
        let lineup = Lineup::new(all_stats.map(|stats| Entrant::driven("Player", stats)))
            .expect("there are few players");
        // It never ends, so that the last step has a next one to learn from.
        let game = SteppedGame::new(&lineup, &Deal::shuffled(SEED, game), u32::MAX);
        let mut table = Self { game, opponents, features: Default::default(), credit: 0.0 };
        table.play_opponents(&mut table.models());
        table
    }

    /// They are kept apart from the table, since a `Model` can neither be copied nor change threads.
    pub fn models(&self) -> Models {
        let model = |opponent: &Opponent| match opponent {
            Opponent::Scripted(bot) => Some(Model::new(bot, 0)),
            _ => None,
        };
        self.opponents.iter().map(model).collect()
    }

    /// The learner's inputs. Call it once in each of its turns.
    pub fn read(&mut self) -> ExtendedInputs {
        self.features.read(&self.game.view())
    }

    /// The chance that the learner gets the credit if nobody else hits from now on.
    pub fn credit(&self) -> f64 {
        let earlier = &self.game.game().players()[..self.game.turn()];
        if earlier.iter().any(has_hit) { 0.0 } else { self.credit }
    }

    /// Plays on to the learner's next turn, and returns its reward.
    pub fn play(&mut self, outputs: &[f32; OUTPUTS], hits: bool, models: &mut Models) -> f32 {
        let action = self.features.act(&self.game.view(), outputs, hits);
        self.game.play(action);
        (self.reward() + self.play_opponents(models)) as f32
    }

    fn play_opponents(&mut self, models: &mut Models) -> f64 {
        let mut reward = 0.0;
        while let Some(index) = self.game.entrant().checked_sub(1) {
            let view = self.game.view();
            let hits = |outputs: &[f32; OUTPUTS]| view.can_hit() && outputs[HIT_LOGIT] > 0.0;
            match &mut self.opponents[index] {
                Opponent::Scripted(_) => {
                    self.game.play_as(models[index].as_mut().expect("it has a model"))
                }
                Opponent::Champion(policy, _, features) => {
                    let outputs = forward(policy, &features.read(&view)).outputs;
                    self.game.play(features.act(&view, &outputs, hits(&outputs)))
                }
                Opponent::Veteran(policy, _, features) => {
                    let outputs = forward(policy, &features.read(&view)).outputs;
                    self.game.play(features.act(&view, &outputs, hits(&outputs)))
                }
            };
            reward += self.reward();
        }
        reward
    }

    /// The learner's points, if the latest turn ended a step. Credits and splashes count by their
    /// odds, which is far less noisy.
    fn reward(&mut self) -> f64 {
        if self.game.turn() > 0 {
            return 0.0;
        }
        let game = self.game.game();
        let players = game.players();
        let me = players.iter().position(|player| player.entrant() == 0).expect("it plays");
        let lucks = players.iter().filter(|it| has_hit(it)).map(|it| it.stats().luck());
        let total: f64 = lucks.clone().sum();
        if has_hit(&players[me]) {
            // The mean of its share of the rolled weights, to the second order.
            let share = players[me].stats().luck() / total;
            let squares = lucks.map(|luck| luck * luck).sum::<f64>() / (total * total);
            self.credit = share + share * (squares - share) / 3.0;
        } else if total > 0.0 {
            self.credit = 0.0;
        }
        let Some(risk) = game.splash_odds().nth(me) else { return 0.0 };
        let points = CREDIT_POINTS as f64 * self.credit - SPLASH_POINTS as f64 * risk;
        // One on one, the reward is half the lead: a drop costs the two players 1 between them.
        if players.len() == 2 { points + 0.5 } else { points }
    }
}

fn has_hit(player: &wbw::PlayerState) -> bool {
    matches!(player.action(), Action::Hit(_)) && player.discard().is_none()
}
