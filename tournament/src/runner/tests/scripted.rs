//! A bot that follows a script, in a simulated process. Its time passes only on a simulated clock.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::model::action_log::digest;
use crate::programs::process::ending::Ending;
use crate::programs::process::interface::{Process, Received};
use crate::programs::process::meter::OwnTime;
use crate::threads::lock;

/// A process with more than this in memory is ended.
pub const MEMORY: u32 = 100;
pub const TURN_LIMIT: Duration = Duration::from_secs(1);
/// The step of a misdeed in a turn.
pub const BAD_STEP: u32 = 2;

thread_local! {
    static NOW: Cell<Instant> = Cell::new(Instant::now());
}

/// Each worker has a clock of its own, which moves while it waits for a process.
pub fn now() -> Instant {
    NOW.get()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misdeed {
    Crash,
    CrashAtStart,
    CrashAtEnd,
    Hang,
    AnswerLate,
    Garbage,
    ReportFault,
    TakeAllMemory,
    ExtraLine,
    /// It takes this long over one turn.
    Think(Duration),
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub is_protocol_1: bool,
    pub games_at_once: Option<usize>,
    /// What it does in one game of so many, as its seed decides.
    pub misdeed: Option<(Misdeed, u64)>,
    pub turn_time: Duration,
    /// What each of a process's first 500 exchanges takes besides.
    pub warm_up: Duration,
    pub start_time: Duration,
    pub memory_for_a_game: u32,
    /// Whether it keeps that memory when the game is over.
    pub leaks: bool,
    pub quits_after_games: bool,
    /// How many times its own time it waits for a core.
    pub crowding: u32,
}

/// What all processes of a bot have been through.
#[derive(Default)]
pub struct History {
    /// How many games each start had.
    pub starts: Vec<usize>,
    /// When each end was answered.
    pub ends: Vec<Instant>,
    pub time: Duration,
}

struct OpenGame {
    seed: u64,
    /// All that it has seen, on which its next action depends.
    memory: u64,
}

pub struct ScriptedProcess {
    script: Script,
    history: Arc<Mutex<History>>,
    has_said_hello: bool,
    games: Vec<OpenGame>,
    row_width: usize,
    memory: u32,
    exchanges: u32,
    /// What it will write, each part after this much more of its own time.
    output: VecDeque<(Duration, Vec<u8>)>,
    /// How it ends once that is written.
    ending: Option<Ending>,
    time: Duration,
}

impl Script {
    pub fn misdeed_in(&self, seed: u64) -> Option<Misdeed> {
        self.misdeed.filter(|(_, one_in)| seed.is_multiple_of(*one_in)).map(|it| it.0)
    }
}

impl ScriptedProcess {
    pub fn start(script: &Script, history: &Arc<Mutex<History>>) -> Box<dyn Process> {
        Box::new(Self {
            script: script.clone(),
            history: Arc::clone(history),
            has_said_hello: false,
            games: Vec::new(),
            row_width: 0,
            memory: 0,
            exchanges: 0,
            output: VecDeque::new(),
            ending: None,
            time: Duration::ZERO,
        })
    }

    fn read(&mut self, bytes: &[u8]) {
        if !std::mem::replace(&mut self.has_said_hello, true) {
            let Script { is_protocol_1, games_at_once, start_time, .. } = self.script;
            let hello = json!({
                "name": "Scripted", "speed": 4, "strength": 3, "luck": 3,
                "protocol": if is_protocol_1 { 1 } else { 2 }, "games": games_at_once,
            });
            self.write(start_time, format!("{hello}\n"));
        } else if self.script.is_protocol_1 {
            let lines = serde_json::Deserializer::from_slice(bytes).into_iter();
            lines.for_each(|line| self.read_line(&line.unwrap()));
        } else {
            self.read_frame(bytes[0], &bytes[8..]);
        }
    }

    fn read_line(&mut self, message: &Value) {
        if message["type"] == "game" {
            return self.start_games(std::slice::from_ref(message));
        }
        let step = message["step"].as_u64().unwrap() as u32;
        let (time, [x, y]) = self.act(0, step, &[message["balloon"]["x"].as_f64().unwrap()]);
        let reply = format!("{}\n", json!({"move": [x, y]}));
        self.write(time, reply.clone());
        if step == BAD_STEP && self.misdeed_in(0) == Some(Misdeed::ExtraLine) {
            self.write(Duration::from_micros(1), reply);
        }
    }

    fn read_frame(&mut self, kind: u8, body: &[u8]) {
        let list = || serde_json::from_slice::<Vec<Value>>(body).unwrap();
        let mut time = if self.exchanges < 500 { self.script.warm_up } else { Duration::ZERO };
        self.exchanges += 1;
        let mut actions = Vec::new();
        match kind {
            1 => self.start_games(&list()),
            2 => {
                let numbers: Vec<_> =
                    body.as_chunks().0.iter().map(|&it| f64::from_le_bytes(it)).collect();
                for row in numbers.chunks(self.row_width) {
                    let (more, [x, y]) = self.act(row[0] as usize, row[1] as u32, &row[2..]);
                    time += more;
                    actions.extend([1.0, x, y, 0.0].into_iter().flat_map(f64::to_le_bytes));
                }
            }
            _ => {
                for slot in list().iter().map(|end| end["slot"].as_u64().unwrap() as usize) {
                    self.crash_if(self.misdeed_in(slot) == Some(Misdeed::CrashAtEnd));
                }
                lock(&self.history).ends.push(now());
            }
        }
        self.write(time, frame(4, &actions));
        if kind == 3 && self.script.quits_after_games {
            self.ending.get_or_insert(Ending::Exited(0));
        }
    }

    fn start_games(&mut self, games: &[Value]) {
        lock(&self.history).starts.push(games.len());
        self.row_width = 8 + 2 * games[0]["players"].as_array().unwrap().len();
        let seeds = games.iter().map(|game| game["seed"].as_u64().unwrap());
        self.games = seeds.map(|seed| OpenGame { seed, memory: seed }).collect();
        self.memory *= u32::from(self.script.leaks);
        self.crash_if(
            (0..games.len()).any(|it| self.misdeed_in(it) == Some(Misdeed::CrashAtStart)),
        );
    }

    /// Returns its time and its move.
    fn act(&mut self, slot: usize, step: u32, seen: &[f64]) -> (Duration, [f64; 2]) {
        let mut time = self.script.turn_time;
        if step == 1 {
            self.take_memory(self.script.memory_for_a_game);
        }
        match self.misdeed_in(slot).filter(|_| step == BAD_STEP) {
            Some(Misdeed::Crash) => self.crash_if(true),
            Some(Misdeed::Hang) => time = Duration::from_secs(1_000_000),
            Some(Misdeed::AnswerLate) => time = TURN_LIMIT * 5 / 4,
            Some(Misdeed::Think(long)) => time = long,
            Some(Misdeed::Garbage) => self.write(Duration::ZERO, "thinking...\n"),
            Some(Misdeed::TakeAllMemory) => self.take_memory(MEMORY + 1),
            Some(Misdeed::ReportFault) => {
                let fault = json!({"slot": slot, "message": "oh"}).to_string();
                self.write(Duration::ZERO, frame(5, fault.as_bytes()));
            }
            _ => {}
        }
        let memory = &mut self.games[slot].memory;
        *memory = digest(seen.iter().map(|it| it.to_bits()).chain([*memory, step.into()]));
        (time, [*memory as u8, (*memory >> 8) as u8].map(|it| f64::from(it) / 128.0 - 1.0))
    }

    fn misdeed_in(&self, slot: usize) -> Option<Misdeed> {
        self.script.misdeed_in(self.games[slot].seed)
    }

    fn take_memory(&mut self, more: u32) {
        self.memory += more;
        if self.memory > MEMORY {
            self.ending.get_or_insert(Ending::OverCap("too much memory".into()));
        }
    }

    fn crash_if(&mut self, crashes: bool) {
        if crashes {
            self.ending.get_or_insert(Ending::Exited(1));
        }
    }

    fn write(&mut self, after: Duration, bytes: impl Into<Vec<u8>>) {
        if self.ending.is_none() {
            self.output.push_back((after, bytes.into()));
        }
    }
}

fn frame(kind: u32, body: &[u8]) -> Vec<u8> {
    [&kind.to_le_bytes(), &(body.len() as u32).to_le_bytes(), body].concat()
}

impl Process for ScriptedProcess {
    fn transfer(
        &mut self,
        unsent: &mut &[u8],
        received: &mut Received,
        wait: Duration,
        _: bool,
    ) -> Duration {
        if !unsent.is_empty() {
            self.read(std::mem::take(unsent));
        }
        let slowness = 1 + self.script.crowding;
        let mut waited = wait;
        if let Some((left, _)) = self.output.front_mut() {
            waited = wait.min(slowness * *left);
            let time = waited / slowness;
            *left -= time;
            self.time += time;
            lock(&self.history).time += time;
            if left.is_zero() {
                received.output.extend(self.output.pop_front().unwrap().1);
            }
        } else if self.ending.is_some() {
            received.has_ended = true;
            waited = Duration::ZERO;
        }
        NOW.set(now() + waited);
        waited
    }

    fn read_time(&mut self) -> OwnTime {
        OwnTime { computing: self.time, asleep: Duration::ZERO }
    }

    fn share_core(&mut self) {}

    fn is_running(&self) -> bool {
        !self.output.is_empty()
    }

    fn is_reading_input(&self) -> Option<bool> {
        None
    }

    fn unread_input(&self) -> usize {
        0
    }

    fn shared_memory(&mut self) -> Option<&mut [u8]> {
        None
    }

    fn close_input(&mut self) {
        self.ending.get_or_insert(Ending::Exited(0));
    }

    fn ending(&mut self) -> Option<Ending> {
        self.ending.clone().filter(|_| self.output.is_empty())
    }

    fn kill(&mut self) -> Ending {
        self.ending().unwrap_or(Ending::Killed)
    }
}
