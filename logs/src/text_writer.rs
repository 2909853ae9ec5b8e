use std::io::{self, Write};

use crate::number::{ROOM, write_decimal, write_integer};
use crate::{Frame, Header, Sink};

const FLUSH_AT: usize = 32 * 1024;
/// Labels are copied in pieces of this size, which is quicker than a copy of any length.
const PIECE: usize = 32;

/// Writes `log.out`. It buffers its output.
#[derive(Debug)]
pub struct TextWriter<W> {
    out: W,
    labels: Vec<Label>,
    buffer: Vec<u8>,
    used: usize,
}

/// `players.NAME:`, padded to whole pieces.
#[derive(Debug)]
struct Label {
    pieces: Vec<[u8; PIECE]>,
    length: usize,
}

impl Label {
    fn new(name: &str) -> Self {
        let forbidden = |c: char| c.is_whitespace() || c.is_control() || ":;,!<>&\"'`".contains(c);
        let name = name.trim();
        let name = if name.is_empty() { "_".to_owned() } else { name.replace(forbidden, "_") };
        let mut bytes = format!("players.{name}:").into_bytes();
        let length = bytes.len();
        bytes.resize(length.next_multiple_of(PIECE), 0);
        Self { pieces: bytes.as_chunks().0.to_vec(), length }
    }
}

struct Line<'a> {
    buffer: &'a mut [u8],
    at: usize,
}

impl Line<'_> {
    #[inline(always)]
    fn label(&mut self, label: &Label) {
        for (index, piece) in label.pieces.iter().enumerate() {
            self.buffer[self.at + index * PIECE..][..PIECE].copy_from_slice(piece);
        }
        self.at += label.length;
    }

    #[inline(always)]
    fn field<T>(&mut self, write: impl Fn(&mut [u8; ROOM], T) -> usize, value: T, end: u8) {
        let room = self.buffer[self.at..].first_chunk_mut().expect("the header sized the buffer");
        let length = write(room, value);
        room[length] = end;
        self.at += length + 1;
    }
}

impl<W: Write> TextWriter<W> {
    /// A writer to `out`. Characters that a name may not hold in this format become `_`.
    pub fn new(out: W) -> Self {
        Self { out, labels: Vec::new(), buffer: Vec::new(), used: 0 }
    }

    fn drain(&mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer[..std::mem::take(&mut self.used)])
    }
}

impl<W: Write> Sink for TextWriter<W> {
    const WANTS_EVENTS: bool = false;

    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.labels = header.players.iter().map(|player| Label::new(&player.name)).collect();
        let players: usize = self.labels.iter().map(|label| label.length + 3 * ROOM).sum();
        self.buffer = vec![0; FLUSH_AT + players + 4 * ROOM];
        Ok(())
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.used = write_line(&mut self.buffer, self.used, &self.labels, frame);
        if self.used >= FLUSH_AT { self.drain() } else { Ok(()) }
    }

    fn finish(&mut self) -> io::Result<()> {
        self.drain().and_then(|()| self.out.flush())
    }
}

fn write_line(buffer: &mut [u8], at: usize, labels: &[Label], frame: &Frame) -> usize {
    let mut line = Line { buffer, at };
    for ((label, &[x, y]), &score) in labels.iter().zip(&frame.positions).zip(&frame.scores) {
        line.label(label);
        line.field(write_decimal, x, b',');
        line.field(write_decimal, y, b':');
        line.field(write_integer, score, b';');
    }
    line.field(|_, ()| 0, (), b'!');
    for (value, end) in frame.balloon.into_iter().zip(*b",,\n") {
        line.field(write_decimal, value, end);
    }
    line.at
}
