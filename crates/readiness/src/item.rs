//! Writing one entry of the checklist.

use mustsee_api::{Command, Fix, ReadinessItem, Severity, Source, Step, Subject};

const MOST_EVIDENCE: usize = 6;

pub struct Item(pub ReadinessItem);

impl Item {
    pub fn new(severity: Severity, subject: &Subject, title: impl Into<String>) -> Item {
        Item(ReadinessItem {
            check: String::new(),
            title: title.into(),
            detail: String::new(),
            remedy: String::new(),
            commands: Vec::new(),
            subject: subject.clone(),
            severity,
            evidence: Vec::new(),
        })
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Item {
        self.0.detail = detail.into();
        self
    }

    pub fn remedy(mut self, remedy: impl Into<String>) -> Item {
        self.0.remedy = remedy.into();
        self
    }

    pub fn confirm(mut self, purpose: &str, run: Option<String>) -> Item {
        self.0.commands.extend(run.map(|run| Command::reading(Step::Confirm, purpose, run)));
        self
    }

    pub fn fix(mut self, purpose: &str, fix: Option<Fix>) -> Item {
        self.0.commands.extend(fix.map(|fix| Command::changing(purpose, fix)));
        self
    }

    pub fn citing(mut self, sources: impl IntoIterator<Item = Source>) -> Item {
        let room = MOST_EVIDENCE.saturating_sub(self.0.evidence.len());
        self.0.evidence.extend(sources.into_iter().take(room));
        self
    }
}
