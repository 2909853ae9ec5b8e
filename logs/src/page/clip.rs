//! One game on its way into a page.

use std::io::{self, Write};

use serde_json::Value;

use super::line_encoder::LineEncoder;
use super::packer::Packer;
use crate::{Frame, Header, Sink};

/// Turns as much of a game as fits into compact ASCII text for a page. It takes the rest too, so
/// that damage anywhere in a log is found.
#[derive(Debug)]
pub struct Clip<W> {
    packer: Packer<W>,
    pub(super) frames_kept: u32,
    /// Whether the balloon ever has a fifth decimal place. That tells the earlier form of log.out,
    /// whose names end in hash codes, from the current one.
    pub(super) is_unrounded: bool,
}

impl<W: Write> Clip<W> {
    /// A clip that writes at most this much to `out`.
    pub fn new(out: W, most_bytes: usize) -> Self {
        Self { packer: Packer::new(out, most_bytes), frames_kept: 0, is_unrounded: false }
    }
}

impl Clip<Vec<u8>> {
    /// The text.
    pub fn into_text(self) -> String {
        String::from_utf8(self.packer.out).expect("it is ASCII")
    }
}

/// The text of a clip for strangers. `message` makes a fault's from its cause and its own, and `note`
/// rewrites each note. Without that, the notes are left out.
pub fn with_public_text(
    clip: &str,
    message: impl Fn(&str, &str) -> String,
    note: Option<&dyn Fn(&str) -> String>,
) -> String {
    let mut reworded = LineEncoder::default();
    for line in clip.lines() {
        // A frame has no brace before its JSON.
        let start = line.find('{').unwrap_or(line.len());
        reworded.0.extend(line[..start].bytes());
        if let Ok(mut events) = serde_json::from_str::<Value>(&line[start..]) {
            for fault in
                events.get_mut("faults").and_then(Value::as_array_mut).into_iter().flatten()
            {
                let [cause, own] =
                    ["cause", "message"].map(|key| fault[key].as_str().unwrap_or_default());
                fault["message"] = message(cause, own).into();
            }
            if let Some(marks) = events.get_mut("marks").and_then(Value::as_array_mut) {
                marks.retain_mut(|mark| match (mark["note"].as_str(), note) {
                    (Some(text), Some(note)) => {
                        mark["note"] = note(text).into();
                        true
                    }
                    (text, _) => text.is_none(),
                });
            }
            // They say where notes stop.
            if let (Some(header), None) = (events.as_object_mut(), note) {
                header.remove("notices");
            }
            reworded.json(&events);
        }
        reworded.0.push(b'\n');
    }
    String::from_utf8_lossy(&reworded.0).into_owned()
}

impl<W: Write> Sink for Clip<W> {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.packer.header(header)
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        if self.packer.is_full() {
            return Ok(());
        }
        let has_fifth_place = |&part: &f64| part.abs() < 1e9 && (part * 1e4).round() / 1e4 != part;
        self.is_unrounded = self.is_unrounded || frame.balloon.iter().any(has_fifth_place);
        match self.packer.frame(frame) {
            Ok(()) => self.frames_kept += 1,
            Err(_) if self.packer.is_full() => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
