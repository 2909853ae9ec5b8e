//! Plays games with noise in each choice, and notes how much better than expected each turned out.

use std::ops::Range;
use std::sync::{Arc, mpsc};

use wbw::{Deal, Entrant, Fault, Game, Lineup, Observer, Played, Rng, Seat, Stats, Turn};

use crate::network::{FORCE, Inputs, OUTPUTS, PLACE, URGE, forward};
use crate::senses::Senses;
use crate::{fields, in_halves, normal};

/// The output that estimates the points to come.
pub const VALUE: usize = 6;
const DISCOUNT: f32 = 0.95;
const TRACE: f32 = 0.7;
const STEPS: u32 = 1000;
/// No test and no measurement uses this seed.
const SEED: u64 = 0x7261_696e;

#[derive(Clone)]
pub struct Policy {
    pub weights: Vec<f32>,
    pub noise: f32,
}

pub struct Lesson {
    pub inputs: Inputs,
    /// The network's outputs, and the same with noise.
    pub wanted: [f32; OUTPUTS],
    pub tried: [f32; OUTPUTS],
    /// Whether it hit, if it could.
    pub hit: Option<bool>,
    pub advantage: f32,
}

pub fn chance_of_hitting(outputs: &[f32; OUTPUTS]) -> f32 {
    1.0 / (1.0 + (-outputs[URGE]).exp())
}

/// The outputs that made the action.
pub fn used(hit: Option<bool>) -> Range<usize> {
    if hit == Some(true) { FORCE } else { PLACE }
}

struct Pupil {
    policy: Arc<Policy>,
    senses: Senses,
    rng: Rng,
    lessons: mpsc::Sender<Lesson>,
}

impl Seat for Pupil {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Played, Box<Fault>> {
        let view = turn.view();
        let inputs = self.senses.read(&view);
        let wanted = forward(&self.policy.weights, &inputs).outputs;
        let hit = view.can_hit().then(|| self.rng.unit() < chance_of_hitting(&wanted).into());
        let mut tried = wanted;
        tried[used(hit)].iter_mut().for_each(|it| *it += self.policy.noise * normal(&mut self.rng));
        let action = self.senses.act(&view, &tried, hit == Some(true));
        let _ = self.lessons.send(Lesson { inputs, wanted, tried, hit, advantage: 0.0 });
        Ok(turn.play(action))
    }
}

/// The first entrant's points in each step. A splash counts by its odds, which is less noisy.
struct Rewards(Vec<f32>);

impl Observer for Rewards {
    fn frame(&mut self, game: &Game) {
        let me = game.players().iter().position(|player| player.entrant() == 0);
        let credited = game.splash().is_some_and(|splash| splash.credited == me);
        let risk = me.and_then(|me| game.splash_odds().nth(me)).unwrap_or(0.0);
        self.0.push(3.0 * f32::from(credited) - 4.0 * risk as f32);
    }
}

/// The lessons of these games, and the mean score in those beside the seven, which are half.
pub fn play(policy: &Policy, games: Range<u64>, stats: Option<Stats>) -> (Vec<Lesson>, f64) {
    let policy = Arc::new(policy.clone());
    let [(mut lessons, first), (more, second)] = in_halves(|half| {
        let (mut lessons, mut score) = (Vec::new(), 0);
        for game in games.clone().filter(|game| game / 2 % 2 == half as u64) {
            let points = play_one(&policy, game, stats, &mut lessons);
            score += if game % 2 == 0 { points } else { 0 };
        }
        (lessons, score)
    });
    lessons.extend(more);
    (lessons, (first + second) as f64 * 2.0 / games.count() as f64)
}

fn play_one(
    policy: &Arc<Policy>,
    game: u64,
    stats: Option<Stats>,
    lessons: &mut Vec<Lesson>,
) -> i64 {
    let mut rng = Rng::new(game);
    let rivals =
        if game.is_multiple_of(2) { fields::the_seven() } else { fields::varied(&mut rng) };
    let (around, reach) = stats.map_or((Stats::new(3.5, 2.5, 4.0), 1.5), |stats| (stats, 0.5));
    let (policy, (sender, receiver)) = (Arc::clone(policy), mpsc::channel());
    let pupil = Entrant::new("Pupil", fields::shaken(around, reach, &mut rng), move |seed| {
        let (policy, lessons) = (Arc::clone(&policy), sender.clone());
        Box::new(Pupil { policy, senses: Senses::default(), rng: seed.rng(), lessons })
    });
    let lineup = Lineup::new([pupil].into_iter().chain(rivals)).expect("there are few players");
    let mut rewards = Rewards(Vec::new());
    let outcome = lineup.play(&Deal::shuffled(SEED, game), STEPS, &mut rewards);

    let first = lessons.len();
    lessons.extend(receiver.try_iter());
    // The last step has nothing after it to learn from.
    let mut next_value = lessons.pop().map_or(0.0, |last| last.wanted[VALUE]);
    let mut advantage = 0.0;
    for (lesson, reward) in lessons[first..].iter_mut().zip(&rewards.0[1..]).rev() {
        advantage = reward + DISCOUNT * (next_value + TRACE * advantage) - lesson.wanted[VALUE];
        (lesson.advantage, next_value) = (advantage, lesson.wanted[VALUE]);
    }
    outcome.records[0].score()
}
