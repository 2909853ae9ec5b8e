//! One bot that is ready to play, whether it is compiled in or a program.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use wbw_engine::{Bot, BotError, Configured, Entrant, Stats};

use crate::model::names::{safe_name, suggestion};
use crate::model::{BotRecord, Error, ErrorKind, Result, Stop, usage};
use crate::programs::session::Program;

/// How long a compiled-in bot may take over one call before it counts as never returning.
pub const HANG_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Member {
    pub record: BotRecord,
    pub configured: Configured,
    pub program: Option<Arc<Program>>,
    /// The name that the user gave it, as in `Old=Shepherd`.
    label: Option<String>,
    /// What must go before its path, for a command to confine it as it is confined now.
    prefix: &'static str,
}

impl Member {
    /// A registered bot, with overrides such as `speed=4,luck=3.5`.
    pub fn compiled(bot: Bot, overrides: &str, stop: &Stop) -> Result<Self> {
        let name = &bot.name().to_owned();
        let pairs = parse_overrides(name, overrides)?;
        // This calls the bot's `new`, which may never return.
        let (sender, receiver) = mpsc::channel();
        let spawned =
            std::thread::Builder::new().spawn(move || sender.send(configure(bot, &pairs)).is_ok());
        spawned.map_err(|error| Error::new(ErrorKind::HostLimit, no_thread(&error)))?;
        const POLLS: u32 = 200;
        for _ in 0..POLLS {
            match receiver.recv_timeout(HANG_LIMIT / POLLS) {
                Ok(configured) => {
                    return Ok(Self::new(configured.map_err(refusal(name))?, None, None, ""));
                }
                Err(RecvTimeoutError::Timeout) if stop.is_stopped() => return Err(Error::stopped()),
                Err(_) => {}
            }
        }
        let message = format!("{name} never returns from `new`: look for a loop");
        Err(Error::new(ErrorKind::BotHangs, message))
    }

    /// A program that has said hello, with overrides.
    pub fn program(program: Arc<Program>, prefix: &'static str, overrides: &str) -> Result<Self> {
        let spec = &program.spec;
        let pairs = parse_overrides(spec, overrides)?;
        if !pairs.is_empty() && program.hello().is_protocol_1() {
            return Err(usage!(
                "{spec} speaks protocol 1, so it takes no overrides: change the values in its \
                 file, or write it with a kit"
            ));
        }
        let configured = configure(program.declared(), &pairs).map_err(refusal(spec))?;
        Ok(Self::new(configured, Some(program), None, prefix))
    }

    /// A stored run's program that is not started, for a game that follows a log of its actions.
    pub fn stand_in(record: &BotRecord) -> Result<Self> {
        let stats = Stats::try_new(record.speed, record.strength, record.luck);
        let stats = stats.map_err(|error| usage!("{}: {error}", record.name))?;
        let configured = configure(Bot::driven(&record.name, stats, Vec::new()), &[]);
        let configured = configured.map_err(refusal(&record.name))?;
        Ok(Self { record: record.clone(), configured, program: None, label: None, prefix: "" })
    }

    /// An entrant whose turns the library's caller plays.
    pub fn learner(entrant: &Entrant) -> Self {
        let configured = Bot::driven(entrant.name(), entrant.stats(), Vec::new()).configure(&[]);
        Self::new(configured.expect("it has nothing to get wrong"), None, None, "")
    }

    fn new(
        configured: Configured,
        program: Option<Arc<Program>>,
        label: Option<String>,
        prefix: &'static str,
    ) -> Self {
        let bot = configured.bot();
        let stats = configured.stats();
        let mut spec = label.as_ref().map_or(String::new(), |label| format!("{label}="));
        spec += prefix;
        spec += program.as_ref().map_or(bot.name(), |program| &program.spec);
        for (index, (key, value)) in configured.overrides().into_iter().enumerate() {
            spec += &format!("{}{key}={value}", if index == 0 { ':' } else { ',' });
        }
        let record = BotRecord {
            name: safe_name(label.as_deref().unwrap_or(bot.name())),
            bot: spec,
            speed: stats.speed(),
            strength: stats.strength(),
            luck: stats.luck(),
            parameters: configured
                .params()
                .iter()
                .map(|it| (it.name.to_string(), it.value))
                .collect(),
            salt: Some(configured.salt()).filter(|&salt| salt > 0),
            program: program.as_ref().map(|program| program.launch.entry.record.clone()),
        };
        Self { record, configured, program, label, prefix }
    }

    pub fn labelled(self, label: Option<String>) -> Self {
        Self::new(self.configured, self.program, label, self.prefix)
    }

    /// The same bot with these overrides in place of its own.
    pub fn with(&self, overrides: &[(&str, f64)]) -> Result<Self> {
        let configured = self.configured.bot().configure(overrides);
        let configured = configured.map_err(refusal(&self.record.bot))?;
        Ok(Self::new(configured, self.program.clone(), self.label.clone(), self.prefix))
    }

    /// What tells it from other versions of the same bot.
    pub fn title(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.record.bot)
    }

    pub fn entrant(&self) -> Entrant {
        self.configured.entrant().renamed(&self.record.name)
    }
}

fn no_thread(error: &std::io::Error) -> String {
    format!("cannot start a thread ({error}): raise this machine's limit with `ulimit -u`")
}

fn parse_overrides(name: &str, overrides: &str) -> Result<Vec<(String, f64)>> {
    let overrides = wbw_engine::parse_overrides(overrides).map_err(|part| {
        usage!("{name}: `{part}` is not NAME=NUMBER. Write it as in {name}:speed=2,luck=3.5")
    })?;
    Ok(overrides.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

fn configure(bot: Bot, pairs: &[(String, f64)]) -> Result<Configured, BotError> {
    bot.configure(&pairs.iter().map(|(key, value)| (key.as_str(), *value)).collect::<Vec<_>>())
}

fn refusal(name: &str) -> impl Fn(BotError) -> Error {
    move |error| match &error {
        BotError::UnknownParameter { name: given, known, .. } => {
            usage!("{name}: {error}.{}", suggestion(given, known.iter().map(String::as_str)))
        }
        BotError::Declaration(_) => {
            Error::new(ErrorKind::BotCannotStart, format!("{name}: {error}"))
        }
        _ => usage!("{name}: {error}"),
    }
}
