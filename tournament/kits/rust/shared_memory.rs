//! The memory in which `wbw` puts the rows of turns, on Linux. A pipe takes several times as long.

use std::io;

#[derive(Default)]
pub struct SharedMemory {
    #[cfg(target_os = "linux")]
    map: Option<memmap2::Mmap>,
}

impl SharedMemory {
    /// They stay as they are until the reply to them is sent.
    #[cfg(target_os = "linux")]
    pub fn first_bytes(&mut self, length: usize) -> io::Result<&[u8]> {
        if self.map.is_none() {
            self.map = Some(map_inherited_file()?);
        }
        let start = self.map.as_ref().and_then(|map| map.get(..length));
        start.ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    #[cfg(not(target_os = "linux"))]
    pub fn first_bytes(&mut self, _length: usize) -> io::Result<&[u8]> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// The process's second argument is the file's number.
#[cfg(target_os = "linux")]
fn map_inherited_file() -> io::Result<memmap2::Mmap> {
    let number = std::env::args_os().nth(2).and_then(|word| word.to_str()?.parse().ok());
    let file: std::os::fd::RawFd = number.ok_or(io::ErrorKind::NotFound)?;
    // SAFETY: the file is sealed, so its size is fixed and only `wbw` can write to it. That happens
    // between a reply and the next frame, while nothing here has borrowed the map.
    #[expect(unsafe_code, reason = "there is no safe way to map a file")]
    unsafe {
        memmap2::Mmap::map(file)
    }
}
