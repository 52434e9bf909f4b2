//! Small helpers for wording findings.

use mustsee_cluster::log::{Words, without_json};
pub(crate) use mustsee_cluster::wording::{brief, some_of};

/// A message without the closing words that say nothing, which Go's callers add after the real error.
pub(crate) fn without_empty_ending(message: &str) -> &str {
    let rest = &message[..Words::EmptyEnding.first_in(message).unwrap_or(message.len())];
    // A closing quote or bracket that belongs to the reason stays.
    let is_open = |open: char, close: char| match open == close {
        true => rest.matches(open).count() % 2 == 1,
        false => rest
            .rsplit(": ")
            .next()
            .is_some_and(|last| last.matches(open).count() > last.matches(close).count()),
    };
    let closes = |close: char| message[rest.len()..].starts_with(close);
    match () {
        _ if rest.len() < 20 => message,
        _ if (closes('"') && is_open('"', '"')) || (closes(']') && is_open('[', ']')) => {
            &message[..=rest.len()]
        }
        _ => rest,
    }
}

/// The part of a message that gives the reason. Go wraps an error by putting context before it, so that is
/// its end, unless the words of a known error stand earlier.
pub(crate) fn reason_in(message: &str, known: Option<&str>) -> String {
    const ENOUGH: usize = 60;
    let lines = || message.lines().filter(|line| !line.trim().is_empty());
    let holding_known = known.and_then(|known| lines().find(|line| line.contains(known)));
    let line = holding_known.or_else(|| lines().find(|line| Words::Reason.are_in(line))).or(lines().next());
    let line = without_json(line.unwrap_or_default().trim());
    let line = without_empty_ending(&line);
    let last_reason = || Words::Reason.last_in(line);
    let needed = known.and_then(|known| line.find(known)).or_else(last_reason).unwrap_or(line.len());
    let mut starts = line.rmatch_indices(": ").map(|(at, _)| at + 2);
    let reason = &line[starts.find(|&start| start <= needed && line.len() - start >= ENOUGH).unwrap_or(0)..];
    // The quote that closes may have opened in the part that was left out.
    brief(reason.strip_suffix('"').filter(|rest| rest.matches('"').count() % 2 == 0).unwrap_or(reason))
}

pub(crate) fn innermost(message: &str) -> String {
    reason_in(message, None)
}

/// The runs of characters that can make up an object's name, or `namespace/name`.
pub(crate) fn names_in(message: &str) -> impl Iterator<Item = &str> {
    let is_foreign = |character: char| !character.is_ascii_alphanumeric() && !"-./".contains(character);
    let words =
        message.split(is_foreign).map(|word| word.trim_matches(['.', '/'])).filter(|word| word.len() > 1);
    words.flat_map(|word| [word].into_iter().chain(word.split('/').filter(move |part| *part != word)))
}

/// With a full stop, whatever the quoted text ended in.
pub(crate) fn sentence(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{}.", text.trim_end_matches(['.', ' '])) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reason_keeps_enough_context_and_drops_empty_endings() {
        let reason = r#"open "/etc/widget/a-rather-long-configuration.yaml": permission denied"#;
        assert_eq!(
            innermost(&format!("sync failed: apply failed: {reason}: exit status 1, retrying")),
            reason
        );
        assert_eq!(innermost(&format!("FooDegraded: 2 pods wait\nBarDegraded: {reason}")), reason);
    }

    #[test]
    fn a_long_message_keeps_its_end() {
        assert!(brief(&format!("{} the real reason", "context: ".repeat(99))).ends_with("the real reason"));
    }
}
