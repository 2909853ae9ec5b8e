use std::path::Path;

use super::name::{Name, snake_case};
use crate::disk;
use crate::model::{Result, usage};
use crate::programs::languages::rust::Outline;

pub const STARTER: &str = include_str!("../../../kits/rust/starter.rs");

/// A Rust bot's source, and what registering it needs to know.
pub struct BotFile {
    /// Its `NAME`.
    pub name: String,
    /// What its module is called, unless that is another's.
    pub module: String,
    pub type_name: String,
    pub text: String,
}

impl BotFile {
    pub fn starter(name: &Name) -> Self {
        Self {
            name: name.camel.clone(),
            module: name.snake.clone(),
            type_name: name.camel.clone(),
            text: name.fill(STARTER),
        }
    }

    /// A bot that someone sent. Its module is named for the bot, since many such files are `bot.rs`.
    pub fn received(path: &Path) -> Result<Self> {
        let text = disk::read_text(path)?;
        Self::from_source(&text).map_err(|problem| usage!("{} {problem}", path.display()))
    }

    fn from_source(source: &str) -> Result<Self, String> {
        let mut text = source.replace("\r\n", "\n");
        let outline = Outline::of(&text)?;
        let bot = outline.bot()?;
        let name = bot.name.clone();
        let type_name = bot.type_name.clone();
        if name.is_empty()
            || name.contains(':')
            || name.starts_with(['-', '@'])
            || name.eq_ignore_ascii_case("contest")
        {
            return Err(format!("has the NAME {name:?}, which no command could name: change it"));
        } else if type_name.contains(':') {
            return Err(format!("implements Player for {type_name}: name that type with `use`"));
        }
        // The registry is in another module, and must be able to name the type.
        if let Some(offset) = bot.private_at {
            text.insert_str(offset, "pub ");
        }
        // A module's file must have an ASCII name.
        let is_latin = name.contains(|c: char| c.is_ascii_alphabetic());
        let module = snake_case(if is_latin { &name } else { &type_name });
        Ok(Self { name, module, type_name, text })
    }
}

#[test]
fn a_received_bot_is_made_public_and_nothing_else_is() {
    let source = "// é\r\nstruct BotState;\r\n#[derive(Clone)] struct Bot;\r\nimpl Player\r\n for Bot {\r\n const NAME: &str = \"Big Wave\"; }";
    let bot = BotFile::from_source(source).unwrap();
    assert_eq!([&bot.name, &bot.module, &bot.type_name], ["Big Wave", "big_wave", "Bot"]);
    assert!(bot.text.contains("\nstruct BotState;\n#[derive(Clone)] pub struct Bot;\n"));
}
