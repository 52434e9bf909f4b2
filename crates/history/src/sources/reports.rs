//! What events say, whether they are stored as objects or echoed in a log.

use lazy_regex::regex;
use mustsee_api::{Health, LaneGroup, Source, Subject, Time, Transition, VersionChange};
use mustsee_cluster::{Cluster, Kind, kinds};

use super::go_text::quoted_after;
use super::status_message::{message_changes, status_changes, version_change};
use crate::records::{Records, Sighting};
use crate::track::instant;

/// Event reasons on nodes and pools, with the step that each stands for.
const MACHINE_STEPS: [(&str, &str, Health); 17] = [
    ("SetDesiredConfig", "Node targeted", Health::Busy),
    ("Cordon", "Cordon", Health::Busy),
    ("NodeNotSchedulable", "Cordon", Health::Busy),
    ("Drain", "Drain", Health::Busy),
    ("OSUpdateStarted", "OS update", Health::Busy),
    ("InClusterUpgrade", "OS update", Health::Busy),
    ("OSUpgradeApplied", "OS updated", Health::Busy),
    ("Reboot", "Reboot", Health::Busy),
    ("Rebooted", "Rebooted", Health::Busy),
    ("NodeDone", "Done", Health::Neutral),
    ("Uncordon", "Uncordon", Health::Neutral),
    ("NodeSchedulable", "Uncordon", Health::Neutral),
    ("Completed", "Completed", Health::Neutral),
    ("FailedToDrain", "Drain failed", Health::Bad),
    ("FailedToReconcile", "Unreconcilable", Health::Bad),
    ("ConfigDriftDetected", "Drift", Health::Bad),
    ("OnDiskStateValidationFailed", "Drift", Health::Bad),
];

pub(super) struct Report<'r> {
    pub about: Subject,
    pub reason: &'r str,
    pub message: &'r str,
    pub at: Time,
    /// Finding a line costs a second reading of the object, so it is done only for what is kept.
    pub cite: &'r dyn Fn() -> Source,
}

pub(super) fn read_events(cluster: &Cluster, records: &mut Records) {
    for event in cluster.events() {
        // Of an event that repeated, only the first and the last time survive.
        let last = event.last_seen().filter(|_| event.last_seen() != event.first_seen());
        for at in event.first_seen().into_iter().chain(last) {
            let report = Report {
                about: event.about().unwrap_or_default(),
                reason: event.reason(),
                message: event.message(),
                at,
                cite: &|| event.cite_words(""),
            };
            record(&report, records);
        }
    }
}

/// The object, reason and message of an event that a log line echoes.
pub(super) fn echo(line: &str) -> Option<(Subject, String, String)> {
    let subject = |kind: &str, namespace: &str, name: &str| {
        let kind = kinds::by_name(kind).unwrap_or(Kind::new("", kind));
        kind.subject(if [kinds::NODE, kinds::POOL].contains(&kind) { "" } else { namespace }, name)
    };
    if let Some(rest) = line.strip_prefix("Event(v1.ObjectReference{") {
        let (reference, rest) = rest.split_once("}): type: '")?;
        let (reason, message) = rest.split_once("' reason: '")?.1.split_once("' ")?;
        let part = |key| quoted_after(reference, key).unwrap_or_default();
        return Some((
            subject(&part("Kind:"), &part("Namespace:"), &part(" Name:")),
            reason.to_owned(),
            message.to_owned(),
        ));
    }
    let rest = line.strip_prefix("\"Event occurred\"")?;
    let object = quoted_after(rest, " object=")?;
    let (namespace, name) = object.split_once('/').unwrap_or(("", &object));
    Some((
        subject(&quoted_after(rest, " kind=")?, namespace, name),
        quoted_after(rest, " reason=")?,
        quoted_after(rest, " message=")?,
    ))
}

pub(super) fn record(report: &Report<'_>, records: &mut Records) {
    let &Report { ref about, reason, message, at, cite } = report;
    let mut saw =
        |subject: Subject, condition: &str, previous: Option<String>, status: &str, message: &str| {
            let (condition, status, message) = (condition.to_owned(), status.to_owned(), message.to_owned());
            let change = Transition {
                subject,
                condition,
                status,
                at,
                reason: String::new(),
                message,
                source: cite(),
                message_at: None,
                other_sources: Vec::new(),
            };
            records.saw(Sighting { change, previous, held_at: at, is_exact: false });
        };
    let is_machine = [kinds::NODE, kinds::POOL].contains(&Kind::of(about));
    match reason {
        "OperatorStatusChanged" => {
            let Some((operator, changes)) = status_changes(message) else { return };
            for change in changes {
                saw(
                    kinds::CLUSTER_OPERATOR.subject("", operator),
                    &change.condition,
                    change.previous,
                    &change.status,
                    &change.message,
                );
            }
            for (condition, message) in message_changes(message) {
                records.said(&kinds::CLUSTER_OPERATOR.subject("", operator), condition, at, &message);
            }
        }
        "OperatorVersionChanged" => {
            let change = |(operator, from, to)| VersionChange {
                subject: kinds::CLUSTER_OPERATOR.subject("", operator),
                from,
                to,
                at,
                source: cite(),
            };
            records.versions.extend(version_change(message).map(change));
        }
        "NodeReady" if is_machine => saw(about.clone(), "Ready", Some(NOT_READY.into()), "True", message),
        "NodeNotReady" if is_machine => saw(about.clone(), "Ready", Some("True".into()), NOT_READY, message),
        "NodeTargetRevisionChanged" | "NodeCurrentRevisionChanged" => {
            let Some(found) = regex!(r#"node "([^"]+)" from revision \d+ to (\d+)"#).captures(message) else {
                return;
            };
            let label = format!(
                "Revision {} {} {}",
                &found[2],
                if reason.contains("Target") { "sent to" } else { "running on" },
                &found[1]
            );
            let operator = kinds::CLUSTER_OPERATOR.subject(
                "",
                about
                    .name
                    .trim_start_matches("openshift-")
                    .trim_end_matches("-operator")
                    .trim_start_matches("cluster-"),
            );
            records.happened(
                LaneGroup::Operators,
                &operator,
                "Static pod revisions",
                instant(at, Health::Neutral, &label, message, cite()),
            );
        }
        _ => {
            if let Some((_, step, health)) =
                MACHINE_STEPS.iter().find(|(known, ..)| is_machine && *known == reason)
            {
                records.happened(LaneGroup::Machines, about, "", instant(at, *health, step, message, cite()));
            }
        }
    }
}

/// `NodeNotReady` does not say whether the status became False or Unknown.
const NOT_READY: &str = "False";
