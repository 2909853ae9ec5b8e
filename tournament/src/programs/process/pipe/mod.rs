//! A program's three streams, served together so that it never blocks on one while we wait on
//! another.

#[cfg(unix)]
mod polled;
#[cfg(any(not(unix), test))]
mod threaded;

#[cfg(unix)]
pub use polled::Pipe;
#[cfg(not(unix))]
pub use threaded::Pipe;

/// What has come from a program, and has not yet been used.
#[derive(Default)]
pub struct Heard {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub has_ended: bool,
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    macro_rules! pipe_test {
        ($kind:ident) => {
            #[test]
            fn $kind() {
                let mut shell = Command::new("sh");
                shell.args(["-c", "echo ready >&2; cat"]).stdin(Stdio::piped());
                let mut cat = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
                let (input, output) = (cat.stdin.take().unwrap(), cat.stdout.take().unwrap());
                let pipe = super::$kind::Pipe::new(input, output, cat.stderr.take().unwrap());
                let (mut pipe, mut heard) = (pipe.unwrap(), super::Heard::default());
                // More than the pipes hold, so it gets through only if both ways are served.
                let message = vec![7; 1 << 20];
                let mut unsent = &message[..];
                while !heard.has_ended || heard.errors.is_empty() {
                    pipe.pump(&mut unsent, &mut heard, Duration::from_millis(10));
                    if unsent.is_empty() {
                        pipe.hang_up();
                    }
                }
                assert!(heard.output == message && heard.errors == b"ready\n");
                cat.wait().unwrap();
            }
        };
    }

    pipe_test!(polled);
    pipe_test!(threaded);
}
