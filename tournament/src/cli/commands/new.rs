//! `wbw new`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use wbw_engine::{Roster, fold_name};

use crate::cli::scaffold::{self, BotFile, Dependency, Name, Registry};
use crate::cli::terminal;
use crate::disk;
use crate::model::{Result, usage};
use crate::programs::languages::common::{EntryPath, Language as _};
use crate::programs::languages::rust::Rust;
use crate::text::{quoted, quoted_path};

/// Start a bot
///
/// A Rust bot is added to the checkout or the bots' crate that you are in. Anywhere else it gets a
/// small crate of its own, which has every wbw command. With --file, and in any other language, a
/// bot is one file that `run` takes as it is. For your editor, the API is copied to .wbw/, and a
/// pyrightconfig.json or jsconfig.json names it, unless you have settings of your own.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wbw new Lobber --file
  wbw new Lobber
  wbw new Lobber --lang python
  wbw new final --from inbox/alpha.rs --from inbox/beta.rs")]
pub struct Args {
    /// The bot's name; with --from, the new crate's
    name: String,
    /// The bot's language
    #[arg(long, default_value = "rust")]
    lang: Language,
    /// Write only the bot's file, with no crate around it
    #[arg(long, conflicts_with_all = ["from", "path", "git"])]
    file: bool,
    /// Add this Rust bot instead of a starter; repeat it
    #[arg(long, value_name = "FILE.rs", conflicts_with = "lang")]
    from: Vec<PathBuf>,
    /// The wbw checkout for a new crate to depend on [default: the one this was built from]
    #[arg(long, value_name = "DIR", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// The wbw repository for a new crate to depend on
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Rust,
    #[value(alias = "py")]
    Python,
    Numpy,
    #[value(alias = "js")]
    Javascript,
    Java,
}

pub fn execute(args: &Args, roster: &Roster) -> Result {
    let name = Name::new(&args.name)?;
    let (ending, template) = match args.lang {
        Language::Rust if args.file => ("rs", scaffold::STARTER),
        Language::Rust => return register(args, &name, roster),
        Language::Python => ("py", include_str!("../../../kits/python/starter.py")),
        Language::Numpy => ("py", include_str!("../../../kits/python/starter_numpy.py")),
        Language::Javascript => ("js", include_str!("../../../kits/javascript/starter.js")),
        Language::Java => ("java", include_str!("../../../kits/java/Starter.java")),
    };
    let file = format!("{}.{ending}", if ending == "java" { &name.camel } else { &name.snake });
    if scaffold::is_taken(Path::new(&file)) && !args.force {
        return Err(usage!("{file} exists: choose another name, or add --force to replace it"));
    }
    disk::write(Path::new(&file), &name.fill(template))?;
    match scaffold::prepare_editor(Path::new(&file)) {
        Ok(step) => step.iter().for_each(|step| terminal::note(step)),
        Err(error) => terminal::warn(&format!("your editor may not find wbw: {error}")),
    }
    let program = terminal::program();
    terminal::print(&format!(
        "Wrote {file}. Next:\n\n    {program} run {file} contest --games 100\n"
    ))
}

fn register(args: &Args, name: &Name, roster: &Roster) -> Result {
    let bots = match &args.from[..] {
        [] => vec![BotFile::starter(name)],
        paths => paths.iter().map(|path| BotFile::received(path)).collect::<Result<_>>()?,
    };
    let registry = Registry::find()?;
    for (index, bot) in bots.iter().enumerate() {
        let own_module = registry.as_ref().map_or(Ok(None), |it| it.module_of(bot))?;
        if roster.named(&bot.name).next().is_some() && !(args.force && own_module.is_some()) {
            return Err(usage!("there is already a bot called {}: choose another name", bot.name));
        } else if bots[..index]
            .iter()
            .any(|earlier| fold_name(&earlier.name) == fold_name(&bot.name))
        {
            return Err(usage!("two of the files hold a bot called {}: rename one", bot.name));
        }
    }
    let (registry, enter) = match registry {
        Some(registry) => (registry, String::new()),
        None => {
            let dependency = Dependency::choose(args.path.as_deref(), args.git.as_deref())?;
            let registry = scaffold::make_crate(name, &dependency, args.force)?;
            (registry, format!("cd {}\n    ", name.snake))
        }
    };
    let written = registry.add(&bots, args.force)?;
    for (from, to) in args.from.iter().zip(&written) {
        let shown = from.to_string_lossy();
        let entry = EntryPath::new(&shown, Path::new(""));
        for used in Rust.files(entry).unwrap_or_default().iter().skip(1) {
            terminal::warn(&format!(
                "{} uses {}: copy it to where {} will find it",
                from.display(),
                used.display(),
                to.display()
            ));
        }
    }
    let written: Vec<_> = written.iter().map(|path| quoted_path(path)).collect();
    let names: Vec<_> = bots.iter().map(|bot| quoted(&bot.name)).collect();
    terminal::print(&format!(
        "Wrote and registered {}. Next:\n\n    {enter}cargo run --release -- run {} contest\n",
        written.join(", "),
        names.join(" "),
    ))
}
