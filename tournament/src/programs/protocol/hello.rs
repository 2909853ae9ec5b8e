//! The hello, whose reply names the bot and chooses the protocol.

use std::num::NonZeroUsize;

use serde::Deserialize;

use super::codec::{Advice, Protocol};
use super::json_line::{first_line, parse};
use super::v1::V1;
use super::v2::V2;

pub const HELLO: &[u8] = b"{\"type\":\"hello\",\"protocol\":1,\"protocols\":[1,2]}\n";

/// A bot's reply.
pub struct Hello {
    pub identity: Identity,
    pub parameters: Vec<Parameter>,
    pub protocol: &'static dyn Protocol,
    /// The most games that one process takes at once.
    pub games_at_once: usize,
    /// As it was written.
    pub line: String,
}

#[derive(Deserialize)]
pub struct Parameter {
    pub name: String,
    pub default: f64,
    pub min: f64,
    pub max: f64,
}

#[derive(Deserialize)]
pub struct Identity {
    pub name: String,
    pub speed: f64,
    pub strength: f64,
    pub luck: f64,
    /// Any value but 2 means protocol 1, whose bots may use the key as they like.
    protocol: Option<serde_json::Value>,
}

#[derive(Deserialize)]
struct V2Keys {
    #[serde(default)]
    parameters: Vec<Parameter>,
    games: Option<NonZeroUsize>,
}

impl Hello {
    /// It is not yet known whether the bot has a kit.
    pub const ADVICE: Advice = Advice {
        on_partial_reply: "it began a line on standard output, and did not end it with a newline",
        on_reading: "a bot with no kit must send its first line at once, and not leave it in a buffer",
        on_silence: Some("if it has no kit, its first line may be left in a buffer"),
    };

    pub fn is_protocol_1(&self) -> bool {
        !self.protocol.has_ends()
    }

    /// The reply at the start of a program's output, once it is whole, and the bytes that are used.
    pub fn read_line(output: &[u8]) -> Result<(usize, Option<Self>), String> {
        let (used, line) = first_line(output)?;
        Ok((used, line.map(Self::read).transpose()?))
    }

    pub fn read(line: &[u8]) -> Result<Self, String> {
        const FORM: &str = r#"With no kit, its first line is as in {"name":"Chaser","speed":3,"strength":3,"luck":4}"#;
        const MORE: &str = r#"A parameter is as in {"name":"gap","default":3,"min":0,"max":8}"#;
        let identity: Identity = parse(line, FORM)?;
        let text = String::from_utf8_lossy(line.trim_ascii()).into();
        let mut hello =
            Self { identity, parameters: Vec::new(), protocol: &V1, games_at_once: 1, line: text };
        if hello.identity.protocol.as_ref().and_then(|value| value.as_f64()) == Some(2.0) {
            let V2Keys { parameters, games } = parse(line, MORE)?;
            hello.parameters = parameters;
            hello.protocol = &V2;
            hello.games_at_once = games.map_or(usize::MAX, usize::from);
        }
        Ok(hello)
    }
}

#[test]
fn a_decimal_comma_is_named() {
    let refusal = Hello::read(br#"{"name":"A","speed":1,5}"#).err().unwrap();
    assert!(refusal.contains("decimal point"), "{refusal}");
}
