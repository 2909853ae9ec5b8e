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
        self.bots.iter().copied().filter(move |bot| fold_name(bot.name()) == wanted)
    }

    /// A model of the first bot with this name, with its default parameters.
    pub fn model(&self, name: &str, seed: u64) -> Option<Model> {
        Some(Model::new(&self.named(name).next()?.configure(&[]).ok()?, seed))
    }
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
