//! Who loads the API and who changed what: from APIRequestCounts, `managedFields` and audit logs.

mod audit;
mod changes;
mod request;
mod tally;
mod timestamps;

use std::cmp::Reverse;

use itertools::Itertools;
use mustsee_api::{ApiLoad, Edit, ObjectChanges, Ranking, SCHEMA, Subject};
use mustsee_cluster::kube::ApiRequests;
use mustsee_cluster::{Cluster, Field, Kind, kinds};

pub use self::audit::Audit;
use self::tally::{Outcome, Tally};

const LISTED_EDITS: usize = 500;

pub fn api_load(cluster: &Cluster, audit: Option<&Audit>) -> ApiLoad {
    let managed = cluster.objects().flat_map(|object| object.manual_edits()).filter_map(managed_edit);
    let audited = audit.into_iter().flat_map(|audit| audit.changes.by_people(cluster));
    let mut edits = managed.chain(audited).sorted_by_key(|edit| Reverse(edit.at)).collect_vec();
    let more_edits =
        edits.len().saturating_sub(LISTED_EDITS) + audit.map_or(0, |audit| audit.changes.dropped_edits);
    edits.truncate(LISTED_EDITS);
    ApiLoad { schema: SCHEMA, counted: counted(cluster), audit: audit.map(Audit::summary), edits, more_edits }
}

pub fn object_changes(cluster: &Cluster, subject: &Subject, audit: Option<&Audit>) -> ObjectChanges {
    let managed = cluster
        .find(subject)
        .into_iter()
        .flat_map(|object| object.at("metadata.managedFields").items())
        .filter_map(managed_edit);
    let audited = audit.into_iter().flat_map(|audit| audit.changes.of(cluster, subject));
    let note = match audit {
        None if cluster.audit_logs().next().is_none() => {
            "managedFields keep each tool's last change, and no user or deletion. For those: `oc adm must-gather -- /usr/bin/gather_audit_logs`."
        }
        None => "These are from managedFields alone.",
        Some(audit) if audit.changes.is_full() => {
            "The audit logs change too many objects to keep them all, so search them for this name too."
        }
        Some(_) => {
            "From the audit logs: its latest changes, its last deletion and the last change by a person. Changes of its status, and of leases and events, are left out."
        }
    };
    ObjectChanges {
        edits: managed.chain(audited).sorted_by_key(|edit| Reverse(edit.at)).collect(),
        note: note.to_owned(),
    }
}

fn managed_edit(entry: Field<'_>) -> Option<Edit> {
    let (subject, part) =
        (entry.object.subject(), entry.get("subresource").text().map(|part| format!(" {part}")));
    Some(Edit {
        at: entry.get("time").time()?,
        by: format!("{} (managedFields)", entry.get("manager")),
        verb: entry.get("operation").str().to_lowercase() + &part.unwrap_or_default(),
        object: format!("{} {}", Kind::of(subject).plural(), subject.qualified_name()),
        source: entry.get("manager").cite(),
    })
}

fn counted(cluster: &Cluster) -> Vec<Ranking> {
    let (mut users, mut verbs, mut resources) = (Tally::default(), Tally::default(), Tally::default());
    let of = |count: i64| Outcome { requests: count.max(0) as u64, ..Outcome::default() };
    for requests in
        cluster.all(kinds::API_REQUEST_COUNT).map(ApiRequests).filter(|requests| requests.total() > 0)
    {
        resources
            .add(requests.0.name(), of(requests.total()), || requests.0.at("status.requestCount").cite());
        for calls in requests.calls() {
            let user = users.add(calls.user(), of(calls.count()), || calls.0.get("username").cite());
            for (verb, count) in calls.by_verb() {
                verbs.add(verb, of(count), || calls.0.get("byVerb").cite());
                users.add_habit(user, verb, requests.api()[0], of(count).requests);
            }
        }
    }
    let rankings = [users.ranking("user"), verbs.ranking("verb"), resources.ranking("resource")];
    rankings.into_iter().filter(|ranking| !ranking.rows.is_empty()).collect()
}
