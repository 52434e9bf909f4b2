//! An alert that is firing or pending.

use mustsee_base::{Source, Time};

use crate::value::Value;

pub struct Alert {
    pub labels: Value,
    /// Its expression holds, but not yet for long enough to fire.
    pub is_pending: bool,
    pub expression: Option<String>,
    pub summary: String,
    pub runbook: Option<String>,
    pub since: Option<Time>,
    pub source: Source,
}

impl Alert {
    pub fn health(&self) -> mustsee_base::Health {
        match self.label("severity") {
            _ if self.is_pending => mustsee_base::Health::Busy,
            "critical" => mustsee_base::Health::Bad,
            "warning" => mustsee_base::Health::Warning,
            _ => mustsee_base::Health::Neutral,
        }
    }

    /// An alert is no object, but findings and lanes need a subject.
    pub fn subject(&self) -> mustsee_base::Subject {
        crate::kinds::Kind::new("monitoring.coreos.com", "Alert")
            .subject(self.label("namespace"), self.label("alertname"))
    }

    pub fn label(&self, key: &str) -> &str {
        self.labels.get(key).str()
    }
}
