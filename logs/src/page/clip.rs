//! One game, held in memory until a page embeds it.

use std::io;

use serde_json::Value;

use super::line_encoder::LineEncoder;
use super::packer::Packer;
use crate::{Frame, Header, Sink};

/// Turns one game into compact ASCII text for a page. Feeding it never fails.
#[derive(Debug)]
pub struct Clip(Option<Packer<Vec<u8>>>);

impl Clip {
    /// A clip that gives up, and frees its memory, if it passes `most_bytes`.
    pub fn new(most_bytes: usize) -> Self {
        Self(Some(Packer::new(Vec::new(), most_bytes)))
    }

    /// The text, unless the game did not fit.
    pub fn into_text(self) -> Option<String> {
        String::from_utf8(self.0?.out).ok()
    }
}

/// The text of a clip, with each fault's message replaced by what `reword` makes of it.
pub fn reword_faults(clip: &str, reword: impl Fn(&str, &str) -> String) -> String {
    let mut reworded = LineEncoder::default();
    for (index, line) in clip.lines().enumerate() {
        // The header has no faults, and a frame has no brace before its JSON.
        let start = line.find('{').filter(|_| index > 0).unwrap_or(line.len());
        reworded.0.extend(line[..start].bytes());
        if let Ok(mut events) = serde_json::from_str::<Value>(&line[start..]) {
            for fault in events["faults"].as_array_mut().into_iter().flatten() {
                let [cause, message] =
                    ["cause", "message"].map(|key| fault[key].as_str().unwrap_or_default());
                fault["message"] = reword(cause, message).into();
            }
            reworded.json(&events);
        }
        reworded.0.push(b'\n');
    }
    String::from_utf8_lossy(&reworded.0).into_owned()
}

impl Sink for Clip {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.0.take_if(|packer| packer.header(header).is_err());
        Ok(())
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.0.take_if(|packer| packer.frame(frame).is_err());
        Ok(())
    }
}
