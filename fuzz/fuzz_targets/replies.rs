//! Any line or frames from a bot is understood, or gets a message that is safe to print.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wbw::check_reply(bytes));
