//! The writes in audit logs: a few for each object, and those that people made.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use mustsee_api::{Author, ChangeAction, ConfigChange, Edit, Source, Subject, Time, shorten};
use mustsee_bundle::MemberId;
use mustsee_cluster::kube::is_by_hand;
use mustsee_cluster::{Cluster, Kind, kinds};
use rustc_hash::FxHashMap;

use super::request::Request;
use crate::incidents::{Change, ChangeKind};
use crate::track::lane_subject;

const MOST_OBJECTS: usize = 100_000;
const MOST_EDITS: usize = 5000;
const KEPT_LATEST: usize = 3;
const VERBS: [&str; 5] = ["create", "update", "patch", "delete", "deletecollection"];

#[derive(Clone)]
struct Write {
    at: Time,
    by: Rc<str>,
    verb: &'static str,
    is_by_person: bool,
    log: MemberId,
    line: u64,
}

#[derive(Default)]
pub struct Changes {
    by_object: FxHashMap<String, Vec<Write>>,
    /// The latest, by time and then by line.
    by_people: BTreeMap<(Time, MemberId, u64), (String, Write)>,
    pub dropped_edits: usize,
}

/// As `oc get` takes it, and then its name. A deleted collection has no name.
fn object_name(resource: &str, group: &str, namespace: &str, name: &str) -> String {
    let (dot, slash) = (if group.is_empty() { "" } else { "." }, if namespace.is_empty() { "" } else { "/" });
    shorten(&format!("{resource}{dot}{group} {namespace}{slash}{name}"), 300)
}

impl Changes {
    pub(super) fn add(&mut self, request: &Request<'_>, at: Time, log: MemberId, line: u64) -> Option<()> {
        let (verb, target) = (VERBS.into_iter().find(|verb| *verb == request.verb)?, &request.object_ref);
        // Reviews and tokens are stored nowhere, and the others are written all the time.
        let is_noise = target.resource.ends_with("reviews")
            || matches!(&*target.resource, "" | "leases" | "events")
            || !matches!(&*target.subresource, "" | "scale" | "eviction" | "finalize" | "approval");
        if is_noise || !(200..300).contains(&request.response_status.code) || request.uri.contains("dryRun=")
        {
            return None;
        }
        let (user, tool) =
            (&*request.user.username, request.user_agent.split(['/', ' ']).next().unwrap_or_default());
        let is_by_person =
            !(user.is_empty() || user.starts_with("system:")) || (user == "system:admin" && is_by_hand(tool));
        let acting = Some(&request.impersonated_user.username)
            .filter(|other| !other.is_empty())
            .map(|other| format!(" as {other}"));
        let by = shorten(&format!("{user}{} ({tool})", acting.unwrap_or_default()), 200).into();
        let write = Write {
            at,
            by,
            verb: if target.subresource == "eviction" { "evict" } else { verb },
            is_by_person,
            log,
            line,
        };
        // A request about a namespace names it twice.
        let namespace = if target.resource == "namespaces" { "" } else { &target.namespace };
        let object = object_name(&target.resource, &target.api_group, namespace, &target.name);
        if is_by_person {
            self.by_people.insert((at, log, line), (object.clone(), write.clone()));
            if self.by_people.len() > MOST_EDITS {
                self.by_people.pop_first();
                self.dropped_edits += 1;
            }
        }
        if !self.is_full() || self.by_object.contains_key(&object) {
            keep(self.by_object.entry(object).or_default(), write);
        }
        Some(())
    }

    pub fn is_full(&self) -> bool {
        self.by_object.len() >= MOST_OBJECTS
    }

    pub fn by_people(&self, cluster: &Cluster) -> Vec<Edit> {
        self.by_people.values().map(|(object, write)| write.edit(cluster, object)).collect()
    }

    pub fn of(&self, cluster: &Cluster, subject: &Subject) -> Vec<Edit> {
        let name = |name| {
            object_name(
                &Kind::of(subject).plural(),
                &subject.group,
                subject.namespace.as_deref().unwrap_or_default(),
                name,
            )
        };
        let (own, all) = (name(&subject.name), name(""));
        let collections =
            self.by_object.get(&all).into_iter().flatten().filter(|write| write.verb == "deletecollection");
        let writes = self.by_object.get(&own).into_iter().flatten().map(|write| write.edit(cluster, &own));
        writes.chain(collections.map(|write| write.edit(cluster, &all))).collect()
    }

    pub(crate) fn as_config_changes(&self, cluster: &Cluster) -> impl Iterator<Item = ConfigChange> {
        let known: FxHashMap<_, _> = cluster
            .kinds()
            .chain(kinds::KNOWN.iter().copied())
            .map(|kind| ((kind.plural(), kind.group), kind))
            .collect();
        self.by_people(cluster).into_iter().map(move |edit| {
            let (resource, name) = edit.object.split_once(' ').unwrap_or_default();
            let ((plural, group), (namespace, name)) = (
                resource.split_once('.').unwrap_or((resource, "")),
                name.split_once('/').unwrap_or(("", name)),
            );
            let kind = known.get(&(plural.to_owned(), group)).copied().unwrap_or(Kind::new(group, plural));
            let action = match &*edit.verb {
                "create" => ChangeAction::Created,
                "update" | "patch" => ChangeAction::Changed,
                _ => ChangeAction::Deleted,
            };
            let change = crate::changes::change(&kind.subject(namespace, name), edit.at, action, edit.source);
            ConfigChange { by: edit.by, author: Author::Person, ..change }
        })
    }

    /// People's edits, by time.
    pub(crate) fn for_incidents(&self, cluster: &Cluster) -> Vec<Change> {
        let change = |edit: Edit| {
            let text = format!("{}: {} {}", edit.by, edit.verb, edit.object);
            Change::new(ChangeKind::Edit, edit.at, &lane_subject("Edits", "by people"), text, edit.source)
        };
        self.by_people(cluster).into_iter().map(change).collect_vec()
    }
}

/// The latest few, and beside them the last deletion and the last change by a person.
fn keep(writes: &mut Vec<Write>, write: Write) {
    writes.insert(writes.partition_point(|known| known.at > write.at), write);
    let deletion = writes.iter().position(|write| write.verb.starts_with("delete") || write.verb == "evict");
    let (by_person, mut indexes) = (writes.iter().position(|write| write.is_by_person), 0..);
    writes.retain(|_| {
        let index = indexes.next();
        index < Some(KEPT_LATEST) || index == deletion || index == by_person
    });
}

impl Write {
    fn edit(&self, cluster: &Cluster, object: &str) -> Edit {
        let source = Source {
            path: cluster.bundle().member(self.log).path.clone(),
            line: Some(self.line),
            text: Some("\"requestURI\"".into()),
        };
        Edit {
            at: self.at,
            by: self.by.to_string(),
            verb: self.verb.to_owned(),
            object: object.to_owned(),
            source,
        }
    }
}
