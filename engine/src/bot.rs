//! A [`Player`] type as a value, and the same with its stats and parameters settled.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::fault::guard;
use crate::seat::compiled_seat;
use crate::{BotSeed, Entrant, Param, Params, Player, Seat, Stats, StatsError};

const RESERVED: [&str; 4] = ["speed", "strength", "luck", "salt"];

/// A [`Player`] type as a value.
#[derive(Clone, Debug)]
pub struct Bot {
    name: Cow<'static, str>,
    about: &'static str,
    stats: Stats,
    code: Code,
}

#[derive(Clone, Debug)]
enum Code {
    Compiled {
        declare: fn(&mut Params),
        seat: fn(&[Param], BotSeed) -> Box<dyn Seat>,
    },
    /// It runs elsewhere, and has declared these parameters.
    Driven(Vec<Param>),
}

/// A [`Bot`] with legal stats and parameters, ready to enter.
#[derive(Clone, Debug)]
pub struct Configured {
    bot: Bot,
    stats: Stats,
    params: Vec<Param>,
    salt: u32,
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
        known: Vec<String>,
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
            name: P::NAME.into(),
            about: P::ABOUT,
            stats: const { P::STATS },
            code: Code::Compiled {
                declare: |params| drop(P::new(params)),
                seat: |params, seed| {
                    compiled_seat(P::new(&mut Params::reading(params)), seed.rng())
                },
            },
        }
    }

    /// A program's declaration, with each parameter's name, default and range. Its entrants are
    /// [driven](Entrant::driven).
    pub fn driven(
        name: &str,
        stats: Stats,
        params: Vec<(String, f64, RangeInclusive<f64>)>,
    ) -> Self {
        let params = params.into_iter().map(|(name, default, range)| Param {
            name: name.into(),
            value: default,
            default,
            range,
        });
        Self {
            name: name.to_owned().into(),
            about: "",
            stats,
            code: Code::Driven(params.collect()),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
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
                    let low = param.range.start();
                    let high = param.range.end();
                    let reason = format!("{name} must be from {low} to {high}, not {value}");
                    return Err(BotError::BadValue(reason));
                }
                param.value = value;
            } else {
                let known = RESERVED.into_iter().chain(params.iter().map(|param| &*param.name));
                return Err(BotError::UnknownParameter {
                    name: name.into(),
                    known: known.map(String::from).collect(),
                });
            }
        }
        let [speed, strength, luck, salt] = reserved;
        if f64::from(salt as u32) != salt {
            let reason = format!("salt must be a whole number from 0 to {}, not {salt}", u32::MAX);
            return Err(BotError::BadValue(reason));
        }
        let stats = Stats::try_new(speed, strength, luck)?;
        Ok(Configured { bot: self.clone(), stats, params, salt: salt as u32 })
    }

    fn declared(&self) -> Result<Vec<Param>, BotError> {
        let mut params = Vec::new();
        guard(|| {
            match &self.code {
                Code::Compiled { declare, .. } => declare(&mut Params::declaring(&mut params)),
                Code::Driven(declared) => params.extend_from_slice(declared),
            }
            Ok(())
        })
        .map_err(|fault| BotError::Declaration(format!("or drop panicked: {}", fault.message)))?;
        for (index, Param { name, default, range, .. }) in params.iter().enumerate() {
            let problem = if RESERVED.contains(&&**name) {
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
    pub fn bot(&self) -> &Bot {
        &self.bot
    }

    /// The stats in force.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The parameters, in the order declared.
    pub fn params(&self) -> &[Param] {
        &self.params
    }

    /// The number that chooses its generator: 0 unless overridden.
    pub fn salt(&self) -> u32 {
        self.salt
    }

    /// The overrides that give this configuration: each value that is not the default.
    pub fn overrides(&self) -> Vec<(&str, f64)> {
        let values = |stats: Stats, salt| [stats.speed(), stats.strength(), stats.luck(), salt];
        let now = values(self.stats, self.salt.into());
        let usual = values(self.bot.stats, 0.0);
        let reserved = (0..RESERVED.len()).map(|slot| (RESERVED[slot], now[slot], usual[slot]));
        let params = self.params.iter().map(|param| (&*param.name, param.value, param.default));
        let changed = reserved.chain(params).filter(|(_, value, default)| value != default);
        changed.map(|(name, value, _)| (name, value)).collect()
    }

    /// Its entry in a line-up.
    pub fn entrant(&self) -> Entrant {
        let mut entrant = match self.bot.code {
            Code::Compiled { seat, .. } => {
                let params = self.params.clone();
                Entrant::new(self.bot.name(), self.stats, move |seed| seat(&params, seed))
            }
            Code::Driven(_) => Entrant::driven(self.bot.name(), self.stats),
        };
        entrant.salt = self.salt.into();
        entrant
    }

    /// A fresh seat, unless it is driven.
    pub(crate) fn seat(&self, seed: BotSeed) -> Option<Box<dyn Seat>> {
        match self.bot.code {
            Code::Compiled { seat, .. } => Some(seat(&self.params, seed)),
            Code::Driven(_) => None,
        }
    }
}
