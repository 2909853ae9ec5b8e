//! `wbw bots`.

use console::style;

use crate::cli::flags::{BOT_FORMS, OutsideArgs, PlainFormat};
use crate::cli::render::wrapped;
use crate::cli::terminal;
use crate::contests::{BotList, ListedBot, ListedParameter, Setup};
use crate::model::Result;
use crate::text::{harmless, json};

/// List bots, with their stats and parameters
#[derive(clap::Args)]
#[command(after_help = format!("{BOT_FORMS}

Examples:
  wbw bots
  wbw bots lobber.py
  wbw bots Shepherd --format json"))]
pub struct Args {
    /// The bots [default: all built-in bots]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// How to print the list
    #[arg(long, default_value = "table")]
    format: PlainFormat,
    #[command(flatten)]
    outside: OutsideArgs,
}

const KEY: &str = "
Stats are speed/strength/luck. Override them or a parameter as in Shepherd:speed=4,luck=3.5,push=5.
";
const CONTEST_KEY: &str =
    "* is in @contest: stand-ins under the names of the 2015 entries, not their code.\n";

pub fn execute(args: Args, setup: Setup) -> Result {
    let is_everyone = args.bots.is_empty();
    let list = BotList::new(setup.roster, args.bots).host(setup.host);
    let bots = args.outside.apply(list).run()?;
    if args.format == PlainFormat::Json {
        return terminal::print(&json(&bots));
    }
    let mut text = bots.iter().map(paragraph).collect::<String>() + KEY;
    if bots.iter().any(|bot| bot.contest) {
        text += CONTEST_KEY;
    }
    if is_everyone {
        let others = bots.iter().filter(|bot| !bot.plays_by_default).map(|bot| &*bot.name);
        text +=
            &format!("These play only when named: {}.\n", others.collect::<Vec<_>>().join(", "));
    }
    terminal::print(&text)
}

fn paragraph(bot: &ListedBot) -> String {
    const INDENT: usize = 30;
    let name = format!("{}{}", bot.name, if bot.contest { "*" } else { "" });
    let stats = format!("{}/{}/{}", bot.speed, bot.strength, bot.luck);
    let about = if bot.about.is_empty() { &bot.bot } else { &bot.about };
    let about = wrapped(&harmless(about), INDENT);
    let heading = format!("{} {stats:14} {}", style(format!("{name:14}")).bold(), about.trim());
    let describe = |ListedParameter { name, value, min, max, .. }: &ListedParameter| {
        harmless(&format!("{name}={value}[{min}..{max}]"))
    };
    let params: Vec<_> = bot.parameters.iter().map(describe).collect();
    let params =
        if params.is_empty() { String::new() } else { wrapped(&params.join(", "), INDENT) };
    format!("{}\n{}", heading.trim_end(), style(params).dim())
}
