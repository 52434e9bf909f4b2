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
