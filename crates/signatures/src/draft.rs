//! Drafts a signature from a log line, for a person to finish.

use std::collections::HashSet;

use itertools::Itertools;
use mustsee_base::shorten;
use mustsee_cluster::log::is_variable;

/// An error's reason stands at its end.
const KEPT_WORDS: usize = 14;
const WORD_CHARACTERS: usize = 40;

/// A signature file whose one pattern matches `message`, and those that differ only in names and numbers.
/// All of its text comes from `redacted`, in which a replaced word stands for any.
pub fn draft(message: &str, redacted: &str) -> String {
    let original: HashSet<&str> = message.split_whitespace().collect();
    let words = redacted.split_whitespace().collect_vec();
    let words = &words[words.len().saturating_sub(KEPT_WORDS)..];
    let is_fixed =
        |word: &&str| original.contains(word) && !is_variable(word) && word.len() <= WORD_CHARACTERS;
    let pattern = words.iter().map(|word| if is_fixed(word) { regex::escape(word) } else { r"\S+".into() });
    let pattern = pattern.skip_while(|part| part == r"\S+").join(r"\s+");
    let fixed = words.iter().copied().filter(is_fixed);
    let id = fixed
        .clone()
        .filter(|word| word.chars().all(|letter| letter.is_ascii_alphabetic()))
        .take(4)
        .join("-");
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let fields = [
        ("pattern", format!("'{}'", pattern.replace('\'', "''"))),
        ("title", quoted(&shorten(&fixed.clone().join(" "), 70))),
        ("meaning", quoted("Say what it means.")),
        ("remedy", quoted("Say what to do.")),
        ("sample", quoted(&words.join(" "))),
    ];
    let fields = fields.iter().map(|(key, value)| format!("    {key}: {value}\n")).join("");
    format!(
        "version: 1\nsignatures:\n  - id: {}\n{fields}",
        format!("own-{id}").trim_end_matches('-').to_lowercase()
    )
}
