//! Runs a `.rs` entry in its own process, behind protocol 2.

mod bots;
mod frames;
mod games;
mod panics;
mod shared_memory;

use std::error::Error;
use std::process::ExitCode;
use std::thread;

use serde_json::json;
use wbw_engine::{Bot, Configured, Player};

use self::bots::{NewBots, new_bots};
use self::frames::{END, Input, Output, START, TURNS};
use self::games::Games;

type Result<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// As much as a compiled-in bot has.
const STACK_BYTES: usize = 8 << 20;

/// Plays `P` until the input closes. Its source was compiled in the folder `staged`, and the
/// process's first argument is the folder that the user knows it by.
pub fn serve<P: Player>(staged: &'static str) -> ExitCode {
    serve_on_a_thread(Bot::of::<P>(), new_bots::<P>, staged)
}

fn serve_on_a_thread(bot: Bot, new_bots: NewBots, staged: &'static str) -> ExitCode {
    panics::remember_places(staged, std::env::args_os().nth(1).unwrap_or_default().into());
    let thread = thread::Builder::new().name(bot.name().into()).stack_size(STACK_BYTES);
    let served = thread.spawn(move || answer_frames(bot, new_bots)).map(thread::JoinHandle::join);
    match served {
        Ok(Ok(Ok(()))) => return ExitCode::SUCCESS,
        Ok(Ok(Err(error))) => eprintln!("{error}"),
        Ok(Err(_)) => eprintln!("it panicked outside a game"),
        Err(error) => eprintln!("its thread does not start: {error}"),
    }
    ExitCode::FAILURE
}

fn answer_frames(bot: Bot, new_bots: NewBots) -> Result {
    // First, since the bot's `new` may print.
    let mut output = Output::open()?;
    let declared = bot
        .configure(&[])
        .map_err(|error| format!("{error}\n{}", panics::take_location().evidence))?;
    let mut input = Input::open()?;
    output.answer_hello(&hello(&declared))?;
    let mut games = Games::new(declared, new_bots);
    while let Some((kind, body)) = input.receive()? {
        match kind {
            START => games.start(body, &mut output.reply)?,
            TURNS => games.take_turns(body, &mut output.reply)?,
            END => games.end(body, &mut output.reply)?,
            _ => continue,
        }
        output.send_reply()?;
    }
    Ok(())
}

fn hello(bot: &Configured) -> serde_json::Value {
    let parameters = bot.params().iter().map(|param| {
        let min = param.range.start();
        let max = param.range.end();
        json!({"name": param.name, "default": param.default, "min": min, "max": max})
    });
    json!({
        "protocol": 2,
        "name": bot.bot().name(),
        "speed": bot.stats().speed(),
        "strength": bot.stats().strength(),
        "luck": bot.stats().luck(),
        "parameters": parameters.collect::<Vec<_>>(),
    })
}
