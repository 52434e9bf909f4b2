//! The predicates that need only the pod and the node.

use itertools::Itertools;
use mustsee_cluster::kube::{Node, Pod, required_labels, selector_text};
use mustsee_cluster::{Field, kinds};

use super::predicate::Check;
use crate::hop::Cited;

const CORDON: &str = "node.kubernetes.io/unschedulable";
/// Older PVs give their zone in these labels, and have no node affinity.
const ZONE_LABELS: [&str; 2] = ["topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"];

pub(super) fn cordon<'c>(pod: Pod<'c>, node: Node<'c>) -> Check<'c> {
    if !node.is_cordoned() || tolerates(pod, [CORDON, "", "NoSchedule"]) {
        return Check::Passes;
    }
    let words = if node.0.shows("spec.taints") { "Unschedulable:" } else { "SchedulingDisabled" };
    Check::fails(
        format!("node {} is cordoned", node.0.name()),
        [Cited(node.0.at("spec.unschedulable"), words)],
    )
}

pub(super) fn taints<'c>(pod: Pod<'c>, node: Node<'c>) -> Check<'c> {
    let parts = |taint: Field<'c>| ["key", "value", "effect"].map(|key| taint.get(key).str());
    let repels = |taint: &Field<'c>| {
        let [key, _, effect] = parts(*taint);
        effect != "PreferNoSchedule"
            && !(key == CORDON && node.is_cordoned())
            && !tolerates(pod, parts(*taint))
    };
    match node.0.at("spec.taints").items().find(repels) {
        None => Check::passes_if(node.0.shows("spec.taints")),
        Some(_) if !pod.0.shows("spec.tolerations") => Check::Unknown,
        Some(taint) => {
            let [key, value, effect] = parts(taint);
            let pair = if value.is_empty() { key.to_owned() } else { format!("{key}={value}") };
            let why = format!("it does not tolerate the taint {pair}:{effect} of node {}", node.0.name());
            Check::Fails { what: key, why, distance: 0.0, cited: vec![Cited(taint.get("key"), key)] }
        }
    }
}

fn tolerates(pod: Pod<'_>, [key, value, effect]: [&str; 3]) -> bool {
    pod.0.at("spec.tolerations").items().any(|toleration| {
        let agrees = |field, wanted| toleration.get(field).text().is_none_or(|own| own == wanted);
        agrees("effect", effect)
            && agrees("key", key)
            && (toleration.get("operator").str() == "Exists" || toleration.get("value").str() == value)
    })
}

pub(super) fn selector<'c>(pod: Pod<'c>, node: Node<'c>) -> Check<'c> {
    let selector = pod.0.at("spec.nodeSelector");
    let is_unmet =
        |(key, value): &(&str, &str)| node.0.label(key).value.is_null() || node.0.label(key).str() != *value;
    let unmet = required_labels(selector).filter(is_unmet).collect_vec();
    match unmet.first() {
        None => Check::passes_if(pod.0.shows("spec.nodeSelector")),
        Some(_) if !node.0.shows("metadata.labels") => Check::Unknown,
        Some((key, value)) => Check::Fails {
            what: key,
            why: format!("its node selector asks for {key}={value}, and {}", label_of(node, key)),
            // A node with another value is likelier to be the one that was meant.
            distance: (2 * unmet.len() + usize::from(node.0.label(key).value.is_null())) as f64,
            cited: vec![Cited(selector.get(key), key), Cited(node.0.label(key), key)],
        },
    }
}

fn label_of(node: Node<'_>, key: &str) -> String {
    match node.0.label(key) {
        label if label.value.is_null() => format!("node {} has no label {key}", node.0.name()),
        label => format!("node {} has {key}={label}", node.0.name()),
    }
}

pub(super) fn affinity<'c>(pod: Pod<'c>, node: Node<'c>) -> Check<'c> {
    let required = pod.0.at("spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution");
    match unmet_term(required, node) {
        None => Check::passes_if(pod.0.shows("spec.affinity")),
        Some(_) if !node.0.shows("metadata.labels") => Check::Unknown,
        Some((asked, cited)) => Check::fails(format!("its node affinity asks for {asked}"), [cited]),
    }
}

pub(super) fn volumes<'c>(pod: Pod<'c>, node: Node<'c>) -> Check<'c> {
    let (cluster, mut is_all_shown) = (pod.0.cluster(), pod.0.shows("spec.volumes"));
    for name in pod
        .0
        .at("spec.volumes")
        .items()
        .filter_map(|volume| volume.at("persistentVolumeClaim.claimName").text())
    {
        let claim = cluster.get(kinds::CLAIM, pod.0.namespace(), name);
        let volume =
            claim.and_then(|claim| cluster.get(kinds::VOLUME, "", claim.at("spec.volumeName").text()?));
        let Some(volume) =
            volume.filter(|volume| volume.shows("spec.nodeAffinity") && node.0.shows("metadata.labels"))
        else {
            is_all_shown = false;
            continue;
        };
        let other_zone = ZONE_LABELS.into_iter().find_map(|key| {
            let (zones, own) = (volume.label(key), node.0.label(key).text()?);
            let asked = || (format!("{key}={zones}, and {}", label_of(node, key)), Cited(zones, key));
            (!zones.text()?.split("__").contains(&own)).then(asked)
        });
        if let Some((asked, cited)) = unmet_term(volume.at("spec.nodeAffinity.required"), node).or(other_zone)
        {
            return Check::fails(
                format!("its volume {} has a node affinity for {asked}", volume.name()),
                [cited],
            );
        }
    }
    Check::passes_if(is_all_shown)
}

/// `None` if the node meets any term. Otherwise what the nearest term asks, and what the node has.
fn unmet_term<'c>(required: Field<'c>, node: Node<'c>) -> Option<(String, Cited<'c>)> {
    let unmet = |term: Field<'c>| {
        let labels = term
            .get("matchExpressions")
            .items()
            .filter(|own| !meets(*own, node.0.label(own.get("key").str())));
        let fields = term.get("matchFields").items().filter(|own| !meets(*own, node.0.at("metadata.name")));
        (labels.chain(fields).collect_vec(), term)
    };
    // A term with nothing in it matches no node.
    let terms = required
        .get("nodeSelectorTerms")
        .items()
        .filter(|term| term.entries().any(|(_, part)| !part.is_empty()));
    let Some((unmet, term)) = terms.map(unmet).min_by_key(|(unmet, _)| unmet.len()) else {
        return (!required.is_empty())
            .then(|| ("an empty term, which no node meets".to_owned(), Cited(required, "")));
    };
    let key = unmet.first()?.get("key");
    let asked = match key.str() {
        "metadata.name" => format!("the node {}", unmet[0].get("values").items().join(", ")),
        key => {
            let labels_only = term.get("matchFields").is_empty();
            format!(
                "{}, and {}",
                if labels_only { selector_text(term) } else { key.to_owned() },
                label_of(node, key)
            )
        }
    };
    Some((asked, Cited(key, key.str())))
}

fn meets(expression: Field<'_>, actual: Field<'_>) -> bool {
    let mut values = expression.get("values").items().map(|value| value.to_string());
    let (number, exists) = (|text: String| text.parse::<i64>().ok(), !actual.value.is_null());
    match expression.get("operator").str() {
        "In" => exists && values.contains(&actual.to_string()),
        "NotIn" => !exists || !values.contains(&actual.to_string()),
        "Exists" => exists,
        "DoesNotExist" => !exists,
        operator => number(actual.to_string())
            .zip(values.next().and_then(number))
            .is_some_and(|(own, limit)| if operator == "Gt" { own > limit } else { own < limit }),
    }
}
