//! Objects that are put together from tables, `oc describe` and fragments.

use std::collections::BTreeMap;
use std::ops::Range;

use lazy_regex::regex;
use mustsee_base::{Span, Subject, Time};
use serde_json::{Value, json};

use crate::kinds::{self, Kind};

/// The name of an object that the text does not name. No API server accepts it, so no command is made with it.
pub const UNNAMED: &str = "(unnamed)";
/// The kind of an object whose kind the text does not show.
pub(super) const UNKNOWN_KIND: Kind<'static> = Kind::new("", "Object");

/// Stands for a time until the moment that ages count back from is known.
const AGE_KEY: &str = "secondsAgo";

/// The rebuilt objects of one file. What several blocks say of one object is merged.
#[derive(Default)]
pub(crate) struct Rebuilt(pub BTreeMap<Subject, Parts>);

pub(crate) struct Parts {
    pub object: Value,
    /// Indexes of the lines that it was read from.
    pub lines: Vec<Range<usize>>,
}

impl Rebuilt {
    pub(super) fn add(&mut self, mut subject: Subject, object: Value, lines: Range<usize>) {
        if subject.name.is_empty() {
            subject.name =
                if Kind::of(&subject) == kinds::CLUSTER_VERSION { "version" } else { UNNAMED }.to_owned();
        }
        if Kind::of(&subject).is_cluster_scoped() {
            subject.namespace = None;
        }
        let parts = self.0.entry(subject).or_insert_with(|| Parts { object: json!({}), lines: Vec::new() });
        merge(&mut parts.object, object);
        parts.lines.push(lines);
    }

    /// An event, and the object that it is about, which may be nowhere else in the text.
    pub(super) fn add_event(
        &mut self,
        about: &Subject,
        [level, reason, age, message]: [&str; 4],
        lines: Range<usize>,
    ) {
        let name = if about.name.is_empty() { UNNAMED } else { &about.name };
        let event = json!({
            "type": level, "reason": reason, "message": message, "lastTimestamp": ago(age),
            "involvedObject": {"apiVersion": format!("{}/v1", about.group), "kind": about.kind, "name": name, "namespace": about.namespace},
        });
        let subject = kinds::EVENT
            .subject(about.namespace.as_deref().unwrap_or_default(), &format!("line-{:07}", lines.start + 1));
        self.add(subject, event, lines.clone());
        if level == "Warning" {
            self.add(about.clone(), json!({}), lines);
        }
    }

    /// Draws the conclusions that need the whole text.
    pub(super) fn settle(&mut self) {
        self.settle_namespaces();
        if let Some(version) = self.0.get_mut(&kinds::CLUSTER_VERSION.subject("", "version"))
            && let Some(failure) = failure_in_summary(&version.object)
        {
            merge(&mut version.object, failure);
        }
    }

    /// Gives an object with no namespace that of its one namesake, as when `oc get events` follows `oc get pods -A`.
    fn settle_namespaces(&mut self) {
        let mut homes: BTreeMap<(String, String), Option<String>> = BTreeMap::new();
        for subject in self.0.keys().filter(|subject| subject.namespace.is_some()) {
            let key = (subject.kind.clone(), subject.name.clone());
            homes.entry(key).and_modify(|home| *home = None).or_insert(subject.namespace.clone());
        }
        let home_of =
            |kind: &str, name: &str| homes.get(&(kind.to_owned(), name.to_owned())).cloned().flatten();
        for (mut subject, mut parts) in std::mem::take(&mut self.0) {
            if subject.namespace.is_none() {
                subject.namespace = home_of(&subject.kind, &subject.name);
            }
            if let Some(about) = parts
                .object
                .get_mut("involvedObject")
                .filter(|about| about.is_object() && about["namespace"].is_null())
            {
                subject.namespace = home_of(
                    about["kind"].as_str().unwrap_or_default(),
                    about["name"].as_str().unwrap_or_default(),
                );
                about["namespace"] = json!(subject.namespace);
            }
            let known =
                self.0.entry(subject).or_insert_with(|| Parts { object: json!({}), lines: Vec::new() });
            merge(&mut known.object, parts.object);
            known.lines.extend(parts.lines);
        }
    }
}

