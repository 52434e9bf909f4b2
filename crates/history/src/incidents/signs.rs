//! What the sources report of trouble, and of the changes before it.

use mustsee_api::{IncidentKind, Moment, Source, Subject, Time};

/// One thing that went wrong.
#[derive(Clone)]
pub(crate) struct Sign {
    pub kind: IncidentKind,
    pub moment: Moment,
    pub to: Time,
    /// A duration in seconds, or an election's term.
    pub amount: f64,
    /// The container that exited, or the target that could not be reached.
    pub part: String,
}

/// Something that was done to the cluster.
#[derive(Clone)]
pub(crate) struct Change {
    pub kind: ChangeKind,
    pub moment: Moment,
}

#[derive(Clone, PartialEq)]
pub(crate) enum ChangeKind {
    Edit,
    PlannedReboot,
    /// Of the static pod with this name.
    Revision(String),
    Other,
}

impl Change {
    pub fn new(kind: ChangeKind, at: Time, subject: &Subject, text: String, source: Source) -> Change {
        Change { kind, moment: Moment { at, subject: subject.clone(), text, source } }
    }
}

impl Sign {
    pub fn new(kind: IncidentKind, at: Time, subject: &Subject, text: String, source: Source) -> Sign {
        Sign {
            kind,
            moment: Moment { at, subject: subject.clone(), text, source },
            to: at,
            amount: 0.0,
            part: String::new(),
        }
    }
}
