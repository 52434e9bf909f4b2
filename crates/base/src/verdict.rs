//! The words of a diagnosis.

use crate::{Health, words};

words! {
    Verdict { Healthy = "healthy", Progressing = "progressing", Problem = "problem", Undetermined = "undetermined" }

    Role {
        /// The deepest thing that the input shows and a person can act on.
        Cause = "cause",
        /// It follows from a cause, or is unexplained.
        Symptom = "symptom",
        /// It will bite later.
        Risk = "risk",
        /// Harmless, or a known false lead.
        Note = "note",
    }

    Confidence { Confirmed = "confirmed", Probable = "probable", Possible = "possible" }
}

impl Verdict {
    pub fn health(self) -> Health {
        match self {
            Verdict::Healthy => Health::Good,
            Verdict::Progressing => Health::Busy,
            Verdict::Problem => Health::Bad,
            Verdict::Undetermined => Health::Unknown,
        }
    }
}
