//! Data inside a page.

use std::io::{self, Write};

/// Browsers parse many small scripts faster than one large one, and no string holds the longest log.
const BLOCK_BYTES: usize = 128 << 10;

/// Writes JSON or a packed game as `<script>` blocks of one class, which the page joins.
pub(super) struct ScriptBlocks<W> {
    out: W,
    name: String,
    /// The bytes in the open block.
    length: usize,
}

impl<W: Write> ScriptBlocks<W> {
    pub(super) fn new(name: &str, out: W) -> io::Result<Self> {
        let mut blocks = Self { out, name: name.to_owned(), length: 0 };
        blocks.open().map(|()| blocks)
    }

    fn open(&mut self) -> io::Result<()> {
        self.length = 0;
        write!(self.out, r#"<script type="text/plain" class="{}-data">"#, self.name)
    }

    pub(super) fn close(&mut self) -> io::Result<()> {
        self.out.write_all(b"</script>\n")
    }
}

impl<W: Write> Write for ScriptBlocks<W> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        for part in json.split_inclusive(|byte| matches!(byte, b'<' | b'\n')) {
            self.length += part.len();
            match part {
                // So that no text can end its script. Only a JSON string can hold `<`.
                [text @ .., b'<'] => {
                    self.out.write_all(text)?;
                    self.out.write_all(br"\u003c")?;
                }
                [.., b'\n'] if self.length >= BLOCK_BYTES => {
                    self.out.write_all(part)?;
                    self.close()?;
                    self.open()?;
                }
                _ => self.out.write_all(part)?,
            }
        }
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
