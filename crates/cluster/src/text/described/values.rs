//! Values as `oc` prints them, in tables and descriptions alike.

use serde_json::{Value, json};

use crate::kube::Selector;

/// From `key=value` items.
pub(in crate::text) fn labels<'t>(items: impl Iterator<Item = &'t str>) -> Value {
    let pairs = items.filter_map(|item| item.split_once('='));
    Value::Object(pairs.map(|(key, value)| (key.trim().to_owned(), json!(value.trim()))).collect())
}

/// `<none>` is the empty selector. What cannot be read stays unknown.
pub(super) fn label_selector(text: &str) -> Value {
    let text = if text.starts_with("<none>") { "" } else { text };
    Selector::parse(text).map_or(Value::Null, |selector| selector.to_json())
}

pub(in crate::text) fn number_or_name(port: &str) -> Value {
    port.parse::<u32>().map_or_else(|_| json!(port), |number| json!(number))
}

/// From `key=value:Effect`, of which any part may be left out.
pub(super) fn taint(text: &str) -> Value {
    let (pair, effect) = text.split_once(':').unwrap_or((text, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    json!({"key": key, "value": value, "effect": effect})
}

pub(in crate::text) fn access_modes(text: &str) -> Value {
    let modes = [
        ("RWO", "ReadWriteOnce"),
        ("ROX", "ReadOnlyMany"),
        ("RWX", "ReadWriteMany"),
        ("RWOP", "ReadWriteOncePod"),
    ];
    let is_listed = |(short, _): &&(&str, &str)| text.split(',').any(|mode| mode == *short);
    modes.iter().filter(is_listed).map(|(_, mode)| *mode).collect()
}

pub(in crate::text) fn claim_reference(text: &str) -> Value {
    text.split_once('/').map_or(json!({}), |(namespace, name)| json!({"namespace": namespace, "name": name}))
}
