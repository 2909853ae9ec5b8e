//! `wbw bots`.

use console::style;
use serde_json::{Value, json};
use wbw_engine::{Configured, Param};
use wbw_players::{CONTEST, EXAMPLES};

use crate::cli::flags::PlainFormat;
use crate::cli::render::wrapped;
use crate::cli::terminal;
use crate::contests::Setup;
use crate::entrants::Member;
use crate::model::{ErrorKind, Result};
use crate::text;

/// List the bots, with their stats and parameters
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wbw bots\n  wbw bots --format json")]
pub struct Args {
    /// How to print the list
    #[arg(long, value_name = "F", default_value = "table")]
    format: PlainFormat,
}

const KEY: &str = "
Stats are speed/strength/luck. Override them or a parameter as in Shepherd:speed=4,luck=3.5,push=5.
* is in @contest: stand-ins under the names of the 2015 entries, not their code.
Player1 and Player2 play only when named.
";

pub fn execute(args: &Args, setup: &Setup) -> Result {
    let mut bots = Vec::new();
    for &bot in setup.roster.bots() {
        match Member::compiled(bot, "", &setup.host.stop) {
            Ok(member) => bots.push(member.configured),
            Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
            Err(error) => terminal::warn(&error.to_string()),
        }
    }
    terminal::print(&match args.format {
        PlainFormat::Json => text::json(&bots.iter().map(document).collect::<Vec<_>>()),
        PlainFormat::Table => bots.iter().map(paragraph).collect::<String>() + KEY,
    })
}

fn paragraph(configured: &Configured) -> String {
    const INDENT: usize = 30;
    let (bot, stats) = (configured.bot(), configured.stats());
    let name = format!("{}{}", bot.name(), if CONTEST.contains(&bot.name()) { "*" } else { "" });
    let stats = format!("{}/{}/{}", stats.speed(), stats.strength(), stats.luck());
    let about = wrapped(bot.about(), INDENT);
    let heading = format!("{} {stats:14} {}", style(format!("{name:14}")).bold(), about.trim());
    let describe = |Param { name, default, range, .. }: &Param| {
        format!("{name}={default}[{}..{}]", range.start(), range.end())
    };
    let params: Vec<_> = configured.params().iter().map(describe).collect();
    let params =
        if params.is_empty() { String::new() } else { wrapped(&params.join(", "), INDENT) };
    format!("{}\n{}", heading.trim_end(), style(params).dim())
}

fn document(configured: &Configured) -> Value {
    let (bot, stats) = (configured.bot(), configured.stats());
    let parameters = configured.params().iter().map(|Param { name, default, range, .. }| {
        json!({"name": name, "default": default, "min": range.start(), "max": range.end()})
    });
    json!({
        "name": bot.name(),
        "about": bot.about(),
        "speed": stats.speed(),
        "strength": stats.strength(),
        "luck": stats.luck(),
        "parameters": parameters.collect::<Vec<_>>(),
        "contest": CONTEST.contains(&bot.name()),
        "plays_by_default": !EXAMPLES.contains(&bot.name()),
    })
}
