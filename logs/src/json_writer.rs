use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::model::{JSON_FORMAT, JSON_VERSION};
use crate::{Frame, Header, Sink};

/// Writes the JSON log, with a line for each frame. It buffers its output.
#[derive(Debug)]
pub struct JsonWriter<W: Write> {
    out: BufWriter<W>,
    separator: &'static str,
}

impl<W: Write> JsonWriter<W> {
    /// A writer to `out`.
    pub fn new(out: W) -> Self {
        Self { out: BufWriter::with_capacity(64 * 1024, out), separator: "\n" }
    }

    fn entry(&mut self, key: &str, value: Option<impl Serialize>) -> io::Result<()> {
        let Some(value) = value else { return Ok(()) };
        write!(self.out, ",\"{key}\":")?;
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }
}

impl<W: Write> Sink for JsonWriter<W> {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        write!(self.out, "{{\"format\":\"{JSON_FORMAT}\",\"version\":{JSON_VERSION}")?;
        // As a string, because JavaScript's numbers cannot hold 64 bits.
        self.entry("seed", header.seed.map(|seed| seed.to_string()))?;
        self.entry("game", header.game)?;
        self.entry("dice", header.dice.as_ref())?;
        self.entry("players", Some(&header.players))?;
        self.out.write_all(b",\"frames\":[")
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
        Ok(serde_json::to_writer(&mut self.out, frame)?)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.out.write_all(b"\n]}\n").and_then(|()| self.out.flush())
    }
}
