//! Structure that hides inside strings: YAML, JSON, Ignition files and certificates.

use lazy_regex::regex;
use mustsee_cluster::syntax::{Keep, Syntax};
use mustsee_cluster::{Kind, Value, decode, kinds};

const PEM_START: &str = "-----BEGIN CERTIFICATE-----";
/// `PEM_START`, as base64.
const ENCODED_PEM_START: &str = "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encoding {
    DataUrl,
    Certificates,
    Json,
    Yaml,
}

/// What `text` encodes, if it is more than text.
pub(crate) fn decode(text: &str) -> Option<(Encoding, Value)> {
    let start = text.trim_start();
    if start.starts_with("data:")
        && let Some(file) = decode::data_url(start)
    {
        return Some((Encoding::DataUrl, Value::Text(file.into())));
    }
    if start.starts_with(ENCODED_PEM_START) {
        return Some((Encoding::Certificates, certificates(&decode::base64_text(start)?)?));
    }
    if start.starts_with(PEM_START) || (start.starts_with('#') && start.contains(PEM_START)) {
        return Some((Encoding::Certificates, certificates(start)?));
    }
    let (encoding, syntax) = match start.chars().next()? {
        '{' | '[' => (Encoding::Json, Syntax::Json),
        _ if start.trim_end().contains('\n') && start.contains(':') => (Encoding::Yaml, Syntax::Yaml),
        _ => return None,
    };
    let value = syntax.parse(text, Keep::Whole).ok()?;
    matches!(value, Value::Map(_) | Value::List(_)).then_some((encoding, value))
}

/// A value for people: a file's text instead of its URL.
pub(crate) fn readable(value: &Value) -> String {
    let file = decode::data_url(value.str()).or_else(|| decode::data_url(value.at("contents.source").str()));
    file.unwrap_or_else(|| value.to_string())
}

/// A Secret's values are not for showing. A gather leaves their lengths, which are.
pub(crate) fn secret_stand_in(value: &Value) -> String {
    let length = decode::base64_text(value.str()).filter(|text| regex!(r"^\d+ bytes long$").is_match(text));
    format!("({})", length.as_deref().unwrap_or("not shown"))
}

pub(crate) fn hide_secret_values(kind: Kind<'_>, object: &mut Value) {
    let Value::Map(fields) = object else { return };
    for (_, data) in
        fields.iter_mut().filter(|(key, _)| kind == kinds::SECRET && (key == "data" || key == "stringData"))
    {
        let Value::Map(entries) = data else { continue };
        entries.iter_mut().for_each(|(_, value)| *value = Value::Text(secret_stand_in(value).into()));
    }
}

/// OpenShift puts the time, or a serial number, in the subject of a certificate that it issues.
pub(crate) fn without_serial(subject: &str) -> String {
    regex!(r"(@|serialNumber=)[0-9a-f-]{10,}\b").replace_all(subject, "$1<serial>").into_owned()
}

fn certificates(pem: &str) -> Option<Value> {
    let item = |fields: &[(&str, String)]| {
        Value::Map(fields.iter().map(|(key, text)| ((*key).into(), Value::Text(text.into()))).collect())
    };
    let read = decode::certificates(pem);
    let mut described: Vec<Value> = read
        .iter()
        .map(|certificate| {
            item(&[
                ("subject", certificate.subject.clone()),
                ("issuer", certificate.issuer.clone()),
                ("validFrom", certificate.not_before.to_string()),
                ("validUntil", certificate.not_after.to_string()),
            ])
        })
        .collect();
    // A block that does not parse, or stray text between blocks, can spoil a whole bundle.
    let stray = regex!(r"(?s)-----BEGIN [A-Z ]+-----.*?-----END [A-Z ]+-----|#[^\n]*").split(pem);
    if read.len() < pem.matches(PEM_START).count() || stray.into_iter().any(|text| !text.trim().is_empty()) {
        described.push(item(&[("subject", DAMAGED.to_owned())]));
    }
    (!read.is_empty()).then(|| Value::List(described.into()))
}

pub(crate) const DAMAGED: &str = "text that is no certificate";
