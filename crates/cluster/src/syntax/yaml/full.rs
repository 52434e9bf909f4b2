//! The only user of serde_yaml, which is no longer maintained but is the fastest full reader measured.

use crate::value::Value;

/// The full parser needs some thirty times a document's size in memory.
const MOST_BYTES: usize = 32 << 20;

pub fn parse(text: &str) -> Result<Value, String> {
    if text.len() > MOST_BYTES {
        return Err(format!(
            "a document that is not plain block YAML may hold at most {} MiB",
            MOST_BYTES >> 20
        ));
    }
    serde_yaml::from_str(text).map_err(|error| error.to_string())
}

pub fn write(value: &Value) -> String {
    serde_yaml::to_string(value).unwrap_or_else(|_| value.to_string())
}
