//! JSON, through serde_json's borrowed raw values, which give each part's place for free.

use std::collections::HashMap;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::document::{Document, Found, Step, Syntax, offset_in};
use crate::value::Value;

pub(super) fn documents(text: &str) -> Vec<Document<'_>> {
    let mut documents = Vec::new();
    let mut rest = text;
    while let Some(start) = next_document(rest) {
        rest = start;
        let mut outline = Outline::default();
        let mut reader = serde_json::Deserializer::from_str(rest);
        let outcome = outline.deserialize(&mut reader);
        let is_last = outcome.is_ok() && reader.end().is_ok();
        let length = if is_last { rest.trim_end().len() } else { first_value_length(rest) };
        let found = |part: &'_ str, header| {
            let offset = offset_in(text, part);
            Found { header, text: text[offset..offset + part.len()].into(), syntax: Syntax::Json, offset }
        };
        let mut document = Document::default();
        document.damage.extend(outcome.err().map(|error| format!("it is not valid JSON: {error}")));
        if let Some(items) = outline.items.take() {
            for item in items {
                let mut inner = Outline::default();
                if inner.deserialize(&mut serde_json::Deserializer::from_str(item)).is_ok() {
                    document.objects.push(found(item, inner.header()));
                }
            }
            document.list = Some(outline.header());
        } else if document.damage.is_empty() {
            document.objects.push(found(&rest[..length], outline.header()));
        }
        documents.push(document);
        rest = &rest[length..];
    }
    documents
}

/// All of `text`, if its first value is damaged.
fn first_value_length(text: &str) -> usize {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    if matches!(values.next(), Some(Ok(_))) { values.byte_offset() } else { text.len() }
}

/// Skips a prompt above the JSON, and the logs that `kubectl cluster-info dump` prints between its lists.
fn next_document(text: &str) -> Option<&str> {
    let start = text.trim_start();
    let is_array =
        start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']', '[', '"']));
    if is_array || start.starts_with('{') { Some(start) } else { Some(&text[text.find("\n{\n")? + 1..]) }
}

pub(super) fn locate(text: &str, path: &[Step<'_>]) -> usize {
    let mut part = text;
    for step in path {
        let inner: Option<&RawValue> = match step {
            Step::Key(key) => serde_json::from_str::<HashMap<String, &RawValue>>(part)
                .ok()
                .and_then(|mut map| map.remove(*key)),
            Step::Index(index) => {
                serde_json::from_str::<Vec<&RawValue>>(part).ok().and_then(|items| items.get(*index).copied())
            }
        };
        let Some(inner) = inner else { break };
        part = inner.get();
    }
    offset_in(text, part)
}

/// The header and the items of a document. It is filled as it is read, so a cut list keeps its first items.
#[derive(Default)]
struct Outline<'t> {
    header: Vec<(compact_str::CompactString, Value)>,
    items: Option<Vec<&'t str>>,
}

impl Outline<'_> {
    fn header(self) -> Value {
        Value::Map(self.header.into())
    }
}

impl<'t> DeserializeSeed<'t> for &mut Outline<'t> {
    type Value = ();

    fn deserialize<D: Deserializer<'t>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'t> Visitor<'t> for &mut Outline<'t> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object or a list")
    }

    /// `"items": null` is an empty list.
    fn visit_unit<E>(self) -> Result<(), E> {
        self.items.get_or_insert_default();
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut access: A) -> Result<(), A::Error> {
        let items = self.items.get_or_insert_default();
        while let Some(item) = access.next_element::<&RawValue>()? {
            items.push(item.get());
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(self, mut access: A) -> Result<(), A::Error> {
        while let Some(key) = access.next_key::<String>()? {
            match key.as_str() {
                "items" => access.next_value_seed(&mut *self)?,
                "apiVersion" | "kind" | "metadata" | "name" | "namespace" => {
                    self.header.push((key.into(), access.next_value()?));
                }
                _ => drop(access.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}
