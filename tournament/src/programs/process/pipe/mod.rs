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
                let input = cat.stdin.take().unwrap();
                let output = cat.stdout.take().unwrap();
                let pipe = super::$kind::Pipe::new(input, output, cat.stderr.take().unwrap());
                let mut pipe = pipe.unwrap();
                let mut received = crate::programs::process::interface::Received::default();
                // More than the pipes hold, so it gets through only if both ways are served.
                let message = vec![7; 1 << 20];
                let mut unsent = &message[..];
                while !received.has_ended || received.errors.is_empty() {
                    pipe.transfer(&mut unsent, &mut received, Duration::from_millis(10));
                    if unsent.is_empty() {
                        pipe.close_input();
                    }
                }
                assert!(received.output == message && received.errors == b"ready\n");
                cat.wait().unwrap();
            }
        };
    }

    pipe_test!(polled);
    pipe_test!(threaded);
}
