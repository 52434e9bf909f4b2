//! Changes from an object's own metadata, and which of them are routine.

use mustsee_api::{Author, ChangeAction, ConfigChange, Span, Time};
use mustsee_cluster::kube::{Write, flattened};
use mustsee_cluster::openshift::namespaces::{CONFIG, is_platform};
use mustsee_cluster::{Object, Value, kinds};

use super::{Window, change, value};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
/// A write this soon after the creation is the creation.
const AT_CREATION: Span = Span::seconds(1);
/// They only keep books, whatever they write.
const KUBERNETES_OWN: [&str; 4] = ["kube-controller-manager", "kubelet", "kube-scheduler", "kube-apiserver"];

pub(super) fn changes(object: Object<'_>, window: &Window, routine: &mut usize) -> Vec<ConfigChange> {
    let written = times_in(object, "time", window);
    if written + times_in(object, "creationTimestamp", window) == 0 {
        return Vec::new();
    }
    let is_runtime = object.kind().is_state() || object.kind().is_stamped();
    if is_runtime && !object.may_have_deliberate_write() {
        *routine += written.max(1);
        return Vec::new();
    }
    let (writes, created) = (object.writes(), object.created());
    let is_creation = |write: &Write<'_>| created.is_some_and(|created| write.at - created <= AT_CREATION);
    let mut changes = Vec::new();
    for write in writes.iter().filter(|write| window.contains(&write.at)) {
        if is_routine(write) {
            *routine += 1;
        } else {
            changes.push(of_write(write, is_creation(write)));
        }
    }
    // Its creator has written it again since, or the input has no managedFields.
    if let Some(at) = created.filter(|at| window.contains(at) && !writes.iter().any(is_creation)) {
        let is_derived = !object.at("metadata.ownerReferences").is_empty()
            || is_rendered(object)
            || is_housekeeping(object);
        if is_derived && writes.iter().all(is_routine) {
            *routine += 1;
        } else {
            changes.push(change(
                object.subject(),
                at,
                ChangeAction::Created,
                object.at("metadata.creationTimestamp").cite(),
            ));
        }
    }
    changes
}

/// How many values of `key` lie in the window. Looking at the text spares parsing most objects.
pub(super) fn times_in(object: Object<'_>, key: &str, window: &Window) -> usize {
    let text = object.text();
    let values = memchr::memmem::find_iter(text.as_bytes(), key).filter_map(|at| {
        let rest = text[at + key.len()..].trim_start_matches('"').strip_prefix(':')?;
        Time::parse(rest.trim_start_matches([' ', '"', '\'']).get(.."2025-03-12T09:30:00Z".len())?)
    });
    values.filter(|at| window.contains(at)).count()
}

fn is_routine(write: &Write<'_>) -> bool {
    let object = write.object;
    let is_metadata = || write.fields.iter().all(|(path, _)| path.starts_with("metadata"));
    match write.author {
        _ if write.fields.is_empty() => true,
        Author::Person | Author::GitOps => false,
        Author::Installer => true,
        _ if object.kind().is_state() || object.kind().is_stamped() || is_metadata() => true,
        Author::Controller => {
            KUBERNETES_OWN.contains(&&*write.manager) || is_housekeeping(object) || is_rendered(object)
        }
        Author::Program => is_housekeeping(object) && !object.at("metadata.generateName").is_empty(),
        Author::Update | Author::Olm | Author::Unknown => false,
    }
}

/// What controllers rotate or hand to every namespace. A ConfigMap that matters shows by its revisions.
fn is_housekeeping(object: Object<'_>) -> bool {
    match object.kind() {
        kinds::SECRET | kinds::CONFIG_MAP if object.namespace() == CONFIG => false,
        kinds::SECRET => {
            is_platform(object.namespace()) || !object.at("type").str().eq_ignore_ascii_case("Opaque")
        }
        kinds::CONFIG_MAP => {
            is_platform(object.namespace())
                || object.at("data").entries().all(|(key, _)| key.ends_with(".crt"))
        }
        kinds::SERVICE_ACCOUNT => true,
        kinds::ROLE_BINDING => object.name().starts_with("system:"),
        _ => false,
    }
}

/// It is listed as a revision of its MCP.
fn is_rendered(object: Object<'_>) -> bool {
    object.kind() == kinds::MACHINE_CONFIG && object.name().starts_with("rendered-")
}

fn of_write(write: &Write<'_>, is_creation: bool) -> ConfigChange {
    let object = write.object;
    let fields: Vec<_> = write.fields.iter().filter(|(path, _)| !path.ends_with(LAST_APPLIED)).collect();
    // What was last applied is the old state for whoever wrote afterwards in another way.
    let applied = serde_json::from_str::<Value>(object.annotation(LAST_APPLIED).str()).unwrap_or_default();
    let applied = flattened(&applied, "");
    let with_value = |(path, new): &&(String, String)| {
        let new = mustsee_cluster::decode::data_url(new).unwrap_or_else(|| new.clone());
        let old = applied.get(path).filter(|old| **old != new).cloned();
        value(path, &[old.clone(), Some(new)], old.is_some())
    };
    let mut values: Vec<_> =
        fields.iter().filter(|_| object.kind() != kinds::SECRET).map(with_value).collect();
    values.sort_by_key(|value| (!value.is_old_known, value.path.starts_with("metadata")));
    let action = if is_creation { ChangeAction::Created } else { ChangeAction::Changed };
    ConfigChange {
        by: write.manager.clone(),
        author: write.author,
        fields: fields.into_iter().map(|(path, _)| path.clone()).collect(),
        values,
        ..change(object.subject(), write.at, action, write.cite())
    }
}
