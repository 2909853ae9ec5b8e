//! The frames of protocol 2, on the process's standard streams.

use std::fs::File;
use std::io::{self, BufRead, Read, StdinLock, Write};

use serde_json::{Value, json};
use wbw_engine::{Action, Fault, Mark};

use crate::shared_memory::SharedMemory;

pub const START: u32 = 1;
pub const TURNS: u32 = 2;
pub const END: u32 = 3;
const ACTIONS: u32 = 4;
const FAULT: u32 = 5;
const MARKS: u32 = 6;
/// As `TURNS`, but the body is in shared memory.
const SHARED_TURNS: u32 = 7;

/// Even if each is escaped, a fault's two texts of this many characters fit in its 64 KiB.
const FAULT_CHARACTERS: usize = 5000;
const HEADER_BYTES: usize = 8;

pub struct Output {
    output: File,
    pub reply: Reply,
}

/// What has come in.
pub struct Input {
    stream: StdinLock<'static>,
    body: Vec<u8>,
    shared_memory: SharedMemory,
}

/// The answer to one frame, as it is gathered.
#[derive(Default)]
pub struct Reply {
    frames: Vec<u8>,
    actions: Vec<[[u8; 8]; 4]>,
}

impl Input {
    /// Skips the line that says hello.
    pub fn open() -> io::Result<Self> {
        let mut stream = io::stdin().lock();
        stream.skip_until(b'\n')?;
        Ok(Self { stream, body: Vec::new(), shared_memory: SharedMemory::default() })
    }

    /// The next frame's kind and body, or nothing once the input has closed.
    pub fn receive(&mut self) -> io::Result<Option<(u32, &[u8])>> {
        let mut header = [0; HEADER_BYTES];
        if self.stream.read_exact(&mut header).is_err() {
            return Ok(None);
        }
        let words = u64::from_le_bytes(header);
        let length = (words >> 32) as usize;
        if words as u32 == SHARED_TURNS {
            return Ok(Some((TURNS, self.shared_memory.first_bytes(length)?)));
        }
        self.body.resize(length, 0);
        // A start frame may be far larger than any other.
        self.body.shrink_to(1 << 20);
        Ok(self.stream.read_exact(&mut self.body).ok().map(|()| (words as u32, &self.body[..])))
    }
}

impl Output {
    pub fn open() -> io::Result<Self> {
        Ok(Self { output: take_standard_output()?, reply: Reply::default() })
    }

    /// Answers the line that says hello.
    pub fn answer_hello(&mut self, hello: &Value) -> io::Result<()> {
        self.output.write_all(format!("{hello}\n").as_bytes())
    }

    pub fn send_reply(&mut self) -> io::Result<()> {
        // What the bot printed belongs before the reply, even half a line.
        io::stdout().flush()?;
        let Reply { frames, actions } = &mut self.reply;
        add_frame(frames, ACTIONS, actions.as_flattened().as_flattened());
        self.output.write_all(frames)?;
        frames.clear();
        actions.clear();
        Ok(())
    }
}

impl Reply {
    #[inline]
    pub fn action(&mut self, action: Action) {
        let row = match action {
            Action::Move(way) => [1.0, way.x, way.y, 0.0],
            Action::Hit(force) => [2.0, force.x, force.y, force.z],
            _ => [0.0; 4],
        };
        self.actions.push(row.map(f64::to_le_bytes));
    }

    #[cold]
    pub fn fault(&mut self, slot: usize, fault: &Fault) {
        let location = crate::panics::take_location();
        let start = |text: &str| text.chars().take(FAULT_CHARACTERS).collect::<String>();
        let body = json!({
            "slot": slot,
            "cause": fault.cause.key(),
            "message": start(&fault.message),
            "place": location.place,
            "evidence": start(&location.evidence),
        });
        add_frame(&mut self.frames, FAULT, body.to_string().as_bytes());
    }

    #[cold]
    pub fn marks(&mut self, slot: usize, marks: &[(usize, Mark)]) {
        let marks: Vec<_> = marks.iter().filter_map(|(_, mark)| mark_json(mark)).collect();
        if !marks.is_empty() {
            let body = json!({"slot": slot, "marks": marks});
            add_frame(&mut self.frames, MARKS, body.to_string().as_bytes());
        }
    }
}

fn mark_json(mark: &Mark) -> Option<Value> {
    Some(match mark {
        Mark::Note(text) => json!({"note": text}),
        Mark::Point(point) => json!({"point": [point.x, point.y]}),
        Mark::Line(from, to) => json!({"line": [from.x, from.y, to.x, to.y]}),
        Mark::Circle(centre, radius) => json!({"circle": [centre.x, centre.y, radius]}),
        _ => return None,
    })
}

fn add_frame(frames: &mut Vec<u8>, kind: u32, body: &[u8]) {
    frames.extend([kind, body.len() as u32].map(u32::to_le_bytes).as_flattened());
    frames.extend(body);
}

/// Keeps standard output for the protocol. What the bot writes there goes to standard error.
#[cfg(unix)]
fn take_standard_output() -> io::Result<File> {
    use std::os::fd::AsFd;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(output.into())
}

/// Windows has no safe way to move a standard stream, so there `main.rs` redefines `println!`.
#[cfg(windows)]
fn take_standard_output() -> io::Result<File> {
    use std::os::windows::io::AsHandle;
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}
