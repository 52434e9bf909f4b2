//! Status conditions, and which way each one points.

use mustsee_base::{ConditionRow, Health, Source, Span, Time};

use crate::kinds::{self, Kind};
use crate::object::{Field, Object};

#[derive(Clone, Copy)]
pub struct Condition<'c>(pub Field<'c>);

impl<'c> Object<'c> {
    pub fn conditions(self) -> impl Iterator<Item = Condition<'c>> + Clone + use<'c> {
        self.at("status.conditions").items().map(Condition).filter(|condition| !condition.name().is_empty())
    }

    pub fn condition(self, name: &str) -> Option<Condition<'c>> {
        self.conditions().find(|condition| condition.name() == name)
    }

    /// The condition `name`, if its status is `status`.
    pub fn condition_is(self, name: &str, status: &str) -> Option<Condition<'c>> {
        self.condition(name).filter(|condition| condition.status() == status)
    }
}

impl<'c> Condition<'c> {
    pub fn name(self) -> &'c str {
        self.0.get("type").str()
    }

    pub fn status(self) -> &'c str {
        match self.0.get("status").value {
            crate::Value::Bool(true) => "True",
            crate::Value::Bool(false) => "False",
            other => other.str(),
        }
    }

    pub fn reason(self) -> &'c str {
        self.0.get("reason").str()
    }

    pub fn message(self) -> &'c str {
        self.0.get("message").str()
    }

    /// When the status last changed. The reason and the message can be much newer.
    pub fn since(self) -> Option<Time> {
        self.0.get("lastTransitionTime").time()
    }

    pub fn age(self) -> Option<Span> {
        self.since().map(|since| self.0.object.cluster().now() - since)
    }

    pub fn health(self) -> Health {
        condition_health(self.0.object.kind(), self.name(), self.status())
    }

    /// Its most specific line.
    pub fn cite(self) -> Source {
        let first_word = self.message().split_whitespace().next().unwrap_or_default();
        self.0.get("message").or(self.0.get("reason")).or(self.0.get("status")).cite_words(first_word)
    }

    /// The line of its message on which `words` stand.
    pub fn cite_words(self, words: &str) -> Source {
        self.0.get("message").or(self.0.get("reason")).or(self.0.get("status")).cite_words(words)
    }

    pub fn row(self) -> ConditionRow {
        ConditionRow {
            name: self.name().to_owned(),
            status: self.status().to_owned(),
            health: self.health(),
            since: self.since(),
            reason: self.reason().to_owned(),
            message: self.message().to_owned(),
            source: self.0.get("type").cite(),
        }
    }
}

pub fn condition_health(kind: Kind<'_>, name: &str, status: &str) -> Health {
    use Health::{Bad, Busy, Good, Neutral, Unknown, Warning};
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let (when_true, when_false) = match name {
        "Progressing" if kind == kinds::DEPLOYMENT => (Good, Bad),
        // Insights reports optional services under names that break the suffix rule.
        "SCAAvailable" | "SCANotAvailable" | "ClusterTransferAvailable" | "RemoteConfigurationAvailable" => {
            return Neutral;
        }
        "Updated" | "PodReadyToStartContainers" => (Good, Neutral),
        "RetrievedUpdates" | "DisruptionAllowed" => (Good, Warning),
        "ReleaseAccepted" | "PodScheduled" | "Established" | "InstanceExists" | "Installed" => (Good, Bad),
        _ if ends(&["Upgradeable"]) => (Good, Warning),
        _ if ends(&["Progressing", "Updating"]) => (Busy, Good),
        _ if ends(&[
            "Degraded",
            "Failing",
            "Failed",
            "Failure",
            "Pressure",
            "Unavailable",
            "Unhealthy",
            "Error",
            "Invalid",
        ]) =>
        {
            (Bad, Good)
        }
        _ if ends(&["Available", "Ready"]) => (Good, Bad),
        _ => return Neutral,
    };
    match status {
        "True" => when_true,
        "False" => when_false,
        _ => Unknown,
    }
}