/// Later text wins, but a blank erases nothing. Conditions are paired by type.
pub(super) fn merge(target: &mut Value, patch: Value) {
    /// No real object has more, and pairing them is quadratic.
    const MOST_CONDITIONS: usize = 200;
    match (target, patch) {
        (Value::Object(fields), Value::Object(changes)) => {
            changes
                .into_iter()
                .for_each(|(key, change)| merge(fields.entry(key).or_insert(Value::Null), change));
        }
        (Value::Array(known), Value::Array(items)) if items.iter().all(|item| item["type"].is_string()) => {
            for item in items {
                match known.iter().position(|known| known["type"] == item["type"]) {
                    Some(same) if known[same]["status"] == item["status"] => merge(&mut known[same], item),
                    Some(changed) => known[changed] = item,
                    None if known.len() < MOST_CONDITIONS => known.push(item),
                    None => {}
                }
            }
        }
        // A table's list of a Service's ports says less than the list that `oc describe` gave.
        (Value::Array(known), Value::Array(ports))
            if known.len() == ports.len()
                && known.iter().zip(&ports).all(|(a, b)| a["port"].is_number() && a["port"] == b["port"]) =>
        {
            known.iter_mut().zip(ports).for_each(|(known, port)| merge(known, port));
        }
        (target, blank) if !target.is_null() && (blank.is_null() || blank == "") => {}
        (target, patch) => *target = patch,
    }
}

pub(super) fn condition(name: &str, status: &str, age: &str, message: &str) -> Value {
    json!({"type": name, "status": status, "lastTransitionTime": ago(age), "message": message})
}

/// An age as `oc` prints it, such as `3h2m`.
pub(super) fn ago(age: &str) -> Value {
    Span::parse(age).map_or(Value::Null, |age| json!({AGE_KEY: age.0 / 1000}))
}

/// Turns ages into times before `now`, or drops them when there is no such moment.
pub(crate) fn resolve_ages(value: &mut Value, now: Option<Time>) {
    match value {
        Value::Object(fields) => match fields.get(AGE_KEY).and_then(Value::as_i64) {
            Some(seconds) => *value = json!(now.map(|now| now - Span::seconds(seconds.clamp(0, 1 << 31)))),
            None => fields.values_mut().for_each(|field| resolve_ages(field, now)),
        },
        Value::Array(items) => items.iter_mut().for_each(|item| resolve_ages(item, now)),
        _ => {}
    }
}

/// The latest date in an object's conditions.
pub(crate) fn latest_time(object: &Value) -> Option<Time> {
    let conditions = object["status"]["conditions"].as_array()?;
    conditions.iter().filter_map(|condition| Time::parse(condition["lastTransitionTime"].as_str()?)).max()
}

/// The kind that only its fields and condition types show.
pub(super) fn guess_kind(object: &Value) -> Kind<'static> {
    let status = &object["status"];
    let types: Vec<&str> = status["conditions"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|condition| condition["type"].as_str())
        .collect();
    let has_type = |wanted: &[&str]| types.iter().any(|name| wanted.contains(name));
    let has_field = |wanted: &[&str]| wanted.iter().any(|key| !status[key].is_null());
    let is_deployment =
        || regex!("MinimumReplicas|ReplicaSet|ProgressDeadline").is_match(&status["conditions"].to_string());
    match () {
        _ if has_field(&["containerStatuses", "initContainerStatuses"])
            || has_type(&["PodScheduled", "ContainersReady"]) =>
        {
            kinds::POD
        }
        _ if has_field(&["nodeInfo"]) || has_type(&["MemoryPressure", "DiskPressure"]) => kinds::NODE,
        _ if has_field(&["machineCount"]) || has_type(&["NodeDegraded", "RenderDegraded", "Updating"]) => {
            kinds::POOL
        }
        _ if has_field(&["history"]) || has_type(&["Failing", "ReleaseAccepted", "RetrievedUpdates"]) => {
            kinds::CLUSTER_VERSION
        }
        _ if has_field(&["providerStatus"]) || has_type(&["InstanceExists"]) => kinds::MACHINE,
        _ if has_type(&["ResolutionFailed", "CatalogSourcesUnhealthy"]) => kinds::SUBSCRIPTION,
        _ if has_type(&["ReplicaFailure"]) || is_deployment() => kinds::DEPLOYMENT,
        _ if has_field(&["relatedObjects"]) || has_type(&["Upgradeable"]) => kinds::CLUSTER_OPERATOR,
        _ => UNKNOWN_KIND,
    }
}

/// A summary in `Progressing` may be all that shows a failure. Only the last summary in the text counts.
fn failure_in_summary(version: &Value) -> Option<Value> {
    let conditions = version["status"]["conditions"].as_array()?;
    let summary =
        conditions.iter().find(|condition| condition["type"] == "Progressing")?["message"].as_str()?;
    let is_failing = summary.starts_with("Unable to apply") || summary.starts_with("Error while");
    let is_stated = conditions.iter().any(|condition| condition["type"] == "Failing");
    (is_failing && !is_stated)
        .then(|| json!({"status": {"conditions": [{"type": "Failing", "status": "True"}]}}))
}
