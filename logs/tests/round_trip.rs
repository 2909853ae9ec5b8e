//! Converting between the formats loses nothing.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wbw_logs::{JsonWriter, TextWriter};

fn number() -> impl Strategy<Value = String> {
    prop_oneof![-50.0..50.0, -0.0001..0.0001, -1e13..1e13, any::<f64>()].prop_map(|value| {
        format!("{value:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
    })
}

fn line() -> impl Strategy<Value = String> {
    (proptest::array::uniform5(number()), any::<i32>()).prop_map(|([x, y, bx, by, h], score)| {
        format!("players.Ünï$1:{x},{y}:{score};players.Ünï$1:{y},{x}:0;!{bx},{by},{h}\n")
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn text_to_json_and_back_gives_the_same_bytes(lines in prop::collection::vec(line(), 1..20)) {
        let log = lines.concat();
let mut json = Vec::new();
let mut text = Vec::new();
        wbw_logs::read(log.as_bytes(), &mut JsonWriter::new(&mut json)).unwrap();
        wbw_logs::read(json.as_slice(), &mut TextWriter::new(&mut text)).unwrap();
        prop_assert_eq!(String::from_utf8(text).unwrap(), log);
        let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
        let keys = |object: &serde_json::Value| object.as_object().unwrap().len();
        // What log.out lacks is absent, not invented.
        prop_assert_eq!([keys(&json), keys(&json["players"][0]), keys(&json["frames"][0])], [4, 1, 3]);
    }
}
