//! One line of a log, with its place in the input.

use lazy_regex::regex;
use mustsee_base::{Health, Source, Span, Time};
use mustsee_bundle::{Line, LineRun, Member};

use super::header::Header;
use super::record::{Level, READ_BYTES, Record, find_trouble};
use crate::excerpt::excerpt;

#[derive(Clone)]
pub struct LogLine<'c> {
    pub member: &'c Member,
    pub line: Line<'c>,
}

impl<'c> LogLine<'c> {
    /// The errors in a run of lines, each with its record.
    pub fn errors_in(member: &'c Member, run: LineRun<'c>) -> impl Iterator<Item = (LogLine<'c>, Record)> {
        let lines = run.lines_where(find_trouble).map(move |line| LogLine { member, line });
        lines.map(|line| (line.record(), line)).filter(|(record, _)| record.is_error()).map(|(a, b)| (b, a))
    }

    pub fn record(&self) -> Record {
        Record::of(&self.line.text)
    }

    /// The time that the kubelet put before it.
    pub fn time(&self) -> Option<Time> {
        Time::parse(self.line.text.split(' ').next()?)
    }

    /// What the program wrote: without the time, and without the stream marks of a rotated log.
    pub fn body(&self) -> &str {
        Header::of_container(&self.line.text).body
    }

    /// The body without klog's header.
    pub fn message(&self) -> &str {
        let body = self.body();
        let is_klog = body.starts_with(['I', 'W', 'E', 'F'])
            && body.as_bytes().get(1..5).is_some_and(|date| date.iter().all(u8::is_ascii_digit));
        body.split_once("] ").filter(|_| is_klog).map_or(body, |(_, message)| message)
    }

    /// The line's time, from the kubelet, the journal or the program itself.
    pub fn any_time(&self, captured_at: Time) -> Option<Time> {
        time_in(&self.line.text, captured_at)
    }

    /// Its record's level, as the viewer colours it.
    pub fn health(&self) -> Health {
        let bytes = self.line.text.as_bytes();
        match find_trouble(&bytes[..bytes.len().min(READ_BYTES)]).map(|_| self.record().level) {
            Some(Level::Error | Level::Fatal) => Health::Bad,
            Some(Level::Warning) => Health::Warning,
            _ => Health::Neutral,
        }
    }

    /// The part of the line around `words`.
    pub fn cite(&self, words: &str) -> Source {
        let text = excerpt(&self.line.text, self.line.text.find(words).unwrap_or(0));
        Source { path: self.member.path.clone(), line: Some(self.line.number), text: Some(text) }
    }
}

pub(super) fn time_in(line: &str, captured_at: Time) -> Option<Time> {
    let line = line.trim_start();
    let klog = || in_latest_year("%m%d %H:%M:%S%.f", line.get(1..)?.splitn(3, ' '), 2, captured_at);
    let journal = || in_latest_year("%b %d %H:%M:%S%.f", line.split_ascii_whitespace(), 3, captured_at);
    let spaced = || {
        let time = regex!(r"^\[?[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T ][0-9:]{8}").find(line)?.as_str();
        Time::parse_loosely(&time.trim_start_matches('[').replace('/', "-"))
    };
    let field = || {
        let key =
            regex!(r#"(?:"(?:ts|time|timestamp|requestReceivedTimestamp)":|(?:^| )time=)""#).find(line)?;
        Time::parse(line[key.end()..].split('"').next()?)
    };
    match line.as_bytes() {
        [b'0'..=b'9' | b'[', ..] => Time::parse(line.split([' ', '\t']).next()?).or_else(spaced),
        [b'I' | b'W' | b'E' | b'F', b'0' | b'1', ..] => klog(),
        [_, _, _, b' ', ..] => journal(),
        _ => None,
    }
    .or_else(field)
}

/// A date without a year takes the latest one that does not put it after the capture.
fn in_latest_year<'w>(
    pattern: &str,
    words: impl Iterator<Item = &'w str>,
    count: usize,
    captured_at: Time,
) -> Option<Time> {
    let date = words.take(count).collect::<Vec<_>>().join(" ");
    let year = captured_at.format("%Y").parse::<i32>().ok()?;
    let in_year = |year: i32| Time::parse_as(&format!("%Y {pattern}"), &format!("{year} {date}"));
    in_year(year).filter(|&at| at <= captured_at + Span::days(1)).or_else(|| in_year(year - 1))
}
