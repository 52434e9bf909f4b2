//! The word lists of `vocabulary.yaml`. Each is compiled when it is first used.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;
use regex::bytes::{Regex, RegexBuilder};
use strum::{EnumCount, EnumIter, IntoStaticStr};

use crate::syntax::{Keep, Syntax};
use crate::value::Value;

#[derive(Clone, Copy, Debug, EnumCount, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Words {
    Failure,
    NoFailure,
    Reason,
    Client,
    Relayed,
    Outcome,
    EmptyEnding,
    Death,
    Stop,
    Success,
    Completion,
    Prose,
    Cluster,
}

static LISTS: LazyLock<Value> = LazyLock::new(|| parse(include_str!("vocabulary.yaml")));

pub(super) fn parse(file: &str) -> Value {
    Syntax::Yaml.parse(file, Keep::Whole).expect("a test reads this file")
}

/// Patterns match bytes, since word boundaries are many times slower on Unicode.
pub(super) fn compile(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).unicode(false).case_insensitive(true).build().expect("a test compiles it")
}

impl Words {
    pub fn are_in(self, text: &str) -> bool {
        self.regex().is_match(text.as_bytes())
    }

    /// Where the first of them starts.
    pub fn first_in(self, text: &str) -> Option<usize> {
        self.regex().find(text.as_bytes()).map(|found| text.floor_char_boundary(found.start()))
    }

    /// Where the last of them starts.
    pub fn last_in(self, text: &str) -> Option<usize> {
        self.regex().find_iter(text.as_bytes()).last().map(|found| text.floor_char_boundary(found.start()))
    }

    pub(super) fn removed_from(self, text: &str) -> Cow<'_, str> {
        match self.regex().replace_all(text.as_bytes(), b" ") {
            Cow::Borrowed(_) => text.into(),
            Cow::Owned(rest) => String::from_utf8_lossy(&rest).into_owned().into(),
        }
    }

    pub(super) fn pattern(self) -> String {
        self.list("patterns").map(|pattern| format!("(?:{pattern})")).join("|")
    }

    fn regex(self) -> &'static Regex {
        static COMPILED: [OnceLock<Regex>; Words::COUNT] = [const { OnceLock::new() }; Words::COUNT];
        COMPILED[self as usize].get_or_init(|| compile(&self.pattern()))
    }

    fn list(self, key: &str) -> impl Iterator<Item = &'static str> {
        LISTS.get(self.into()).get(key).items().iter().map(Value::str)
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn each_list_matches_its_samples_and_not_its_near_misses() {
        assert_eq!(LISTS.entries().len(), Words::COUNT);
        for words in Words::iter() {
            for (key, is_wanted) in [("samples", true), ("near_misses", false)] {
                assert!(words.list(key).next().is_some(), "{words:?} has no {key}");
                words
                    .list(key)
                    .for_each(|text| assert_eq!(words.are_in(text), is_wanted, "{words:?}: {text}"));
            }
        }
    }
}
