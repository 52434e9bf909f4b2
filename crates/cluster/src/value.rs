//! A tolerant tree for objects of any kind and release: a missing or mistyped field reads as empty.

use std::cell::Cell;
use std::fmt;

use compact_str::{CompactString, ToCompactString};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};
use serde_json::Number;

/// JSON's data model, at about a third of the memory of `serde_json::Value`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    Text(CompactString),
    List(Box<[Value]>),
    /// In the order of the file.
    Map(Box<[(CompactString, Value)]>),
}

static NULL: Value = Value::Null;

impl Value {
    pub fn get(&self, key: &str) -> &Value {
        self.entries().iter().find(|(name, _)| name == key).map_or(&NULL, |(_, value)| value)
    }

    /// Follows keys joined by dots.
    pub fn at(&self, path: &str) -> &Value {
        keys(path).fold(self, Value::get)
    }

    pub fn entries(&self) -> &[(CompactString, Value)] {
        if let Value::Map(entries) = self { entries } else { &[] }
    }

    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { &[] }
    }

    pub fn str(&self) -> &str {
        if let Value::Text(text) = self { text } else { "" }
    }

    pub fn int(&self) -> Option<i64> {
        match self {
            Value::Number(number) => number.as_i64(),
            other => other.str().parse().ok(),
        }
    }

    /// Takes out the field at `path`, if it is there.
    pub fn remove(&mut self, path: &[&str]) {
        let Value::Map(entries) = self else { return };
        match path {
            [] => {}
            [last] => *entries = std::mem::take(entries).into_iter().filter(|(key, _)| key != last).collect(),
            [first, rest @ ..] => {
                entries.iter_mut().filter(|(key, _)| key == first).for_each(|(_, value)| value.remove(rest))
            }
        }
    }

    /// YAML allows a key of any type; JSON's data model has only text.
    pub(crate) fn into_key(self) -> CompactString {
        if let Value::Text(key) = self { key } else { self.to_compact_string() }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    /// Null, or an empty string, list or map. The API server treats these alike.
    pub fn is_empty(&self) -> bool {
        match self {
            Value::Bool(_) | Value::Number(_) => false,
            _ => self.str().is_empty() && self.items().is_empty() && self.entries().is_empty(),
        }
    }
}

/// Splits at dots. `str::split` calls `memcmp` for each, which is slow in WASM.
pub(crate) fn keys(path: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(path);
    std::iter::from_fn(move || {
        let path = rest?;
        let end = path.bytes().position(|byte| byte == b'.').unwrap_or(path.len());
        rest = path.get(end + 1..);
        Some(&path[..end])
    })
}

/// A scalar as it is; anything else as compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => Ok(()),
            Value::Text(text) => out.write_str(text),
            other => out.write_str(&serde_json::to_string(other).map_err(|_| fmt::Error)?),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Number(number) => number.serialize(serializer),
            Value::Text(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items),
            Value::Map(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key.as_str(), value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        Bounded(&Cell::new(usize::MAX)).deserialize(deserializer)
    }
}

/// Reads a value that may take at most so many bytes.
#[derive(Clone, Copy)]
pub(crate) struct Bounded<'b>(pub &'b Cell<usize>);

impl Bounded<'_> {
    fn spend<E: Error>(self, bytes: usize) -> Result<(), E> {
        let left = self.0.get().checked_sub(bytes);
        self.0.set(left.ok_or_else(|| E::custom("its keys or aliases expand too far"))?);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Bounded<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(size_of::<Value>())?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Bounded<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value without a tag")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_i128<E>(self, number: i128) -> Result<Value, E> {
        Ok(Value::Text(number.to_compact_string()))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Value, E> {
        Ok(Value::Text(number.to_compact_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Number::from_f64(number).map_or_else(|| Value::Text(number.to_compact_string()), Value::Number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        self.spend(text.len())?;
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| access.next_element_seed(self).transpose())
            .collect::<Result<_, _>>()
            .map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = access.next_entry_seed(self, self)? {
            // A map as a key becomes JSON text, whose escapes double with each such key around it.
            let key = key.into_key();
            self.spend(key.len())?;
            entries.push((key, value));
        }
        Ok(Value::Map(entries.into()))
    }
}
