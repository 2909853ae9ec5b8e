//! What some bots declare about themselves.

use serde::Serialize;
use wbw_engine::{Param, Roster};
use wbw_players::{CONTEST, plays_by_default};

use super::Contest;
use crate::entrants::Member;
use crate::model::{ErrorKind, Result};

/// Lists bots with their stats and parameters, as `wbw bots` does. It starts those that are
/// programs, to ask them, and plays no game.
///
/// ```
/// let bots = wbw::BotList::new(wbw::roster(), ["Shepherd"]).run()?;
/// assert!(bots[0].parameters.iter().any(|parameter| parameter.name == "push"));
/// # Ok::<(), wbw::Error>(())
/// ```
pub type BotList = Contest<BotListOptions>;

/// The settings that only a [`BotList`] has.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BotListOptions;

/// One bot of a [`BotList`]. It serializes as `wbw bots --format json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedBot {
    /// Its name in a game.
    pub name: String,
    /// How to name it on the command line.
    pub bot: String,
    /// What it says of itself.
    pub about: String,
    /// Its speed.
    pub speed: f64,
    /// Its strength.
    pub strength: f64,
    /// Its luck.
    pub luck: f64,
    /// The numbers that can be overridden and tuned.
    pub parameters: Vec<ListedParameter>,
    /// Whether it is one of the seven contestants.
    pub contest: bool,
    /// Whether it plays when no bots are named.
    pub plays_by_default: bool,
}

/// One parameter of a [`ListedBot`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedParameter {
    /// Its name.
    pub name: String,
    /// Its value, after any override.
    pub value: f64,
    /// Its value without one.
    pub default: f64,
    /// The least that it may be.
    pub min: f64,
    /// The most that it may be.
    pub max: f64,
}

impl BotList {
    /// A list of these bots, which are named as on the command line. None means all registered.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of_bots(roster, bots)
    }

    /// Asks each bot. A registered one that was not named, and cannot start, is only a warning.
    pub fn run(&self) -> Result<Vec<ListedBot>> {
        if !self.setup.bots.is_empty() {
            let resolver = self.setup.resolver()?;
            return Ok(resolver.all(&self.setup.bots)?.iter().map(listed).collect());
        }
        let host = &self.setup.host;
        let mut bots = Vec::new();
        for bot in self.setup.roster.bots() {
            match Member::compiled(bot.clone(), "", &host.stop) {
                Ok(member) => bots.push(listed(&member)),
                Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
                Err(error) => host.warn(error.to_string()),
            }
        }
        Ok(bots)
    }
}

fn listed(Member { record, configured, .. }: &Member) -> ListedBot {
    let declared = configured.bot();
    let is_registered = !record.is_program();
    let parameter = |param: &Param| ListedParameter {
        name: param.name.to_string(),
        value: param.value,
        default: param.default,
        min: *param.range.start(),
        max: *param.range.end(),
    };
    ListedBot {
        name: record.name.clone(),
        bot: record.bot.clone(),
        about: declared.about().into(),
        speed: record.speed,
        strength: record.strength,
        luck: record.luck,
        parameters: configured.params().iter().map(parameter).collect(),
        contest: is_registered && CONTEST.contains(&declared.name()),
        plays_by_default: is_registered && plays_by_default(declared.name()),
    }
}
