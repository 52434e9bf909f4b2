//! A text that a failing object shows, wherever it stands: a field, an event or a log line.

use mustsee_api::Source;
use mustsee_cluster::kube::{Condition, Event};
use mustsee_cluster::{Field, LogLine};

#[derive(Clone)]
pub(crate) enum Clue<'c> {
    Field(Field<'c>),
    Condition(Condition<'c>),
    Event(Event<'c>),
    Log(LogLine<'c>),
}

impl Clue<'_> {
    pub fn text(&self) -> &str {
        match self {
            Clue::Field(field) => field.str(),
            Clue::Condition(condition) if condition.message().is_empty() => condition.reason(),
            Clue::Condition(condition) => condition.message(),
            Clue::Event(event) => event.message(),
            Clue::Log(line) => line.message(),
        }
    }

    pub fn cite(&self) -> Source {
        self.cite_phrase(self.text().split_whitespace().next().unwrap_or_default())
    }

    /// YAML wraps at any space, so the line is found by the phrase's longest word.
    pub fn cite_phrase(&self, phrase: &str) -> Source {
        let word =
            phrase.split([' ', '\n', '"', '\'', '\\']).max_by_key(|word| word.len()).unwrap_or_default();
        match self {
            Clue::Field(field) => field.cite_words(word),
            Clue::Condition(condition) => condition.cite_words(word),
            Clue::Event(event) => event.cite_words(word),
            Clue::Log(line) => line.cite(word),
        }
    }
}
