//! Lines of container logs, with the time that the kubelet put before each.

use mustsee_api::{Source, Time};
use mustsee_bundle::{Line, Member};

use crate::object::excerpt;

#[derive(Clone)]
pub struct LogLine<'c> {
    pub member: &'c Member,
    pub line: Line<'c>,
}

impl LogLine<'_> {
    pub fn time(&self) -> Option<Time> {
        Time::parse(self.line.text.split(' ').next()?)
    }

    /// The time in klog's header, for logs without the kubelet's. It has no year, so it takes the latest
    /// that does not put it after the capture.
    pub fn klog_time(&self, captured_at: Time) -> Option<Time> {
        let (body, year) = (self.body(), captured_at.format("%Y").parse::<i32>().ok()?);
        let in_year = |year: i32| {
            Time::parse(&format!("{year}-{}-{}T{}Z", body.get(1..3)?, body.get(3..5)?, body.get(6..21)?))
        };
        in_year(year)
            .filter(|&at| at <= captured_at + mustsee_api::Span::days(1))
            .or_else(|| in_year(year - 1))
    }

    /// What the program wrote: without the time, and without the stream marks of a rotated log.
    pub fn body(&self) -> &str {
        let text = &*self.line.text;
        let is_time =
            |word: &str| word.len() >= 20 && word.as_bytes()[10] == b'T' && word.as_bytes()[4] == b'-';
        let rest = text.split_once(' ').filter(|(first, _)| is_time(first)).map_or(text, |(_, rest)| rest);
        ["stdout F ", "stderr F ", "stdout P ", "stderr P "]
            .iter()
            .find_map(|mark| rest.strip_prefix(mark))
            .unwrap_or(rest)
    }

    /// The body without klog's header.
    pub fn message(&self) -> &str {
        let body = self.body();
        let is_klog = body.starts_with(['I', 'W', 'E', 'F'])
            && body.as_bytes().get(1..5).is_some_and(|date| date.iter().all(u8::is_ascii_digit));
        body.split_once("] ").filter(|_| is_klog).map_or(body, |(_, message)| message)
    }

    /// The part of the line around `words`.
    pub fn cite(&self, words: &str) -> Source {
        let text = excerpt(&self.line.text, self.line.text.find(words).unwrap_or(0));
        Source { path: self.member.path.clone(), line: Some(self.line.number), text: Some(text) }
    }
}
