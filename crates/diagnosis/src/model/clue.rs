//! An episode, with how near it comes to a reason.

use std::ops::Deref;

use mustsee_api::{Source, Span};
use mustsee_cluster::Field;
use mustsee_cluster::kube::Condition;
use mustsee_cluster::log::{Ending, Episode, Level, Origin, State};
use mustsee_signatures::Match;

use crate::text::{brief, reason_in};

#[derive(Clone)]
pub(crate) struct Clue<'c> {
    pub episode: Episode<'c>,
    pub strength: Strength,
    /// The deepest signature that matches it.
    pub known: Option<Match<'c>>,
}

/// How near a message comes to a reason that a person can act on, the furthest first. `observe::Ranker` assigns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// No error, or known to be harmless.
    #[default]
    None,
    /// It says only that something ended or waits, such as `exit status 1`.
    Outcome,
    /// It passes on another's failure, such as a failed probe or a status of 500.
    Symptom,
    /// A time-out or a refused connection: the fault is at the other end.
    Client,
    /// Something failed, in words that nothing here knows.
    Failure,
    /// It gives a reason, such as `permission denied`.
    Reason,
    /// The failure or reason that a program died of, which outweighs any that it survived.
    Fatal,
    /// A known cause that healthy clusters also print in passing.
    TransientCause,
    Cause,
    OwnSignature,
}

impl<'c> Deref for Clue<'c> {
    type Target = Episode<'c>;

    fn deref(&self) -> &Episode<'c> {
        &self.episode
    }
}

impl<'c> From<Episode<'c>> for Clue<'c> {
    fn from(episode: Episode<'c>) -> Clue<'c> {
        Clue { episode, strength: Strength::None, known: None }
    }
}

impl<'c> Clue<'c> {
    pub fn field(field: Field<'c>) -> Clue<'c> {
        Episode::of_field(field).into()
    }

    pub fn condition(condition: Condition<'c>) -> Clue<'c> {
        Episode::of_condition(condition).into()
    }

    /// The order of evidence: the greatest is quoted. Of equals, an object's state outranks its events, and
    /// those its logs.
    pub fn rank(&self) -> (Strength, bool, Level, u8) {
        let directness = match self.origin {
            Origin::Log { .. } => 0,
            Origin::Event(_) => 1,
            Origin::Field(_) | Origin::Condition(_) => 2,
        };
        (self.strength, self.known.is_some(), self.level, directness)
    }

    pub fn is_log(&self) -> bool {
        self.line().is_some()
    }

    /// Whether it is a sentence, and not a bare word such as a phase.
    pub fn is_message(&self) -> bool {
        self.message.contains(' ')
    }

    /// For an error whose program is known to retry it within `period`: whether it may still be failing.
    pub fn is_retried_within(&self, period: Span) -> bool {
        match self.state {
            State::Ended(Ending::LeftBehind(silence)) => silence.is_none_or(|silence| silence <= period),
            _ => !self.has_ended(),
        }
    }

    /// The part that gives the reason.
    pub fn reason(&self) -> String {
        reason_in(&self.message, self.known.as_ref().map(|known| known.text.as_str()))
    }

    /// `: ` and its reason, to end a title with; or nothing, if it has none.
    pub fn suffix(&self) -> String {
        if self.is_message() && self.strength != Strength::Outcome {
            format!(": {}", self.reason())
        } else {
            String::new()
        }
    }

    pub fn brief(&self) -> String {
        brief(&self.message)
    }

    /// The line on which its reason stands.
    pub fn cite(&self) -> Source {
        self.cite_phrase(&self.reason())
    }

    /// YAML wraps at any space, so the line is found by the phrase's longest word.
    pub fn cite_phrase(&self, phrase: &str) -> Source {
        let words = phrase.split([' ', '\n', '"', '\'', '\\', '…']);
        self.cite_word(words.rev().max_by_key(|word| word.len().min(24)).unwrap_or_default())
    }
}
