//! Events of both APIs, `v1` and `events.k8s.io`, behind one set of names.

use mustsee_base::{Source, Subject, Time};

use crate::cluster::Cluster;
use crate::kinds::{self, Kind};
use crate::object::{Field, Object};

#[derive(Clone, Copy)]
pub struct Event<'c>(pub Object<'c>);

impl Cluster {
    /// Each event once: the two APIs serve the same records.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.each_once(self.all(kinds::EVENT), self.all(kinds::NEW_EVENT))
    }

    pub fn warnings(&self) -> impl Iterator<Item = Event<'_>> {
        self.events().filter(|event| event.is_warning())
    }

    pub fn events_in<'c>(&'c self, namespace: &str) -> impl Iterator<Item = Event<'c>> + use<'c> {
        self.each_once(self.within(kinds::EVENT, namespace), self.within(kinds::NEW_EVENT, namespace))
    }

    fn each_once<'c>(
        &'c self,
        old: impl Iterator<Item = Object<'c>>,
        new: impl Iterator<Item = Object<'c>>,
    ) -> impl Iterator<Item = Event<'c>> {
        old.chain(new.filter(|event| self.get(kinds::EVENT, event.namespace(), event.name()).is_none()))
            .map(Event)
    }
}

impl<'c> Event<'c> {
    pub fn reason(self) -> &'c str {
        self.0.at("reason").str()
    }

    pub fn message(self) -> &'c str {
        self.message_field().str()
    }

    pub fn is_warning(self) -> bool {
        self.0.mentions("Warning") && self.0.at("type").str() == "Warning"
    }

    /// The object that it is about. Insights archives leave that out.
    pub fn about(self) -> Option<Subject> {
        let target = self.0.at("involvedObject").or(self.0.at("regarding"));
        let stated = Kind::from_api(target.get("apiVersion").str(), target.get("kind").text()?);
        let is_vague = stated.group.is_empty() || stated.group == "extensions";
        let kind = kinds::by_name(stated.name).filter(|_| is_vague).unwrap_or(stated);
        // Some controllers give their own namespace for a cluster-scoped object.
        let is_global =
            [kinds::NODE, kinds::POOL, kinds::CLUSTER_VERSION, kinds::CLUSTER_OPERATOR].contains(&kind);
        Some(
            kind.subject(
                if is_global { "" } else { target.get("namespace").str() },
                target.get("name").str(),
            ),
        )
    }

    /// The node that reported it.
    pub fn host(self) -> &'c str {
        self.0
            .at("source.host")
            .or(self.0.at("deprecatedSource.host"))
            .or(self.0.at("reportingInstance"))
            .str()
    }

    pub fn count(self) -> i64 {
        self.0.at("series.count").or(self.0.at("count")).or(self.0.at("deprecatedCount")).int().max(1)
    }

    pub fn first_seen(self) -> Option<Time> {
        self.first_of(&[
            "firstTimestamp",
            "deprecatedFirstTimestamp",
            "eventTime",
            "lastTimestamp",
            "metadata.creationTimestamp",
        ])
    }

    pub fn last_seen(self) -> Option<Time> {
        self.first_of(&["series.lastObservedTime", "lastTimestamp", "deprecatedLastTimestamp"])
            .or_else(|| self.first_seen())
    }

    /// The line of its message on which `words` stand, or else the first.
    pub fn cite_words(self, words: &str) -> Source {
        self.message_field().or(self.0.at("reason")).cite_words(words)
    }

    fn message_field(self) -> Field<'c> {
        self.0.at("message").or(self.0.at("note"))
    }

    fn first_of(self, paths: &[&str]) -> Option<Time> {
        paths.iter().find_map(|path| self.0.at(path).time())
    }
}
