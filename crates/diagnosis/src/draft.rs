//! What a rule proposes. Whether it is a cause depends on the rest of the graph.

use mustsee_api::{Confidence, Source, Subject, Time};

/// What a draft becomes when nothing deeper accounts for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    /// A cause in itself, such as a dead node.
    Cause,
    /// A cause if something stuck depends on it, or if the cluster is settled. Otherwise a risk.
    Everyday,
    /// A cause if something stuck depends on it. Otherwise a risk.
    Latent,
    /// A cause if something stuck depends on it. Otherwise too young to mention.
    Young,
    Risk,
    Note,
    FalseLead,
}

pub(crate) struct Draft {
    pub standing: Standing,
    pub subject: Subject,
    pub title: String,
    pub detail: String,
    pub remedy: String,
    pub risk: Option<String>,
    pub collect: Option<String>,
    pub confidence: Confidence,
    pub since: Option<Time>,
    pub evidence: Vec<Source>,
    /// The failing objects that it accounts for, besides its subject. What depends on them follows.
    pub covers: Vec<Subject>,
    /// The objects whose own failure, if explained, would explain this one. All of them must be.
    pub rests_on: Vec<Subject>,
}

impl Draft {
    pub fn new(standing: Standing, subject: &Subject, title: impl Into<String>) -> Draft {
        Draft {
            standing,
            subject: subject.clone(),
            title: title.into(),
            detail: String::new(),
            remedy: "Nothing.".to_owned(),
            risk: None,
            collect: None,
            confidence: Confidence::Confirmed,
            since: None,
            evidence: Vec::new(),
            covers: Vec::new(),
            rests_on: Vec::new(),
        }
    }

    pub fn detail(self, detail: impl Into<String>) -> Draft {
        Draft { detail: detail.into(), ..self }
    }

    pub fn remedy(self, remedy: impl Into<String>, risk: &str) -> Draft {
        Draft { remedy: remedy.into(), risk: Some(risk.to_owned()), ..self }
    }

    pub fn confidence(self, confidence: Confidence) -> Draft {
        Draft { confidence, ..self }
    }

    /// The proof is not in the input: lowers the confidence, and names the command that collects it.
    pub fn unproven(self, command: impl Into<String>) -> Draft {
        Draft { confidence: self.confidence.max(Confidence::Probable), collect: Some(command.into()), ..self }
    }

    pub fn unproven_if(self, lacks_proof: bool, command: impl Into<String>) -> Draft {
        if lacks_proof { self.unproven(command) } else { self }
    }

    pub fn since(self, since: Option<Time>) -> Draft {
        Draft { since, ..self }
    }

    /// Only the first few are taken, so a long lazy list costs nothing.
    pub fn citing(mut self, sources: impl IntoIterator<Item = Source>) -> Draft {
        self.evidence.extend(sources.into_iter().take(4));
        self
    }

    pub fn covering<'s>(mut self, subjects: impl IntoIterator<Item = &'s Subject>) -> Draft {
        self.covers.extend(subjects.into_iter().cloned());
        self
    }

    pub fn resting_on<'s>(mut self, subjects: impl IntoIterator<Item = &'s Subject>) -> Draft {
        self.rests_on.extend(subjects.into_iter().cloned());
        self
    }

    /// For one fault on many objects: it accounts for them, unless something deeper accounts for them all.
    pub fn shared_by<'s>(self, subjects: impl IntoIterator<Item = &'s Subject> + Clone) -> Draft {
        self.covering(subjects.clone()).resting_on(subjects)
    }
}
