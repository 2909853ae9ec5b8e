use std::io::{self, Write};

use serde::Serialize;

use crate::buffer::Buffer;
use crate::model::{JSON_FORMAT, JSON_VERSION};
use crate::{Frame, Header, LoggedAction, Sink};

/// Writes the JSON log, with a line for each frame. It buffers its output.
#[derive(Debug)]
pub struct JsonWriter<W: Write> {
    out: W,
    buffer: Buffer,
    separator: &'static [u8],
}

impl<W: Write> JsonWriter<W> {
    /// A writer to `out`.
    pub fn new(out: W) -> Self {
        Self { out, buffer: Buffer::default(), separator: b"\n" }
    }
}

impl<W: Write> Sink for JsonWriter<W> {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        let json = &mut self.buffer;
        write!(json, "{{\"format\":\"{JSON_FORMAT}\",\"version\":{JSON_VERSION}")?;
        // As a string, because JavaScript's numbers cannot hold 64 bits.
        entry(json, "seed", header.seed.map(|seed| seed.to_string()))?;
        entry(json, "game", header.game)?;
        entry(json, "dice", header.dice.as_ref())?;
        entry(json, "notices", Some(&header.notices).filter(|it| !it.is_empty()))?;
        entry(json, "players", Some(&header.players))?;
        json.write_all(b",\"frames\":[")
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.buffer.text(std::mem::replace(&mut self.separator, b",\n"));
        write_frame(&mut self.buffer, frame)?;
        self.buffer.drain_if_full(&mut self.out)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.buffer.text(b"\n]}\n");
        self.buffer.drain(&mut self.out).and_then(|()| self.out.flush())
    }
}

/// Gives the bytes of the frame's `Serialize`, which it leaves only the rare parts to.
fn write_frame(json: &mut Buffer, frame: &Frame) -> io::Result<()> {
    json.text(b"{\"positions\":");
    list(json, &frame.positions, |json, position| {
        numbers(json, position);
        json.text(b",");
    });
    json.text(b",\"scores\":");
    list(json, &frame.scores, |json, &score| json.integer(score, b','));
    json.text(b",\"balloon\":");
    numbers(json, &frame.balloon);
    if let Some(velocity) = &frame.velocity {
        json.text(b",\"velocity\":");
        numbers(json, velocity);
    }
    if !frame.actions.is_empty() {
        json.text(b",\"actions\":");
        list(json, &frame.actions, write_action);
    }
    if let Some(hitter) = frame.last_hitter {
        json.text(b",\"last_hitter\":");
        json.text(itoa::Buffer::new().format(hitter).as_bytes());
    }
    if let Some(splash) = &frame.splash {
        json.text(b",\"splash\":{\"player\":");
        json.text(itoa::Buffer::new().format(splash.player).as_bytes());
        entry(json, "credit", splash.credit)?;
        json.text(b",\"odds\":");
        numbers(json, &splash.odds);
        json.text(b"}");
    }
    entry(json, "faults", (!frame.faults.is_empty()).then_some(&frame.faults))?;
    entry(json, "marks", (!frame.marks.is_empty()).then_some(&frame.marks))?;
    json.write_all(b"}")
}

fn write_action(json: &mut Buffer, action: &LoggedAction) {
    match *action {
        LoggedAction { walk: Some([Some(x), Some(y)]), hit: None, discarded: None } => {
            json.text(b"{\"move\":");
            numbers(json, &[x, y]);
            json.text(b"},");
        }
        LoggedAction { walk: None, hit: Some([Some(x), Some(y), Some(z)]), discarded: None } => {
            json.text(b"{\"hit\":");
            numbers(json, &[x, y, z]);
            json.text(b"},");
        }
        _ => {
            serde_json::to_writer(&mut *json, action).expect("a buffer takes any action");
            json.text(b",");
        }
    }
}

fn numbers(json: &mut Buffer, numbers: &[f64]) {
    list(json, numbers, |json, &number| json.shortest(number, b','));
}

/// `write` puts a comma after each item.
#[inline(always)]
fn list<T>(json: &mut Buffer, items: &[T], write: impl Fn(&mut Buffer, &T)) {
    json.text(b"[");
    items.iter().for_each(|item| write(json, item));
    json.take_back(usize::from(!items.is_empty()));
    json.text(b"]");
}

#[inline(always)]
fn entry(json: &mut Buffer, key: &str, value: Option<impl Serialize>) -> io::Result<()> {
    let Some(value) = value else { return Ok(()) };
    [",\"", key, "\":"].into_iter().for_each(|part| json.text(part.as_bytes()));
    Ok(serde_json::to_writer(json, &value)?)
}
