use crate::{Bot, Model, Player};

/// The bots that can be named on the command line.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    bots: Vec<Bot>,
}

impl Roster {
    /// Adds one bot.
    #[must_use]
    pub fn with<P: Player>(mut self) -> Self {
        self.bots.push(Bot::of::<P>());
        self
    }

    /// The bots, in the order added.
    pub fn bots(&self) -> &[Bot] {
        &self.bots
    }

    /// The bots with this name, where case, `_` and `-` don't matter.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Bot> {
        let wanted = fold_name(name);
        self.bots.iter().filter(move |bot| fold_name(bot.name()) == wanted).cloned()
    }

    /// A model of a bot, by any name that `wbw` takes or gives: `Shepherd`, `Shepherd:push=5`,
    /// `Old=Shepherd:push=5`, or `Shepherd_2` for a second copy. None if there is no such bot, or it
    /// has no such parameters.
    pub fn model(&self, name: &str, seed: u64) -> Option<Model> {
        let (name, overrides) = name.split_once(':').unwrap_or((name, ""));
        let name = name.rsplit('=').next()?;
        let first_copy = name.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
        let bot = self.named(name).next().or_else(|| self.named(first_copy?.0).next())?;
        Some(Model::new(&bot.configure(&parse_overrides(overrides).ok()?).ok()?, seed))
    }
}

/// The overrides in a text such as `speed=4,push=2`, for [`Bot::configure`]. The error is the first
/// part that is not a name and a number.
pub fn parse_overrides(text: &str) -> Result<Vec<(&str, f64)>, &str> {
    let parts = text.split(',').filter(|part| !part.trim().is_empty());
    let overrides = parts.map(|part| {
        let (name, value) = part.split_once('=').ok_or(part)?;
        Ok((name.trim(), value.trim().parse().map_err(|_| part)?))
    });
    overrides.collect()
}

/// A name without what does not matter in typing it.
pub fn fold_name(name: &str) -> String {
    name.replace(['_', '-'], "").to_lowercase()
}

/// Declares a module for each `file::Type` listed, and a function `register(Roster) -> Roster`
/// that adds those bots. Adding a bot is then one file and one line.
#[macro_export]
macro_rules! bots {
    ($($file:ident :: $Type:ident),* $(,)?) => {
        $(mod $file;)*

        /// Adds this module's bots to a roster.
        pub fn register(roster: $crate::Roster) -> $crate::Roster {
            roster$(.with::<$file::$Type>())*
        }
    };
}
