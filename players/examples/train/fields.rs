//! The opponents that a bot trains against.

use std::sync::Arc;

use wbw::rand::RngExt;
use wbw::{Bot, Configured, Rng, Stats};
use wbw_players::{CONTEST, roster};

use crate::exploiters::{mutated, tune};
use crate::lobber::Lobber;
use crate::network::Policy;
use crate::random::{choose, stats_near};
use crate::table::Opponent;
use crate::weights;

/// How many earlier selves and how many exploiters stay in the pool.
const KEPT: usize = 24;

/// A kind of game. The critic has an output for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Seven,
    ChampionShepherdSeven,
    FewChampions,
    ManyChampions,
    OneChampion,
    OneExploiter,
    Selves,
    Mixed,
}

/// Each field's share of the games.
pub type Shares = &'static [(Field, f64)];

pub const CHAMPION_SHARES: Shares = &[(Field::Seven, 0.5), (Field::Mixed, 0.5)];
pub const VETERAN_SHARES: Shares = &[
    (Field::Seven, 0.34),
    (Field::ChampionShepherdSeven, 0.14),
    (Field::FewChampions, 0.12),
    (Field::ManyChampions, 0.04),
    (Field::OneChampion, 0.05),
    (Field::OneExploiter, 0.12),
    (Field::Selves, 0.07),
    (Field::Mixed, 0.12),
];

pub struct Pool {
    shares: Shares,
    seven: [Arc<Configured>; 7],
    shepherd: Arc<Configured>,
    lobber: Arc<Configured>,
    champion: Arc<Policy>,
    champion_stats: Stats,
    /// The newest is last, here and in `exploiters`.
    selves: Vec<Opponent>,
    exploiters: Vec<Arc<Configured>>,
}

fn with_defaults(bot: Bot) -> Arc<Configured> {
    Arc::new(bot.configure(&[]).expect("its defaults are legal"))
}

fn built_in(name: &str) -> Arc<Configured> {
    with_defaults(roster().named(name).next().expect("it is a built-in bot"))
}

impl Pool {
    pub fn new(shares: Shares) -> Self {
        Self {
            shares,
            seven: CONTEST.map(built_in),
            shepherd: built_in("Shepherd"),
            lobber: with_defaults(Bot::of::<Lobber>()),
            champion: Arc::new(weights::champion()),
            champion_stats: built_in("Champion").stats(),
            selves: Vec::new(),
            exploiters: Vec::new(),
        }
    }

    /// Adds the learner as it is now, and a Lobber and a Shepherd that are tuned against it.
    pub fn add(&mut self, policy: &Policy, stats: Stats, rng: &mut Rng) {
        self.selves.push(Opponent::Veteran(Arc::new(policy.clone()), stats, Default::default()));
        for original in [&self.shepherd, &self.lobber] {
            let is_same_bot = |bot: &&Arc<Configured>| bot.bot().name() == original.bot().name();
            let parents = self.exploiters.iter().filter(is_same_bot).rev().take(3);
            let parents: Vec<_> = parents.chain([original]).cloned().collect();
            self.exploiters.push(tune(&parents, policy, stats, rng));
        }
        self.selves.drain(..self.selves.len().saturating_sub(KEPT));
        self.exploiters.drain(..self.exploiters.len().saturating_sub(KEPT));
    }

    pub fn draw_field(&self, rng: &mut Rng) -> Field {
        let mut roll = rng.unit();
        let drawn = self.shares.iter().find(|(_, share)| {
            roll -= share;
            roll < 0.0
        });
        drawn.unwrap_or(&self.shares[0]).0
    }

    pub fn draw_opponents(&self, field: Field, rng: &mut Rng) -> Vec<Opponent> {
        let seven = self.seven.clone().map(Opponent::Scripted);
        let champion = self.champion(self.champion_stats);
        match field {
            Field::Seven => seven.into(),
            Field::ChampionShepherdSeven => {
                let shepherd = Opponent::Scripted(self.shepherd.clone());
                [champion, shepherd].into_iter().chain(seven).collect()
            }
            Field::FewChampions => {
                let mut opponents = vec![champion; *choose(&[2, 3, 3, 3, 4], rng)];
                if rng.random_bool(0.7) {
                    let [_, _, hydrophobe, ..] = seven;
                    opponents.push(hydrophobe);
                }
                opponents
            }
            Field::ManyChampions => vec![champion; *choose(&[5, 6, 7, 7, 7], rng)],
            Field::OneChampion => {
                let spread = *choose(&[0.0, 1.5], rng);
                vec![self.champion(stats_near(self.champion_stats, spread, rng))]
            }
            Field::OneExploiter => vec![self.exploiter(rng)],
            Field::Selves => {
                let count = *choose(&[1, 1, 1, 2, 3, 4], rng);
                (0..count).map(|_| choose(&self.selves, rng).clone()).collect()
            }
            Field::Mixed if rng.random_bool(0.2) => {
                seven.into_iter().chain([Opponent::Scripted(self.shepherd.clone())]).collect()
            }
            Field::Mixed => (0..rng.random_range(1..=10)).map(|_| self.anyone(rng)).collect(),
        }
    }

    fn champion(&self, stats: Stats) -> Opponent {
        Opponent::Champion(self.champion.clone(), stats, Default::default())
    }

    fn exploiter(&self, rng: &mut Rng) -> Opponent {
        let spread = *choose(&[0.03, 0.1, 0.4], rng);
        Opponent::Scripted(mutated(choose(&self.exploiters, rng).as_ref(), spread, rng))
    }

    /// Anyone in the pool. Half of the built-in bots have other stats and parameters.
    fn anyone(&self, rng: &mut Rng) -> Opponent {
        if !self.selves.is_empty() && rng.random_bool(0.3) {
            return match rng.random_range(0..4) {
                0 => choose(&self.selves, rng).clone(),
                1 => self.champion(stats_near(self.champion_stats, 1.0, rng)),
                _ => self.exploiter(rng),
            };
        }
        let bot = self.seven.get(rng.random_range(0..9)).unwrap_or(&self.shepherd);
        Opponent::Scripted(if rng.random_bool(0.5) { bot.clone() } else { mutated(bot, 0.3, rng) })
    }
}
