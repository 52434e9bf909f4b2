//! Which lines of a log to show. A line passes by its text in the file or as the viewer shows it.

use mustsee_api::LineFilter;
use mustsee_cluster::LogLine;
use regex::bytes::{Regex, RegexBuilder};

use super::readable;

pub(super) struct LineMatcher {
    include: Regex,
    exclude: Option<Regex>,
    /// A line whose own text lacks the pattern cannot pass, so runs can be searched whole.
    is_literal: bool,
}

impl LineMatcher {
    pub fn new(filter: &LineFilter) -> Result<LineMatcher, String> {
        let build = |text: &str| {
            let source = if filter.is_regex { text.to_owned() } else { regex::escape(text) };
            RegexBuilder::new(&source)
                .case_insensitive(true)
                .build()
                .map_err(|error| format!("That filter cannot be used: {error}"))
        };
        Ok(LineMatcher {
            include: build(&filter.include)?,
            exclude: (!filter.exclude.is_empty()).then(|| build(&filter.exclude)).transpose()?,
            is_literal: !filter.is_regex
                && !filter.include.contains(['=', '"'])
                && !filter.include.contains("  "),
        })
    }

    /// The offset of a byte in the first line of `run` that may pass.
    pub fn candidate(&self, run: &[u8]) -> Option<usize> {
        if self.is_literal { self.include.find(run).map(|found| found.start()) } else { Some(0) }
    }

    pub fn passes(&self, line: &LogLine<'_>) -> bool {
        let holds = |pattern: &Regex| {
            pattern.is_match(line.line.text.as_bytes())
                || readable::json_line(line).is_some_and(|shown| pattern.is_match(shown.as_bytes()))
        };
        holds(&self.include) && !self.exclude.as_ref().is_some_and(holds)
    }
}
