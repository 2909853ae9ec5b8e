//! A log on its way into a page.

use std::io::{self, Write};

use crate::{Frame, Header, JsonWriter, Sink};

/// Writes a JSON log at the precision of log.out, which halves it, up to a size.
pub(super) struct Excerpt<W: Write> {
    writer: JsonWriter<W>,
    /// The bytes left for frames, if there is a limit.
    room: Option<usize>,
    frames: u32,
}

impl<W: Write> Excerpt<W> {
    pub(super) fn new(out: W, most_bytes: Option<usize>) -> Self {
        Self { writer: JsonWriter::new(out), room: most_bytes, frames: 0 }
    }

    /// How many frames it has kept: always the first, and none after one that did not fit.
    pub(super) fn frames(&self) -> u32 {
        self.frames
    }
}

impl<W: Write> Sink for Excerpt<W> {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.writer.header(header)
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        if self.room == Some(0) {
            return Ok(());
        }
        let frame = rounded(frame.clone());
        if let Some(room) = &mut self.room {
            *room = room.saturating_sub(serde_json::to_vec(&frame)?.len() + ",\n".len());
            if *room == 0 && self.frames > 0 {
                return Ok(());
            }
        }
        self.frames += 1;
        self.writer.frame(&frame)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.writer.finish()
    }
}

fn rounded(mut frame: Frame) -> Frame {
    let actions = frame.actions.iter_mut().flat_map(|action| {
        action.walk.iter_mut().flatten().chain(action.hit.iter_mut().flatten()).flatten()
    });
    let numbers = (frame.positions.iter_mut().flatten())
        .chain(&mut frame.balloon)
        .chain(frame.velocity.iter_mut().flatten())
        .chain(frame.splash.iter_mut().flat_map(|splash| &mut splash.odds))
        .chain(actions);
    // A larger number has no fourth place, and scaling it could overflow.
    for number in numbers.filter(|number| number.abs() < 1e11) {
        *number = (*number * 1e4).round() / 1e4;
    }
    frame
}
