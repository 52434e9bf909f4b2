//! The message in a structured line, and what stays the same between its occurrences.

use std::borrow::Cow;

use itertools::Itertools;
use lazy_regex::regex;

/// A template keeps this much of a long message's start, which says what was tried, and of its end, which says why it failed.
const TEMPLATE_BYTES: usize = 240;

/// Without the backslashes that each layer of quoting adds.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let replace = |found: &regex::Captures<'_>| match &found[1] {
        "n" | "r" | "t" => " ",
        "u003e" => ">",
        "u003c" => "<",
        "u0026" => "&",
        _ => "\"",
    };
    regex!(r#"\\+("|[nrt]|u003[ce]|u0026)"#).replace_all(text, replace)
}

/// The message with `*` for every word that holds a digit or a generated suffix.
pub fn template(message: &str) -> String {
    let words = |text: &str| {
        text.split_whitespace().map(|word| if is_variable(word) { "*" } else { word }).dedup().join(" ")
    };
    if message.len() <= 2 * TEMPLATE_BYTES {
        return words(message);
    }
    // Cut between words, so that a number of another length does not make another template.
    let whole = words(message);
    match whole.len().checked_sub(TEMPLATE_BYTES).filter(|tail| *tail > TEMPLATE_BYTES) {
        Some(tail) => format!(
            "{} … {}",
            &whole[..whole.floor_char_boundary(TEMPLATE_BYTES)],
            &whole[whole.floor_char_boundary(tail)..]
        ),
        None => whole,
    }
}

/// Whether a word differs from one occurrence of a message to the next: it has a digit or a generated suffix.
pub fn is_variable(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
        || (word.contains('-') && regex!(r"(?-u)-[bcdfghjklmnpqrstvwxz]{5}\b").is_match(word))
}

/// The level and the message of a JSON log line, or of an Ansible task's result.
pub(super) fn json_line(line: &str) -> Option<(String, String)> {
    let fields: serde_json::Map<String, serde_json::Value> =
        serde_json::Deserializer::from_str(line).into_iter().next()?.ok()?;
    let first = |keys: &[&str]| {
        keys.iter().find_map(|key| fields.get(*key)?.as_str().filter(|text| !text.is_empty()))
    };
    let parts: Vec<&str> =
        [first(&["msg", "message"]), first(&["error", "err", "stderr"])].into_iter().flatten().collect();
    (!parts.is_empty())
        .then(|| (first(&["level", "severity"]).unwrap_or_default().to_owned(), parts.join(": ")))
}

/// `"Sync failed" err="why" pod="a/b"` or `msg="Sync failed" error="why"` as `Sync failed: why`.
pub(super) fn structured(text: &str) -> Cow<'_, str> {
    let quoted = |key: &regex::Regex| Some(until_quote(&text[key.find(text)?.end()..]));
    let bare = || Some(&text[regex!("(?:^| )msg=").find(text)?.end()..]);
    let message = quoted(regex!(r#"^"|(?:^| )msg=""#)).or_else(bare);
    match (message, quoted(regex!(r#"(?:^| )(?:err|error)=""#))) {
        (Some("Unhandled Error"), Some(error)) => error.into(),
        (Some(message), Some(error)) if !message.contains(error) => format!("{message}: {error}").into(),
        // klog's other pairs often hold the substance.
        (Some(message), _) if !text.starts_with('"') => message.into(),
        _ => text.into(),
    }
}

fn until_quote(text: &str) -> &str {
    regex!(r#"^(?:[^"\\]|\\.)*"#).find(text).map_or(text, |found| found.as_str())
}

/// A message with each JSON object in it replaced by what that says, since a server's reply is often quoted whole.
pub fn without_json(message: &str) -> Cow<'_, str> {
    let Some(start) = regex!(r#"\{ *"[^"]+" *:"#).find(message).map(|found| found.start()) else {
        return message.into();
    };
    // The reply may be cut short, or have lost its escapes, so its fields are found and not parsed.
    let field = regex!(
        r#"(?i-u:"(?:message|msg|error(?:_?(?:description|message))?|reason|details?|description|stderr)") *: *"(.*?)(?:" *[,}\]]|$)"#
    );
    let end = message.rfind('}').filter(|end| *end > start).map_or(message.len(), |end| end + 1);
    let said = field.captures_iter(&message[start..end]).map(|found| found.extract::<1>().1[0].trim());
    let parts = [message[..start].trim_end_matches([' ', ':', '=', '[', '\'', '"', '(', ','])]
        .into_iter()
        .chain(said.filter(|text| !text.starts_with('{')))
        .chain([message[end..].trim_start_matches([' ', ':', ']', '\'', '"', ')', ',', '.'])]);
    let plain = parts.filter(|part| !part.is_empty()).unique().join(": ");
    if plain.is_empty() { "an error in JSON, with no message".into() } else { plain.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_keeps_the_reason_at_the_end_of_a_long_message() {
        let ending = |reason| template(&format!("{}{reason}", "while syncing item 7: ".repeat(40)));
        assert_ne!(ending("denied"), ending("timed out"));
        assert_eq!(template("pod web-x7k2m waited 3s"), template("pod web-bcdfg waited 14s"));
    }

    #[test]
    fn a_quoted_reply_gives_its_message() {
        let reply =
            r#"create disk: status 409: {"error": {"code": 409, "message": "the name is taken"}}, giving up"#;
        assert_eq!(without_json(reply), "create disk: status 409: the name is taken: giving up");
        assert_eq!(without_json(r#"sync: {"kind":"Status","message":"it is gon"#), "sync: it is gon");
        assert_eq!(without_json("taint {a: b} is not tolerated"), "taint {a: b} is not tolerated");
    }
}
