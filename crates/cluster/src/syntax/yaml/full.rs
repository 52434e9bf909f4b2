//! The only user of serde_yaml, which is no longer maintained but is the fastest full reader measured.

use std::cell::Cell;

use serde::de::DeserializeSeed;

use crate::value::{Bounded, Value};

/// The scanner takes time for each open bracket at every token, before it checks the depth.
const MOST_BRACKETS: usize = 1000;
/// How many times its own size a document may grow through aliases.
const MOST_EXPANSION: usize = 64;

/// The full parser needs some thirty times a document's size in memory.
const MOST_BYTES: usize = 32 << 20;

pub fn parse(text: &str) -> Result<Value, String> {
    if text.len() > MOST_BYTES {
        return Err(format!(
            "a document that is not plain block YAML may hold at most {} MiB",
            MOST_BYTES >> 20
        ));
    }
    let step = |depth: usize, byte| match byte {
        b'[' | b'{' => Some(depth + 1).filter(|&depth| depth < MOST_BRACKETS),
        b']' | b'}' => Some(depth.saturating_sub(1)),
        _ => Some(depth),
    };
    text.bytes().try_fold(0, step).ok_or("it is nested too deeply")?;
    let budget = Cell::new(text.len().saturating_mul(MOST_EXPANSION).clamp(1 << 20, 8 * MOST_BYTES));
    Bounded(&budget).deserialize(serde_yaml::Deserializer::from_str(text)).map_err(|error| error.to_string())
}

pub fn write(value: &Value) -> String {
    serde_yaml::to_string(value).unwrap_or_else(|_| value.to_string())
}
