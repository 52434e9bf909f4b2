//! Label selectors.

use itertools::Itertools;
use serde_json::json;

use crate::object::{Field, Object};
use crate::value::Value;

/// Takes a label selector, or a Service's plain map of labels. An empty one selects nothing.
pub fn selects(selector: Field<'_>, object: Object<'_>) -> bool {
    !selector.is_empty() && matches_labels(selector, object.at("metadata.labels"))
}

/// As the API reads a selector: an empty one takes everything, and one that is not set takes nothing.
pub fn matches_labels(selector: Field<'_>, labels: Field<'_>) -> bool {
    matches_with(selector, |key| Some(labels.value.get(key)).filter(|label| !label.is_null()).map(Value::str))
}

/// The same, for labels that stand in no object.
pub fn matches_with<'l>(selector: Field<'_>, label: impl Fn(&str) -> Option<&'l str>) -> bool {
    let has = |(key, wanted): (&str, Field<'_>)| label(key) == Some(wanted.str());
    let meets = |expression: Field<'_>| {
        let label = label(expression.get("key").str());
        let is_listed = expression.get("values").items().any(|value| Some(value.str()) == label);
        match expression.get("operator").str() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => label.is_some(),
            _ => label.is_none(),
        }
    };
    !selector.value.is_null()
        && selector.entries().all(|(key, part)| match key {
            "matchLabels" => part.entries().all(has),
            "matchExpressions" => part.items().all(meets),
            _ => has((key, part)),
        })
}

/// The labels that an object must have for `selector` to take it.
pub fn required_labels<'c>(selector: Field<'c>) -> impl Iterator<Item = (&'c str, &'c str)> {
    let plain = selector.entries().filter(|(key, _)| !matches!(*key, "matchLabels" | "matchExpressions"));
    plain.chain(selector.get("matchLabels").entries()).map(|(key, value)| (key, value.str()))
}

/// As `oc` prints it. An empty selector gives an empty text.
pub fn selector_text(selector: Field<'_>) -> String {
    let equal = required_labels(selector).map(|(key, value)| (key, format!("{key}={value}")));
    let others = selector.get("matchExpressions").items().map(|term| {
        let (key, values) =
            (term.get("key").str(), term.get("values").items().map(Field::str).sorted().join(","));
        let text = match term.get("operator").str() {
            "Exists" => key.to_owned(),
            "DoesNotExist" => format!("!{key}"),
            operator => format!("{key} {} ({values})", operator.to_lowercase()),
        };
        (key, text)
    });
    equal.chain(others).sorted_by_key(|(key, _)| *key).map(|(_, text)| text).join(",")
}

impl Object<'_> {
    /// Whether this PDB covers `pod`. In policy/v1 an empty selector takes every pod of the namespace.
    pub fn protects(self, pod: Object<'_>) -> bool {
        let selector = self.at("spec.selector");
        let takes_all = !selector.value.is_null()
            && selector.entries().all(|(_, part)| part.is_empty())
            && !self.at("apiVersion").str().ends_with("beta1");
        self.namespace() == pod.namespace() && (takes_all || selects(selector, pod))
    }
}

/// A selector as `kubectl -l` takes it: `a=b,c!=d,e in (f,g),!h`.
pub struct Selector(Vec<Requirement>);

struct Requirement {
    key: String,
    /// `None` asks only whether the label exists.
    values: Option<Vec<String>>,
    is_negated: bool,
}

impl Selector {
    pub fn parse(text: &str) -> Result<Selector, String> {
        let form = lazy_regex::regex!(
            r"^\s*(!)?\s*([\w./-]+)\s*(?:(!=|==?)\s*([\w.-]*)|\s(in|notin)\s*\(([^)]*)\))?\s*(?:,|$)"
        );
        let (mut rest, mut requirements) = (text.trim(), Vec::new());
        while !rest.is_empty() {
            let found = form.captures(rest).ok_or_else(|| {
                format!("\"{rest}\" is not a label selector, such as app=web,tier in (a,b)")
            })?;
            let values = found
                .get(4)
                .or(found.get(6))
                .map(|values| values.as_str().split(',').map(|value| value.trim().to_owned()).collect());
            let is_negated = [1, 3, 5]
                .iter()
                .filter_map(|&group| found.get(group))
                .any(|sign| matches!(sign.as_str(), "!" | "!=" | "notin"));
            requirements.push(Requirement { key: found[2].to_owned(), values, is_negated });
            rest = &rest[found[0].len()..];
        }
        Ok(Selector(requirements))
    }

    /// As a label selector of the API.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        let mut selector = json!({"matchLabels": {}});
        let mut expressions = Vec::new();
        for Requirement { key, values, is_negated } in &self.0 {
            let operator = match (values.as_deref(), is_negated) {
                (Some([only]), false) => {
                    selector["matchLabels"][key] = json!(only);
                    continue;
                }
                (Some(_), false) => "In",
                (Some(_), true) => "NotIn",
                (None, false) => "Exists",
                (None, true) => "DoesNotExist",
            };
            expressions.push(json!({"key": key, "operator": operator, "values": values}));
        }
        if !expressions.is_empty() {
            selector["matchExpressions"] = json!(expressions);
        }
        selector
    }

    /// An empty one matches everything.
    pub fn matches(&self, object: Object<'_>) -> bool {
        self.0.iter().all(|Requirement { key, values, is_negated }| {
            let label = object.label(key).value;
            (!label.is_null() && values.as_ref().is_none_or(|values| values.contains(&label.to_string())))
                != *is_negated
        })
    }
}
