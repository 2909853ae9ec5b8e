//! From bytes as people save them to UTF-8, and on to the reader that the content calls for.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::AnySink;
use crate::{Error, Sink, Summary, json_reader, text_reader};

/// The size of the largest log that [`read`] takes: 64 GiB, which no game's log reaches.
pub const MAX_LOG_BYTES: u64 = 64 << 30;

/// Reads a log of either format into a sink, and finishes the sink. The content decides the format.
pub fn read(input: impl Read, sink: &mut impl Sink) -> Result<Summary, Error> {
    let mut limited = input.take(MAX_LOG_BYTES + 1);
    let summary = read_either(&mut limited, sink);
    if limited.limit() == 0 {
        return Err(Error::TOO_MANY_BYTES);
    }
    let summary = summary?;
    sink.finish().map_err(Error::Write)?;
    Ok(summary)
}

fn read_either(input: &mut dyn Read, sink: &mut dyn AnySink) -> Result<Summary, Error> {
    let text = NewlineNormalizer { text: decode(input), after_return: false };
    let mut input = BufReader::with_capacity(64 * 1024, text);
    let mut blank_lines = 0;
    loop {
        let buffer = input.fill_buf().map_err(Error::Read)?;
        let blanks = buffer.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        match buffer.get(blanks) {
            Some(b'{') => return json_reader::read(&mut input, sink),
            None if blanks > 0 => blank_lines += buffer.iter().filter(|&&b| b == b'\n').count(),
            _ => return text_reader::read(&mut input, blank_lines, sink),
        }
        input.consume(blanks);
    }
}

/// Makes each line end in one `\n`, in place: the newline of a CRLF becomes a space.
struct NewlineNormalizer<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for NewlineNormalizer<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        if self.after_return || buffer[..length].contains(&b'\r') {
            for byte in &mut buffer[..length] {
                let after_return = std::mem::replace(&mut self.after_return, *byte == b'\r');
                match *byte {
                    b'\r' => *byte = b'\n',
                    b'\n' if after_return => *byte = b' ',
                    _ => {}
                }
            }
        }
        Ok(length)
    }
}

/// The one decoder of users' files, for all of `wbw`.
fn decode(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(input)
}

/// A whole file's text, decoded as [`read`] decodes a log: in the encoding of its byte-order mark,
/// or else in UTF-8. Bytes that make no sense become U+FFFD.
pub fn read_text(bytes: &[u8]) -> String {
    io::read_to_string(decode(bytes)).expect("a slice can be read, and the decoder gives UTF-8")
}
