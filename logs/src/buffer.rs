//! Where both writers put their text together.

use std::io::{self, Write};

use crate::text_number::{NUMBER_BYTES, write_decimal, write_integer};

const FULL: usize = 64 * 1024;

/// Text with spare bytes after it, so that a number is written in place and in whole words.
#[derive(Debug, Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    used: usize,
}

impl Buffer {
    #[inline(always)]
    fn room(&mut self, length: usize) -> &mut [u8] {
        if self.bytes.len() - self.used < length {
            self.grow(length);
        }
        &mut self.bytes[self.used..][..length]
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.bytes.resize(self.used + length + FULL / 8, 0);
    }

    #[inline(always)]
    pub(crate) fn text(&mut self, text: &[u8]) {
        self.room(text.len()).copy_from_slice(text);
        self.used += text.len();
    }

    /// Adds a score, and the byte that follows it.
    #[inline(always)]
    pub(crate) fn integer(&mut self, value: i64, end: u8) {
        let room = self.spare();
        let length = write_integer(room, value);
        room[length] = end;
        self.used += length + 1;
    }

    /// Adds a number of log.out, and the byte that follows it.
    #[inline(always)]
    pub(crate) fn decimal(&mut self, value: f64, end: u8) {
        let room = self.spare();
        let length = write_decimal(room, value);
        room[length] = end;
        self.used += length + 1;
    }

    /// Adds a number of the JSON log, and the byte that follows it.
    #[inline(always)]
    pub(crate) fn shortest(&mut self, value: f64, end: u8) {
        serde_json::to_writer(&mut *self, &value).expect("a buffer takes any number");
        self.text(&[end]);
    }

    #[inline(always)]
    fn spare(&mut self) -> &mut [u8; NUMBER_BYTES] {
        self.room(NUMBER_BYTES).try_into().expect("it has the length asked for")
    }

    #[inline(always)]
    pub(crate) fn take_back(&mut self, length: usize) {
        self.used -= length;
    }

    pub(crate) fn drain_if_full(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.used >= FULL { self.drain(out) } else { Ok(()) }
    }

    pub(crate) fn drain(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.bytes[..std::mem::take(&mut self.used)])
    }
}

impl Write for Buffer {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.text(text);
        Ok(text.len())
    }

    #[inline(always)]
    fn write_all(&mut self, text: &[u8]) -> io::Result<()> {
        self.text(text);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
