//! The slow operations that etcd logs. Its log is JSON from 3.4 on, and plain text before.

use lazy_regex::regex;
use mustsee_base::{Span, Time};
use mustsee_bundle::Member;

use crate::cluster::Cluster;
use crate::log::LogLine;

/// How many lines before the end of a log the search for a moment starts.
const FIRST_STEP_LINES: u64 = 4000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    DiskSync,
    Request,
}

#[derive(Clone, Copy)]
pub struct SlowOperation {
    pub operation: Operation,
    pub took: Option<Span>,
    /// The words that say so, to cite the line by.
    pub words: &'static str,
}

const WORDS: [(&str, Operation); 3] = [
    ("slow fdatasync", Operation::DiskSync),
    ("sync duration of", Operation::DiskSync),
    ("took too long", Operation::Request),
];

impl SlowOperation {
    pub fn of(line: &str) -> Option<SlowOperation> {
        let (words, operation) = WORDS.into_iter().find(|(words, _)| line.contains(words))?;
        let took = regex!(r#"(?:"took":"|took too long \(|sync duration of )([0-9.hms]+)"#).captures(line);
        Some(SlowOperation { operation, took: took.and_then(|took| Span::parse(&took[1])), words })
    }
}

impl Cluster {
    /// Hands over each slow operation of one kind in an etcd log; with `since`, only those from then on.
    pub fn each_slow_in_etcd<'c>(
        &'c self,
        log: &'c Member,
        (operation, since): (Operation, Option<Time>),
        mut visit: impl FnMut(LogLine<'c>),
    ) {
        let mut text = self.bundle().text(log);
        if let Some(since) = since {
            let count = text.line_count();
            let steps = std::iter::successors(Some(FIRST_STEP_LINES), |step| step.checked_mul(2));
            let mut starts = steps.map_while(|step| count.checked_sub(step));
            let is_earlier =
                |line| LogLine { member: log, line }.any_time(self.now()).is_some_and(|at| at < since);
            let start = starts.find(|&start| text.lines(start, 1).pop().is_some_and(is_earlier));
            text.seek(start.unwrap_or(1));
        }
        let words = WORDS.iter().filter(|(_, own)| *own == operation).map(|(words, _)| *words);
        let finder = aho_corasick::AhoCorasick::new(words).expect("three short phrases make an automaton");
        while let Some(run) = text.next_run() {
            run.lines_where(|rest| finder.find(rest).map(|found| found.start()))
                .map(|line| LogLine { member: log, line: line.into_owned() })
                .filter(|line| since.is_none() || line.any_time(self.now()) >= since)
                .for_each(&mut visit);
        }
    }
}
