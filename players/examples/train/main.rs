//! Trains the network of the Champion or of Veteran. `docs/bots.md` has the commands.

extern crate wbw_engine as wbw;

mod exploiters;
#[path = "../../src/bots/veteran/extended_features.rs"]
mod extended_features;
#[path = "../../src/bots/champion/features.rs"]
mod features;
mod fields;
mod gradient;
mod lobber;
#[path = "../../src/bots/champion/network.rs"]
mod network;
mod optimizer;
mod random;
mod rollout;
mod settings;
mod table;
mod weights;

use std::process::ExitCode;

use fields::{CHAMPION_SHARES, Pool, Shares, VETERAN_SHARES};
use gradient::{Gradient, Learner};
use network::Policy;
use rollout::{Context, Critic, Rollout, Samples};
use settings::{Settings, Trainee};
use wbw::Rng;
use wbw::rand::RngExt;

/// How many games are in play at once.
const GAMES: usize = 128;
/// How many rounds pass between saving the weights, and between additions to the pool.
const CHECKPOINT_ROUNDS: u64 = 500;
/// For how many rounds a new critic learns before the policy relies on it.
const CRITIC_HEAD_START: u64 = 400;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Settings::parse(&arguments).and_then(|settings| train(&settings)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn train(settings: &Settings) -> Result<(), String> {
    let mut rng = Rng::new(settings.rounds);
    let is_veteran = settings.trainee == Trainee::Veteran;
    let shares = if is_veteran { VETERAN_SHARES } else { CHAMPION_SHARES };
    let policy = if is_veteran {
        Policy::load(&settings.file, extended_features::COUNTS)?
            .unwrap_or_else(weights::extended_champion)
    } else {
        Policy::load(&settings.file, features::COUNTS)?
            .unwrap_or_else(|| weights::untrained(&mut rng))
    };
    let critic_file = settings.file.with_extension("critic");
    let critic = Critic::load(&critic_file, extended_features::COUNTS)?;
    let head_start = if critic.is_some() { 0 } else { CRITIC_HEAD_START };
    let critic = critic.unwrap_or_else(|| Critic::random(extended_features::COUNTS, &mut rng));
    let mut policy = Learner::new(policy);
    let mut critic = Learner::new(critic);
    let mut pool = Pool::new(shares);
    let mut rollouts = Vec::new();

    for round in 0..settings.rounds {
        if is_veteran && round % CHECKPOINT_ROUNDS == 0 {
            pool.add(&policy.network, settings.stats, &mut rng);
        }
        let left = 1.0 - round as f32 / settings.rounds as f32;
        let context = Context {
            policy: &policy.network,
            critic: &critic.network,
            pool: &pool,
            stats: settings.stats,
            spread: settings.spread,
            noise: settings.noise * (0.5 + 0.5 * left),
        };
        rollouts.resize_with(GAMES, || Rollout::new(&context, Rng::new(rng.random())));
        let gradients = play(&mut rollouts, &context);
        let rate = settings.rate * (2.0 * left).min(1.0).min((round + 1) as f32 / 30.0);
        let policy_rate = if round < head_start { 0.0 } else { rate / 2.0 };
        policy.step(&gradients.policy, policy_rate);
        critic.step(&gradients.critic, rate);

        if (round + 1) % CHECKPOINT_ROUNDS == 0 || round + 1 == settings.rounds {
            policy.network.save(&settings.file)?;
            critic.network.save(&critic_file)?;
            println!("round {}:{}", round + 1, take_means(&mut rollouts, shares));
        }
    }
    Ok(())
}

struct Gradients {
    policy: Gradient<32, 64>,
    critic: Gradient<48, 96>,
}

/// Plays one segment of each game.
fn play(rollouts: &mut [Rollout], context: &Context<'_>) -> Gradients {
    let mut policy = Gradient::new(context.policy);
    let mut critic = Gradient::new(context.critic);
    let mut samples = Samples::default();
    for rollouts in rollouts.chunks_mut(2) {
        rollouts.iter_mut().for_each(|rollout| rollout.advance(context, &mut samples));
        policy.add(&samples.policy);
        critic.add(&samples.critic);
        samples.policy.clear();
        samples.critic.clear();
    }
    Gradients { policy, critic }
}

/// The mean reward for a game in each field, since this was last called.
fn take_means(rollouts: &mut [Rollout], shares: Shares) -> String {
    let mean = |&(field, _): &(fields::Field, f64)| {
        let mut reward = 0.0;
        let mut steps = 0;
        for rollout in &mut *rollouts {
            let total = std::mem::take(&mut rollout.totals[field as usize]);
            reward += total.0;
            steps += total.1;
        }
        format!(" {field:?} {:.0}", reward * table::STEPS as f32 / steps.max(1) as f32)
    };
    shares.iter().map(mean).collect()
}
