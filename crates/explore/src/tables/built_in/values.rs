//! How `oc` writes values that several kinds have.

use itertools::Itertools;
use mustsee_cluster::kube::selector_text;
use mustsee_cluster::{Field, Object};

use crate::tables::cells::age;

pub(super) fn created(object: Object<'_>) -> (&'static str, String) {
    ("AGE", age(object.created(), object))
}

pub(super) fn or(field: Field<'_>, otherwise: &str) -> String {
    Some(field.to_string()).filter(|text| !text.is_empty()).unwrap_or_else(|| otherwise.to_owned())
}

pub(super) fn listed(mut items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    Some(items.join(",")).filter(|list| !list.is_empty()).unwrap_or_else(|| "<none>".into())
}

/// Such as `a,b,c + 2 more...`.
pub(super) fn first_three(items: Vec<String>, otherwise: &str) -> String {
    match items.len() {
        0 => otherwise.to_owned(),
        1..=3 => items.join(","),
        count => format!("{} + {} more...", items[..3].join(","), count - 3),
    }
}

pub(crate) fn pairs(map: Field<'_>) -> String {
    listed(map.entries().sorted_by_key(|(key, _)| *key).map(|(key, value)| format!("{key}={value}")))
}

pub(crate) fn label_selector(selector: Field<'_>) -> String {
    listed(Some(selector_text(selector)).filter(|text| !text.is_empty()).into_iter())
}
