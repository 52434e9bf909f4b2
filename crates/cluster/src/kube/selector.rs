//! Label selectors.

use crate::object::{Field, Object};

/// Takes a label selector, or a Service's plain map of labels. An empty one selects nothing.
pub fn selects(selector: Field<'_>, object: Object<'_>) -> bool {
    let has = |(key, wanted): (&str, Field<'_>)| object.label(key).value == wanted.value;
    let meets = |expression: Field<'_>| {
        let label = object.label(expression.get("key").str()).value;
        let is_listed = expression.get("values").items().any(|value| value.value == label);
        match expression.get("operator").str() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => !label.is_null(),
            _ => label.is_null(),
        }
    };
    !selector.is_empty()
        && selector.entries().all(|(key, part)| match key {
            "matchLabels" => part.entries().all(has),
            "matchExpressions" => part.items().all(meets),
            _ => has((key, part)),
        })
}
