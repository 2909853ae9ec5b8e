//! The frames of protocol 2, on the process's standard streams.

use std::fs::File;
use std::io::{self, BufRead, Read, StdinLock, Write};
use std::ops::Range;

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
/// Takes most frames in one read.
const INPUT_BYTES: usize = 256 << 10;
/// Some processors copy from a pipe several times slower to a place just past a page's start,
/// which is where a large allocation begins.
const ALIGNMENT: usize = 64;

pub struct Output {
    output: File,
    pub reply: Reply,
}

/// What has come in. A frame is used where it lies.
pub struct Input {
    stream: StdinLock<'static>,
    buffer: Vec<u8>,
    unread: Range<usize>,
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
        let buffer = vec![0; INPUT_BYTES];
        Ok(Self { stream, buffer, unread: 0..0, shared_memory: SharedMemory::default() })
    }

    /// The next frame's kind and body, or nothing once the input has closed.
    pub fn receive(&mut self) -> io::Result<Option<(u32, &[u8])>> {
        // A start frame may be far larger than any other.
        if self.unread.is_empty() && self.buffer.len() > 4 * INPUT_BYTES {
            self.buffer = vec![0; INPUT_BYTES];
            self.unread = 0..0;
        }
        let Some(&header) = self.take(HEADER_BYTES)?.and_then(<[u8]>::first_chunk) else {
            return Ok(None);
        };
        let words = u64::from_le_bytes(header);
        let length = (words >> 32) as usize;
        Ok(match words as u32 {
            SHARED_TURNS => Some((TURNS, self.shared_memory.first_bytes(length)?)),
            kind => self.take(length)?.map(|body| (kind, body)),
        })
    }

    fn take(&mut self, length: usize) -> io::Result<Option<&[u8]>> {
        if self.unread.is_empty() || self.unread.start + length > self.buffer.len() {
            self.buffer.resize(self.buffer.len().max(length + ALIGNMENT), 0);
            let start = self.buffer.as_ptr().addr().wrapping_neg() % ALIGNMENT;
            self.buffer.copy_within(self.unread.clone(), start);
            self.unread = start..start + self.unread.len();
        }
        while self.unread.len() < length {
            match self.stream.read(&mut self.buffer[self.unread.end..])? {
                0 => return Ok(None),
                more => self.unread.end += more,
            }
        }
        self.unread.start += length;
        Ok(Some(&self.buffer[self.unread.start - length..self.unread.start]))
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
