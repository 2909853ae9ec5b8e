//! A [`Player`] type as a value, and the same with its stats and parameters settled.

use crate::fault::guard;
use crate::seat::compiled_seat;
use crate::{BotSeed, Entrant, Param, Params, Player, Seat, Stats, StatsError};

const RESERVED: [&str; 4] = ["speed", "strength", "luck", "salt"];

/// A [`Player`] type as a value.
#[derive(Clone, Copy, Debug)]
pub struct Bot {
    name: &'static str,
    about: &'static str,
    stats: Stats,
    declare: fn(&mut Params),
    seat: fn(&[Param], BotSeed) -> Box<dyn Seat>,
}

/// A [`Bot`] with legal stats and parameters, ready to enter.
#[derive(Clone, Debug)]
pub struct Configured {
    bot: Bot,
    stats: Stats,
    params: Vec<Param>,
    salt: u64,
}

/// Why a bot cannot play as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// An override names nothing that the bot has.
    #[error("it has no parameter `{name}`; it takes {}", known.join(", "))]
    #[non_exhaustive]
    UnknownParameter {
        /// The name given.
        name: String,
        /// The names that would do.
        known: Vec<&'static str>,
    },
    /// An override is outside its range, or is given twice.
    #[error("{0}")]
    BadValue(String),
    /// The overridden stats are illegal.
    #[error(transparent)]
    Stats(#[from] StatsError),
    /// The bot's `new` panicked, or declared a parameter wrongly.
    #[error("its `new` {0}")]
    Declaration(String),
}

impl Bot {
    /// The bot that `P` implements.
    pub fn of<P: Player>() -> Self {
        Self {
            name: P::NAME,
            about: P::ABOUT,
            stats: const { P::STATS },
            declare: |params| drop(P::new(params)),
            seat: |params, seed| compiled_seat(P::new(&mut Params::reading(params)), seed.rng()),
        }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on how it plays.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Settles its stats and parameters. An override names a stat, a parameter, or `salt`: a whole
    /// number that gives the bot another generator and changes nothing else.
    pub fn configure(&self, overrides: &[(&str, f64)]) -> Result<Configured, BotError> {
        let mut params = self.declared()?;
        let mut reserved = [self.stats.speed(), self.stats.strength(), self.stats.luck(), 0.0];
        for (index, &(name, value)) in overrides.iter().enumerate() {
            if overrides[..index].iter().any(|earlier| earlier.0 == name) {
                return Err(BotError::BadValue(format!("{name} is given twice: keep one")));
            } else if let Some(slot) = RESERVED.iter().position(|&known| known == name) {
                reserved[slot] = value;
            } else if let Some(param) = params.iter_mut().find(|param| param.name == name) {
                if !param.range.contains(&value) {
                    let (low, high) = (param.range.start(), param.range.end());
                    let reason = format!("{name} must be from {low} to {high}, not {value}");
                    return Err(BotError::BadValue(reason));
                }
                param.value = value;
            } else {
                let known = RESERVED.into_iter().chain(params.iter().map(|param| param.name));
                return Err(BotError::UnknownParameter {
                    name: name.into(),
                    known: known.collect(),
                });
            }
        }
        let [speed, strength, luck, salt] = reserved;
        if f64::from(salt as u32) != salt {
            let reason = format!("salt must be a whole number from 0 to {}, not {salt}", u32::MAX);
            return Err(BotError::BadValue(reason));
        }
        let stats = Stats::try_new(speed, strength, luck)?;
        Ok(Configured { bot: *self, stats, params, salt: salt as u64 })
    }

    fn declared(&self) -> Result<Vec<Param>, BotError> {
        let mut params = Vec::new();
        guard(|| {
            (self.declare)(&mut Params::declaring(&mut params));
            Ok(())
        })
        .map_err(|fault| BotError::Declaration(format!("or drop panicked: {}", fault.message)))?;
        for (index, Param { name, default, range, .. }) in params.iter().enumerate() {
            let problem = if RESERVED.contains(name) {
                "a reserved name: choose another"
            } else if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                "but a name may hold only letters, digits and _"
            } else if params[..index].iter().any(|earlier| earlier.name == *name) {
                "twice: rename one"
            } else if !(range.end() - range.start()).is_finite() || !range.contains(default) {
                "but its range must be finite and hold its default"
            } else {
                continue;
            };
            return Err(BotError::Declaration(format!("declares `{name}`, {problem}")));
        }
        Ok(params)
    }
}

impl Configured {
    /// The bot.
    pub fn bot(&self) -> Bot {
        self.bot
    }

    /// The stats in force.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The parameters, in the order declared.
    pub fn params(&self) -> &[Param] {
        &self.params
    }

    /// The overrides that give this configuration: each value that is not the default.
    pub fn overrides(&self) -> Vec<(&'static str, f64)> {
        let values = |stats: Stats, salt| [stats.speed(), stats.strength(), stats.luck(), salt];
        let (now, usual) = (values(self.stats, self.salt as f64), values(self.bot.stats, 0.0));
        let reserved = (0..RESERVED.len()).map(|slot| (RESERVED[slot], now[slot], usual[slot]));
        let params = self.params.iter().map(|param| (param.name, param.value, param.default));
        let changed = reserved.chain(params).filter(|(_, value, default)| value != default);
        changed.map(|(name, value, _)| (name, value)).collect()
    }

    /// Its entry in a line-up.
    pub fn entrant(&self) -> Entrant {
        let (seat, params) = (self.bot.seat, self.params.clone());
        let mut entrant = Entrant::new(self.bot.name, self.stats, move |seed| seat(&params, seed));
        entrant.salt = self.salt;
        entrant
    }
}
