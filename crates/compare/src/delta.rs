//! One field that differs, and what is known of why.

use std::cell::RefCell;

use mustsee_api::{FieldChange, shorten};
use rustc_hash::FxHashMap;

const VALUE_CHARACTERS: usize = 600;
/// Of two long values, this much is shown before the place where they part.
const CONTEXT_BYTES: usize = 40;

/// Why a difference is expected. The two inputs prove each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reason {
    Identity,
    Notation,
    Platform,
    Release,
    Runtime,
    Size,
    Peers,
}

/// Why a difference is probably harmless. That lowers its rank, and never hides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hint {
    Default,
    Order,
    LooksGenerated,
    Certificate,
    Platform,
    Release,
}

#[derive(Clone, Debug)]
pub(crate) struct Delta {
    pub path: String,
    /// The working side's, then the broken side's.
    pub values: [Option<String>; 2],
    pub expected: Option<Reason>,
    pub hint: Option<Hint>,
    /// It lies in a certificate.
    pub is_certificate: bool,
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Reason::Identity => "identity or time",
            Reason::Notation => "how the same content is written",
            Reason::Platform => "platform",
            Reason::Release => "release",
            Reason::Runtime => "runtime state",
            Reason::Size => "size or age",
            Reason::Peers => "variation among working clusters",
        }
    }
}

impl Hint {
    pub fn words(self) -> &'static str {
        match self {
            Hint::Default => "one side leaves unset what the other sets to its usual default",
            Hint::Order => "only the order differs",
            Hint::LooksGenerated => "what differs looks generated",
            Hint::Certificate => "certificates differ, and operators rotate those",
            Hint::Platform => "it probably follows from the platform",
            Hint::Release => "it probably follows from the release",
        }
    }
}

impl Delta {
    pub fn is_unexpected(&self) -> bool {
        self.expected.is_none()
    }

    /// Long values are cut so that the place where they part stays in sight.
    pub fn shown(&self) -> FieldChange {
        let start = match &self.values {
            [Some(working), Some(broken)] if working.len().max(broken.len()) > VALUE_CHARACTERS => {
                let shared = working.bytes().zip(broken.bytes()).take_while(|(a, b)| a == b).count();
                // At a space, as half a name or secret would not be known to the redactor.
                working[..working.floor_char_boundary(shared.saturating_sub(CONTEXT_BYTES))]
                    .rfind([' ', '\n', ','])
                    .filter(|_| shared > VALUE_CHARACTERS / 2)
            }
            _ => None,
        };
        let cut = |value: &String| match start {
            Some(start) => format!("…{}", shorten(&value[start..], VALUE_CHARACTERS)),
            None => shorten(value, VALUE_CHARACTERS),
        };
        let [working, broken] = self.values.each_ref().map(|value| value.as_ref().map(cut));
        let expected = self.expected.map(|reason| reason.words().to_owned());
        FieldChange { path: self.path.clone(), working, broken, expected }
    }
}

/// What differs in two long texts at one path. The same CA bundle stands in every namespace and revision.
pub(crate) type ComparedTexts = RefCell<FxHashMap<[String; 3], Vec<Delta>>>;
