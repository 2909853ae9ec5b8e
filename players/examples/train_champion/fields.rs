//! The opponents that the Champion practises against.

use wbw::rand::RngExt;
use wbw::{Bot, Entrant, Rng, Stats};
use wbw_players::{CONTEST, roster};

fn bot(name: &str) -> Bot {
    roster().named(name).next().expect("it is a built-in bot")
}

fn entrant(bot: Bot, overrides: &[(&str, f64)]) -> Entrant {
    bot.configure(overrides).expect("the overrides are legal").entrant()
}

pub fn the_seven() -> Vec<Entrant> {
    CONTEST.map(|name| entrant(bot(name), &[])).into()
}

/// The seven and a Shepherd, or from 1 to 10 bots drawn from those, half of them with other stats.
pub fn varied(rng: &mut Rng) -> Vec<Entrant> {
    if rng.random_bool(0.3) {
        return the_seven().into_iter().chain([entrant(bot("Shepherd"), &[])]).collect();
    }
    let rivals = (0..rng.random_range(1..=10)).map(|_| {
        let bot = bot(CONTEST.get(rng.random_range(0..9)).unwrap_or(&"Shepherd"));
        let usual = entrant(bot, &[]);
        let stats = shaken(usual.stats(), 2.0, rng);
        let stats =
            [("speed", stats.speed()), ("strength", stats.strength()), ("luck", stats.luck())];
        if rng.random_bool(0.5) { usual } else { entrant(bot, &stats) }
    });
    rivals.collect()
}

/// Stats that each differ by up to about `reach`, and spend the whole budget.
pub fn shaken(stats: Stats, reach: f64, rng: &mut Rng) -> Stats {
    let parts = [stats.speed(), stats.strength(), stats.luck()];
    let parts = parts.map(|stat| (stat + rng.random_range(-reach..=reach)).max(0.1));
    let [speed, strength, luck] = parts.map(|it| it * Stats::BUDGET / parts.iter().sum::<f64>());
    Stats::new(speed, strength, luck)
}
