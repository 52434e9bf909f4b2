//! Small helpers for wording findings.

use itertools::Itertools;
use mustsee_api::shorten;
use mustsee_cluster::pattern;

/// `a, b, c and 47 more`.
pub(crate) fn some_of<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    const NAMED: usize = 3;
    match &names.into_iter().unique().collect_vec()[..] {
        [] => String::new(),
        [only] => (*only).to_owned(),
        names if names.len() > NAMED + 1 => {
            format!("{} and {} more", names[..NAMED].join(", "), names.len() - NAMED)
        }
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// One line of at most a few hundred characters.
pub(crate) fn brief(message: &str) -> String {
    shorten(&message.split_whitespace().join(" ").replace('`', "'"), 260)
}

/// Go wraps an error by putting context before it, so the end of a message says what really failed.
pub(crate) fn innermost(message: &str) -> String {
    const ENOUGH: usize = 60;
    let line = message.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let quoted = pattern!(r#"(?:"(?:error|err|msg)":|\b(?:error|err|msg)=)"((?:[^"\\]|\\.)+)""#)
        .captures_iter(line)
        .last();
    let line = quoted.as_ref().map_or(line, |quoted| &quoted[1]).replace("\\\"", "\"").replace("\\n", " ");
    let mut starts = line.rmatch_indices(": ").map(|(at, _)| at + 2);
    let start = starts.find(|&start| line.len() - start >= ENOUGH).unwrap_or(0);
    brief(&line[start..])
}

/// A message without the names and numbers that differ between two objects with one fault.
pub(crate) fn gist(message: &str) -> String {
    pattern!(r"(?-u)[\w.-]*\d[\w.-]*").replace_all(message, "").into_owned()
}

/// The runs of characters that can make up an object's name, or `namespace/name`.
pub(crate) fn names_in(message: &str) -> impl Iterator<Item = &str> {
    let is_foreign = |character: char| !character.is_ascii_alphanumeric() && !"-./".contains(character);
    let words =
        message.split(is_foreign).map(|word| word.trim_matches(['.', '/'])).filter(|word| word.len() > 2);
    words.flat_map(|word| [word].into_iter().chain(word.split('/').filter(move |part| *part != word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_innermost_error_keeps_enough_context() {
        let wrapped = r#"time="x" level=fatal msg="sync failed: apply failed: open \"/etc/widget/a-rather-long-configuration.yaml\": permission denied""#;
        assert_eq!(
            innermost(wrapped),
            r#"open "/etc/widget/a-rather-long-configuration.yaml": permission denied"#
        );
    }
}
