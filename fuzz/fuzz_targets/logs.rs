//! Any bytes are read or refused, and what is read converts both ways and makes a page.

#![no_main]

use wbw_logs::{JsonWriter, TextWriter, page, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut text = Vec::new();
    let mut json = Vec::new();
    if read(bytes, &mut (TextWriter::new(&mut text), JsonWriter::new(&mut json))).is_ok() {
        for log in [&text, &json] {
            let mut again = Vec::new();
            let summary = read(log.as_slice(), &mut TextWriter::new(&mut again)).unwrap();
            assert_eq!(summary.warning, None);
            assert_eq!(String::from_utf8(again).unwrap(), str::from_utf8(&text).unwrap());
        }
        page::write_replay(bytes, "log", std::io::sink()).unwrap();
    }
});
