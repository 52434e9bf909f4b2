//! Tells source code and documents, which quote errors and report none, from a machine's output.

use std::borrow::Cow;

use lazy_regex::regex;

use super::command::Hint;
use crate::log::{Record, Words, has_own_header};

/// The start of a text shows what it is.
const JUDGED_LINES: usize = 2000;

/// What the text is, if it is no cluster data. `lines` are its lines without their wrappers.
pub(super) fn describe(text: &str, lines: &[Cow<'_, str>]) -> Option<&'static str> {
    let lines = || lines.iter().take(JUDGED_LINES).map(|line| &**line).filter(|line| !line.trim().is_empty());
    let code = regex!(
        r#"(?x)
        ^[\ \t]*(?:(?:package|import|from|func|def|fn|pub|use|class|const|var|let|return|export|public|private|throw|raise)\ |\#include|\#!/|//|/\*|</?[a-zA-Z!])
        |^[\ \t]*(?:[})\]]+[;,]?|fi|done|esac|else:?|try:)\ *$|^[\ \t]*[^"\ \t].*(?:[{;]|;\ (?:then|do))\ *$|^[\ \t]+(?:if|for|elif|except|with)\ .*:$|^[\ \t]*[A-Za-z_.]+\ :?=\ "#
    );
    let is_output = |line: &str| {
        let error = regex!(r"^(?:[^ \t`|#*(]+: |(?i-u:error|failed|unable|cannot|could not|traceback)\b)");
        let stamp =
            regex!(r"^[^ ]*(?: +[0-9/-]+)?[ T][0-9]{2}:[0-9]{2}:[0-9]{2}|^(?:level=|time=|\[?[A-Z]{4}|\{)");
        (has_own_header(line) && stamp.is_match(line))
            || (error.is_match(line) && Record::of(line).is_error())
    };
    let code_lines = lines().filter(|line| code.is_match(line)).count();
    if code_lines > 1
        && code_lines * 4 >= lines().count()
        && !lines().any(|line| is_output(line) && !code.is_match(line))
    {
        return Some("source code");
    }
    // A bug report has headings too, and between them a machine's output.
    let is_heading = |line: &str| regex!("^#{1,4} [A-Z0-9a-z]").is_match(line) && Hint::of(line).is_none();
    let is_report = || {
        lines()
            .any(|line| is_output(line.trim_start()) && (has_own_header(line) || Words::Cluster.are_in(text)))
    };
    // A root prompt looks like a heading, but has no blank line below it.
    let has_titles = text
        .lines()
        .take(JUDGED_LINES)
        .zip(text.lines().skip(1))
        .any(|(line, next)| is_heading(line) && next.trim().is_empty());
    (has_titles && !is_report() && !has_quoted_error(text)).then_some("a document")
}

/// Whether a fenced block of a text about a cluster holds an error, in any form.
fn has_quoted_error(text: &str) -> bool {
    let mut fenced = text.split("```").skip(1).step_by(2).flat_map(str::lines);
    Words::Cluster.are_in(text) && fenced.any(|line| Record::of(line).is_error())
}
