//! Structure that hides inside strings: YAML, JSON, Ignition files and certificates.

use mustsee_cluster::syntax::{Keep, Syntax};
use mustsee_cluster::{Kind, Value, decode, kinds};

const PEM_START: &str = "-----BEGIN CERTIFICATE-----";
/// `PEM_START`, as base64.
const ENCODED_PEM_START: &str = "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t";

/// What `text` encodes, if it is more than text.
pub(crate) fn decode(text: &str) -> Option<Value> {
    let start = text.trim_start();
    if start.starts_with("data:")
        && let Some(file) = decode::data_url(start)
    {
        return Some(Value::Text(file.into()));
    }
    if start.starts_with(ENCODED_PEM_START) {
        return certificates(&decode::base64_text(start)?);
    }
    if start.starts_with(PEM_START) || (start.starts_with('#') && start.contains(PEM_START)) {
        return certificates(start);
    }
    let syntax = match start.chars().next()? {
        '{' | '[' => Syntax::Json,
        _ if start.trim_end().contains('\n') && start.contains(':') => Syntax::Yaml,
        _ => return None,
    };
    syntax.parse(text, Keep::Whole).ok().filter(|value| matches!(value, Value::Map(_) | Value::List(_)))
}

/// A value for people: a file's text instead of its URL.
pub(crate) fn readable(value: &Value) -> String {
    let file = decode::data_url(value.str()).or_else(|| decode::data_url(value.at("contents.source").str()));
    file.unwrap_or_else(|| value.to_string())
}

/// A gather replaces Secret values by their lengths, so equal values prove nothing; where it did not,
/// they are not for showing. Only the keys, and certificates, are compared.
pub(crate) fn reduce_secret(kind: Kind<'_>, object: &mut Value) {
    let Value::Map(fields) = object else { return };
    for (_, data) in
        fields.iter_mut().filter(|(key, _)| kind == kinds::SECRET && (key == "data" || key == "stringData"))
    {
        let Value::Map(entries) = data else { continue };
        for (_, value) in entries
            .iter_mut()
            .filter(|(_, value)| !value.str().starts_with(ENCODED_PEM_START) || holds_key(value))
        {
            *value = Value::Text("(not compared)".into());
        }
    }
}

fn holds_key(encoded: &Value) -> bool {
    decode::base64_text(encoded.str()).is_none_or(|pem| pem.contains("PRIVATE KEY"))
}

fn certificates(pem: &str) -> Option<Value> {
    let described = decode::certificates(pem).into_iter().map(|certificate| {
        let fields = [
            ("subject", certificate.subject),
            ("issuer", certificate.issuer),
            ("validFrom", certificate.not_before.to_string()),
            ("validUntil", certificate.not_after.to_string()),
        ];
        Value::Map(fields.map(|(key, text)| (key.into(), Value::Text(text.into()))).into())
    });
    Some(Value::List(described.collect())).filter(|list| !list.is_empty())
}
