//! One error with all its occurrences, whether a log, an event, a condition or a field reports it.

use mustsee_base::{Source, Span, Time};

use super::line::LogLine;
use super::message::{template, unescaped};
use super::record::{Level, Writer};
use crate::kube::{Condition, Event};
use crate::object::Field;

#[derive(Clone)]
pub struct Episode<'c> {
    /// Of its latest occurrence, without headers or escapes.
    pub message: String,
    /// The name that tells it from others in the same words, such as a pod's. It may be empty.
    pub about: String,
    pub level: Level,
    pub writer: Writer,
    pub first: Option<Time>,
    pub last: Option<Time>,
    pub count: usize,
    pub state: State,
    pub origin: Origin<'c>,
}

#[derive(Clone)]
pub enum Origin<'c> {
    Field(Field<'c>),
    Condition(Condition<'c>),
    Event(Event<'c>),
    /// The first line of its first occurrence, and the lines that make up the message of its latest.
    Log {
        first: LogLine<'c>,
        lines: Vec<LogLine<'c>>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Ongoing(Persistence),
    /// Nothing shows that it went on, or that it stopped.
    Unknown,
    Ended(Ending),
}

/// What shows that an error is still true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Persistence {
    /// The status of its object, or the latest events about that, say so.
    Stated,
    /// The process died of it, or just after it.
    Died,
    /// It is repeated to the end of its log, and the program does little else. It has had no break for this long.
    Loops(Span),
    /// It is repeated to the end of its log, beside other work.
    Repeats(Span),
    /// It is the last record of its log.
    LastWords,
    /// Only other errors, or a few routine lines, follow it.
    NearEnd,
}

/// What shows that an error is over.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// The same thing, or the whole job, later succeeded.
    Succeeded(Source),
    /// Its object has been well since, or has come further.
    ObjectRecovered,
    /// Its process or machine was restarted, and ran on.
    Restarted,
    /// It came of an orderly shutdown.
    Stopped,
    /// The same command was run again, with another result.
    RanAgain,
    /// Its log, or the list of events, goes on without it; for this long, if it has times.
    LeftBehind(Option<Span>),
}

impl<'c> Episode<'c> {
    fn stated(message: &str, origin: Origin<'c>) -> Episode<'c> {
        Episode {
            message: unescaped(message).into_owned(),
            about: String::new(),
            level: Level::Error,
            writer: Writer::default(),
            first: None,
            last: None,
            count: 1,
            state: State::Ongoing(Persistence::Stated),
            origin,
        }
    }

    pub fn of_field(field: Field<'c>) -> Episode<'c> {
        Episode::stated(field.str(), Origin::Field(field))
    }

    pub fn of_condition(condition: Condition<'c>) -> Episode<'c> {
        let message = if condition.message().is_empty() { condition.reason() } else { condition.message() };
        Episode { first: condition.since(), ..Episode::stated(message, Origin::Condition(condition)) }
    }

    pub(crate) fn of_event(event: Event<'c>, state: State) -> Episode<'c> {
        Episode {
            first: event.first_seen(),
            last: event.last_seen(),
            count: event.count().unsigned_abs() as usize,
            state,
            ..Episode::stated(event.message(), Origin::Event(event))
        }
    }

    /// What stays the same between its occurrences, and between objects with the same fault.
    pub fn template(&self) -> String {
        template(&self.message)
    }

    pub fn is_ongoing(&self) -> bool {
        matches!(self.state, State::Ongoing(_))
    }

    pub fn is_repeated_to_end(&self) -> bool {
        self.state.is_repeated_to_end()
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended(_))
    }

    /// The first line of its latest occurrence, if it comes from a log.
    pub fn line(&self) -> Option<&LogLine<'c>> {
        if let Origin::Log { lines, .. } = &self.origin { lines.first() } else { None }
    }

    pub fn event(&self) -> Option<Event<'c>> {
        if let Origin::Event(event) = self.origin { Some(event) } else { None }
    }

    /// The line of its latest occurrence on which `word` stands, or else the first.
    pub fn cite_word(&self, word: &str) -> Source {
        match &self.origin {
            Origin::Field(field) => field.cite_words(word),
            Origin::Condition(condition) => condition.cite_words(word),
            Origin::Event(event) => event.cite_words(word),
            Origin::Log { first, lines } => {
                let holding = lines.iter().find(|line| line.line.text.contains(word));
                holding.or(lines.first()).unwrap_or(first).cite(word)
            }
        }
    }

    /// The same, of its first occurrence.
    pub fn cite_first(&self, word: &str) -> Source {
        match &self.origin {
            Origin::Log { first, .. } => first.cite(word),
            _ => self.cite_word(word),
        }
    }
}

impl State {
    pub(super) fn is_repeated_to_end(&self) -> bool {
        matches!(self, State::Ongoing(Persistence::Loops(_) | Persistence::Repeats(_)))
    }
}

impl Ending {
    /// To follow "It ended: ".
    pub fn describe(&self) -> String {
        match self {
            Ending::Succeeded(_) => "the same thing later succeeded".into(),
            Ending::ObjectRecovered => "its object has recovered since".into(),
            Ending::Restarted => "its process or machine was restarted, and ran on".into(),
            Ending::Stopped => "it came while its program was being shut down".into(),
            Ending::RanAgain => "the same command later gave another result".into(),
            Ending::LeftBehind(Some(span)) => format!("it was not repeated in the {span} that followed"),
            Ending::LeftBehind(None) => "the log goes on well past it".into(),
        }
    }
}
