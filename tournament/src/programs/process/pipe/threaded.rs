//! The pipe where there is no `poll`: a thread blocks on each stream.

use std::io::{self, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use crate::programs::process::interface::Received;

pub struct Pipe {
    input: Option<SyncSender<Vec<u8>>>,
    arrivals: Receiver<Arrival>,
}

/// No bytes mean that the stream has closed.
enum Arrival {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

impl Pipe {
    pub fn new(
        mut stdin: ChildStdin,
        output: ChildStdout,
        errors: ChildStderr,
    ) -> io::Result<Self> {
        let (input, to_write) = mpsc::sync_channel::<Vec<u8>>(4);
        let (sender, arrivals) = mpsc::sync_channel(1);
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        follow(output, Arrival::Output, sender.clone())?;
        follow(errors, Arrival::Errors, sender)?;
        Ok(Self { input: Some(input), arrivals })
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
            let sent = self.input.as_ref().map(|input| input.try_send(unsent.to_vec()));
            if !matches!(sent, Some(Err(TrySendError::Full(_)))) {
                *unsent = &[];
            }
        }
        match self.arrivals.recv_timeout(wait) {
            Ok(Arrival::Output(bytes)) if bytes.is_empty() => received.has_ended = true,
            Ok(Arrival::Output(bytes)) => received.output.extend(bytes),
            Ok(Arrival::Errors(bytes)) => received.errors.extend(bytes),
            Err(_) => return false,
        }
        true
    }

    /// It cannot be told here.
    #[cfg(not(unix))]
    pub fn unread_input(&self) -> usize {
        0
    }

    /// Closes the program's input, which asks it to end.
    pub fn close_input(&mut self) {
        self.input = None;
    }
}

fn follow(
    mut stream: impl Read + Send + 'static,
    kind: fn(Vec<u8>) -> Arrival,
    sender: SyncSender<Arrival>,
) -> io::Result<()> {
    let mut chunk = [0; 16 * 1024];
    let follow = move || {
        while let Ok(length @ 1..) = stream.read(&mut chunk)
            && sender.send(kind(chunk[..length].to_vec())).is_ok()
        {}
        let _ = sender.send(kind(Vec::new()));
    };
    thread::Builder::new().spawn(follow).map(drop)
}
