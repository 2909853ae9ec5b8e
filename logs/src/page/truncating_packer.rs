//! A log of any size on its way into the replay page.

use std::io::{self, Write};

use super::packer::Packer;
use crate::{Frame, Header, Sink};

/// Packs as much as fits, and takes the rest too, so that damage anywhere in the log is found.
pub(super) struct TruncatingPacker<W> {
    packer: Packer<W>,
    pub(super) frames_kept: u32,
    /// Whether the balloon ever has a fifth decimal place. That tells the earlier form of log.out,
    /// whose names end in hash codes, from the current one.
    pub(super) is_unrounded: bool,
}

impl<W: Write> TruncatingPacker<W> {
    pub(super) fn new(out: W, most_bytes: usize) -> Self {
        Self { packer: Packer::new(out, most_bytes), frames_kept: 0, is_unrounded: false }
    }
}

impl<W: Write> Sink for TruncatingPacker<W> {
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
