//! What the user did in a case. It hangs on keys that outlast a reload, a repacking and a further capture.
//!
//! Case files store this as JSON: a field may be added, and none may be renamed or removed.

use std::collections::{BTreeMap, BTreeSet};

use mustsee_api::{Masking, PinTarget, Source, Subject, Time, TimeRange, count_of};
use serde::{Deserialize, Serialize};

use super::opened::Opened;
use crate::links::paths;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub pins: Vec<CasePin>,
    pub note: String,
    /// By key, the findings that the user ticked or unticked.
    pub findings: BTreeMap<String, bool>,
    pub timeline: Option<TimeRange>,
    /// How many go into what is shared, if not the usual number.
    pub differences: Option<usize>,
    /// The private values that may leave.
    pub values: BTreeSet<String>,
    pub hidden: Hidden,
    #[serde(with = "StoredMasking")]
    pub masking: Masking,
    pub comment: Option<Draft>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CasePin {
    /// The fingerprint of the bundle that it lies in.
    pub bundle: String,
    /// A line's path counts from the bundle's root.
    #[serde(with = "StoredPinTarget")]
    pub target: PinTarget,
    pub note: String,
}

/// What the user took out of the comparison.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hidden {
    pub objects: BTreeSet<String>,
    /// Patterns of paths.
    pub fields: BTreeSet<String>,
}

/// A comment as the user edited it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub original: String,
    pub edited: String,
}

// These two say how case files hold the protocol's types. Those may change, and the compiler then asks for a mapping here.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Masking")]
struct StoredMasking {
    keeps_names: bool,
    words: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PinTarget")]
enum StoredPinTarget {
    Object(Subject),
    Line(Source),
    Difference(Subject),
    Bar { lane: String, start: Time },
}

impl Default for Work {
    fn default() -> Work {
        Work {
            pins: Vec::new(),
            note: String::new(),
            findings: BTreeMap::new(),
            timeline: Some(TimeRange::default()),
            differences: None,
            values: BTreeSet::new(),
            hidden: Hidden::default(),
            masking: Masking::default(),
            comment: None,
        }
    }
}

impl Work {
    /// What would take effort to do again, such as `2 pins, a note`.
    pub fn summary(&self) -> Option<String> {
        let counted = |count, what| (count > 0).then(|| count_of(count, what));
        let parts = [
            counted(self.pins.len(), "pin"),
            (!self.note.trim().is_empty()).then(|| "a note".to_owned()),
            self.comment.as_ref().map(|_| "an edited comment".to_owned()),
            counted(self.hidden.objects.len() + self.hidden.fields.len(), "hidden difference"),
            counted(self.masking.words.iter().filter(|word| !word.trim().is_empty()).count(), "masked word"),
        ];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", ")).filter(|summary| !summary.is_empty())
    }

    /// Adds what was done here to `earlier`, so that neither is lost.
    pub(super) fn onto(self, mut earlier: Work) -> Work {
        let is_new = |pin: &CasePin| {
            !earlier.pins.iter().any(|own| {
                own.is_at(&pin.bundle, &pin.target) && (pin.note.is_empty() || own.note == pin.note)
            })
        };
        let pins: Vec<_> = self.pins.into_iter().filter(is_new).collect();
        earlier.pins.extend(pins);
        if !earlier.note.contains(self.note.trim()) {
            earlier.note = format!("{}\n{}", earlier.note, self.note).trim().to_owned();
        }
        let words: Vec<_> =
            self.masking.words.into_iter().filter(|word| !earlier.masking.words.contains(word)).collect();
        earlier.masking.words.extend(words);
        earlier.findings.extend(self.findings);
        earlier.values.extend(self.values);
        earlier.hidden.objects.extend(self.hidden.objects);
        earlier.hidden.fields.extend(self.hidden.fields);
        Work { comment: self.comment.or(earlier.comment.take()), ..earlier }
    }
}

impl CasePin {
    /// `None` until the bundle has its fingerprint.
    pub fn new(opened: &Opened, target: &PinTarget) -> Option<CasePin> {
        let target = with_path(target, |path| paths::from_root(path, &opened.overview.root));
        Some(CasePin { bundle: opened.fingerprint.clone()?, target, note: String::new() })
    }

    pub fn is_at(&self, bundle: &str, target: &PinTarget) -> bool {
        self.bundle == bundle && self.target == *target
    }

    pub fn target_in(&self, opened: &Opened) -> PinTarget {
        with_path(&self.target, |path| paths::under_root(path, &opened.overview.root))
    }
}

fn with_path(target: &PinTarget, change: impl Fn(&str) -> String) -> PinTarget {
    match target {
        PinTarget::Line(source) => {
            PinTarget::Line(Source { path: change(&source.path), line: source.line, text: None })
        }
        other => other.clone(),
    }
}
