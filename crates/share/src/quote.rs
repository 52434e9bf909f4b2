//! A cited line, redacted.

use mustsee_api::{Source, tree_start};
use mustsee_cluster::{Cluster, LogLine};
use mustsee_redact::Redactor;

use crate::snapshot::Quote;

const QUOTE_CHARACTERS: usize = 900;

pub fn quote(redactor: &Redactor, cluster: &Cluster, source: &Source) -> Quote {
    // The folders above the tree may be named after a private registry or a customer.
    let below_root = source.path.strip_prefix(cluster.root()).or_else(|| source.path.rsplit('/').next());
    let path = tree_start(&source.path).map(|start| &source.path[start..]).or(below_root).unwrap_or_default();
    let line = cited_line(cluster, source);
    let written =
        line.as_ref().filter(|_| path.contains(".log")).and_then(|line| line.any_time(cluster.now()));
    let whole = line.as_ref().map_or("", |line| &line.line.text);
    Quote {
        place: redactor.clean(&Source { path: path.to_owned(), line: source.line, text: None }.to_string()),
        text: source
            .text
            .as_ref()
            .map(|text| redactor.clean(&in_whole_words(text, whole)).with_both_ends(QUOTE_CHARACTERS)),
        at: cluster.capture().map(|capture| written.unwrap_or(capture.at).whole_seconds()),
        is_dated: written.is_some(),
    }
}

fn cited_line<'c>(cluster: &'c Cluster, source: &Source) -> Option<LogLine<'c>> {
    let member = cluster.bundle().find(&source.path)?;
    Some(LogLine { member, line: cluster.bundle().text(member).lines(source.line?, 1).pop()? })
}

/// Drops the words that were cut in quoting `line`: half a name would not be known, and so not masked.
pub(crate) fn in_whole_words(quote: &str, line: &str) -> String {
    let Some((before, after)) = line.split_once(quote) else { return quote.to_owned() };
    let is_in_word = |letter: char| letter.is_alphanumeric() || ".-_@".contains(letter);
    let quote = if before.ends_with(is_in_word) { quote.trim_start_matches(is_in_word) } else { quote };
    let quote = if after.starts_with(is_in_word) { quote.trim_end_matches(is_in_word) } else { quote };
    let [start, end] =
        [before, after].map(|rest| if rest.trim_matches([' ', '-']).is_empty() { "" } else { "…" });
    format!("{start}{quote}{end}")
}

#[cfg(test)]
mod tests {
    use super::in_whole_words;

    #[test]
    fn a_quote_holds_no_half_of_a_name() {
        assert_eq!(in_whole_words("me.com is 10.0", "db.acme.com is 10.0.0.1"), "… is …");
        assert_eq!(in_whole_words("a: b", "  - a: b"), "a: b");
    }
}
