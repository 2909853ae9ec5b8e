use std::path::Path;

use super::name::{Name, snake_case};
use crate::failure::{Result, usage};
use crate::files;

/// A Rust bot's source, and what registering it needs to know.
pub struct BotFile {
    /// Its `NAME`.
    pub name: String,
    pub module: String,
    pub type_name: String,
    pub text: String,
}

impl BotFile {
    pub fn starter(name: &Name) -> Self {
        let text = name.fill(include_str!("../../templates/starter.rs"));
        Self {
            name: name.camel.clone(),
            module: name.snake.clone(),
            type_name: name.camel.clone(),
            text,
        }
    }

    /// A bot that someone sent. Its module is named for the bot, since many such files are `bot.rs`.
    pub fn received(path: &Path) -> Result<Self> {
        Self::from_source(&files::read_text(path)?).ok_or_else(|| {
            usage!("{} has no `impl Player for ...`, so it is not a Rust bot", path.display())
        })
    }

    fn from_source(source: &str) -> Option<Self> {
        let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code = lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        let (_, body) = code.split_once("impl Player for ").or(code.split_once("::Player for "))?;
        let type_name = body
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .filter(|it| !it.is_empty())?;
        let name = body
            .split_once("const NAME")
            .and_then(|(_, rest)| rest.split(';').next()?.split('"').nth(1));
        let name = name.unwrap_or(type_name);
        Some(Self {
            name: name.into(),
            module: snake_case(name),
            type_name: type_name.into(),
            text: source.lines().map(|line| made_public(line, type_name) + "\n").collect(),
        })
    }
}

/// The registry is in another module, and must be able to name the type.
fn made_public(line: &str, type_name: &str) -> String {
    let declared =
        ["struct ", "enum "].iter().find_map(|it| line.strip_prefix(it)?.strip_prefix(type_name));
    let is_private =
        declared.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'));
    if is_private { format!("pub {line}") } else { line.to_owned() }
}

#[test]
fn finds_the_bot_in_a_received_file() {
    let source = "// impl Player for Old\r\nstruct BotState;\r\nstruct Bot;\r\nimpl Player\r\n for Bot {\r\n const NAME: &str = \"Big Wave\";";
    let bot = BotFile::from_source(source).unwrap();
    assert_eq!([&bot.name, &bot.module, &bot.type_name], ["Big Wave", "big_wave", "Bot"]);
    assert!(bot.text.contains("\nstruct BotState;\npub struct Bot;\n"));
    assert!(BotFile::from_source("fn main() {}").is_none());
}
