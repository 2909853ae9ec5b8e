//! What must hold for any bytes from a bot. The fuzzer and a property test both check it.

use super::codec::{Protocol, Replies};
use super::hello::Hello;
use super::v1::V1;
use super::v2::V2;

/// Panics unless the bytes are understood, or get a message that is safe to print.
pub fn check_reply(bytes: &[u8]) {
    let mut messages = Vec::from_iter(Hello::read(bytes).err());
    let protocols: [(&dyn Protocol, usize); 2] = [(&V1, 1), (&V2, 2)];
    for (protocol, turns) in protocols {
        let mut replies = Replies::default();
        replies.expect(turns, 3);
        match protocol.read(bytes, &mut replies) {
            Ok(used) => {
                assert!(used <= bytes.len());
                assert!(!replies.is_whole() || replies.actions.len() == turns);
            }
            Err(message) => messages.push(message),
        }
        messages.extend(protocol.mistake_in_unasked(bytes));
    }
    for message in messages {
        assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const STARTS: [&[u8]; 4] =
        [b"", b"{\"move\":[", b"\x04\0\0\0\x40\0\0\0", b"\x05\0\0\0\x08\0\0\0"];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_bytes_are_read_or_refused(
            start in prop::sample::select(&STARTS[..]),
            rest in prop::collection::vec(any::<u8>(), 0..100),
        ) {
            super::check_reply(&[start, &rest, b"\n"].concat());
        }
    }
}
