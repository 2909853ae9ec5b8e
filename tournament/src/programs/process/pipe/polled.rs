//! The pipe on Unix, which needs no threads: an exchange is one write and one read, with a poll
//! between them if the reply is not there at once.

use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use crate::programs::process::interface::Received;

/// What a pipe holds.
const CHUNK: usize = 64 * 1024;

/// Each stream is None once it has closed.
pub struct Pipe {
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
}

impl Pipe {
    pub fn new(input: ChildStdin, output: ChildStdout, errors: ChildStderr) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&input, true)?;
        rustix::io::ioctl_fionbio(&output, true)?;
        Ok(Self { input: Some(input), output: Some(output), errors: Some(errors) })
    }

    /// Writes what it can of `unsent`, waits for anything to happen, and reads what has come.
    /// Returns whether anything was read.
    pub fn transfer(
        &mut self,
        unsent: &mut &[u8],
        received: &mut Received,
        wait: Duration,
    ) -> bool {
        if !unsent.is_empty() {
            *unsent = match self.input.as_mut().map(|input| input.write(unsent)) {
                Some(Ok(length)) => &unsent[length..],
                Some(Err(error)) if error.kind() != ErrorKind::BrokenPipe => unsent,
                // What it wrote before it ended may say more than that it ended.
                _ => &[],
            };
            // On a core that we share, the program has mostly answered before the write returns.
            if unsent.is_empty() && self.read_output(received) {
                return true;
            }
        }
        let input = self.input.as_ref().filter(|_| !unsent.is_empty());
        let streams = [
            self.output.as_ref().map(|it| PollFd::new(it, PollFlags::IN)),
            self.errors.as_ref().map(|it| PollFd::new(it, PollFlags::IN)),
            input.map(|it| PollFd::new(it, PollFlags::OUT)),
        ];
        let mut open: Vec<_> = streams.into_iter().flatten().collect();
        let _ = poll(&mut open, wait.try_into().ok().as_ref());
        let mut are_ready = open.iter().map(|stream| !stream.revents().is_empty());
        let [output, errors] = [self.output.is_some(), self.errors.is_some()]
            .map(|is_open| is_open && are_ready.next() == Some(true));
        if output {
            self.read_output(received);
        }
        if errors {
            read(&mut self.errors, &mut received.errors);
        }
        output || errors
    }

    fn read_output(&mut self, received: &mut Received) -> bool {
        let has_news = read(&mut self.output, &mut received.output);
        received.has_ended = self.output.is_none();
        has_news
    }

    /// Linux tells the writer this. Other systems say 0.
    pub fn unread_input(&self) -> usize {
        let unread = self.input.as_ref().and_then(|it| rustix::io::ioctl_fionread(it).ok());
        unread.unwrap_or(0) as usize
    }

    /// Closes the program's input, which asks it to end.
    pub fn close_input(&mut self) {
        self.input = None;
    }
}

/// Returns whether bytes came, or the stream closed.
fn read(stream: &mut Option<impl AsFd>, bytes: &mut Vec<u8>) -> bool {
    let Some(open) = stream else { return false };
    bytes.reserve(CHUNK);
    match rustix::io::read(open, spare_capacity(bytes)) {
        Err(Errno::INTR | Errno::AGAIN) => return false,
        Ok(1..) => {}
        _ => *stream = None,
    }
    true
}
