//! `wbw bots`.

use console::style;
use serde_json::{Value, json};
use wbw_engine::{Configured, Param, Roster};
use wbw_players::{CONTEST, EXAMPLES};

use crate::cli::PlainFormat;
use crate::failure::{Failure, Result};
use crate::render::wrapped;
use crate::{field, terminal};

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

pub fn execute(args: &Args, roster: &Roster) -> Result {
    let mut bots = Vec::new();
    for &bot in roster.bots() {
        match field::configure(bot, "") {
            Ok(configured) => bots.push(configured),
            Err(Failure::Usage(why) | Failure::Other(why)) => terminal::warn(&why),
            Err(failure) => return Err(failure),
        }
    }
    terminal::print(&match args.format {
        PlainFormat::Json => terminal::json(&bots.iter().map(document).collect::<Vec<_>>()),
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
