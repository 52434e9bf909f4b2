//! One field that differs, and what is known of why.

use std::cell::RefCell;

use mustsee_api::{FieldChange, around_difference};
use rustc_hash::FxHashMap;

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
    /// The broken cluster's own records show that it was changed.
    pub is_own_change: bool,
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

    pub fn shown(self) -> FieldChange {
        let [working, broken] = around_difference(self.values);
        let expected = self.expected.map(|reason| reason.words().to_owned());
        FieldChange { path: self.path, working, broken, expected }
    }
}

/// What differs in two long texts, by their path and hashes. The same CA bundle stands in every namespace and revision.
pub(crate) type ComparedTexts = RefCell<FxHashMap<(String, [u64; 2]), Vec<Delta>>>;
