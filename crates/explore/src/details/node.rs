//! A node's load, machine, configuration, journals and pods.

use itertools::Itertools;
use mustsee_api::{LinkTarget, Section, Source};
use mustsee_cluster::kube::{Node, Pod};
use mustsee_cluster::{Field, Object, kinds};

use super::parts::{facts, link, pods, titled};
use crate::objects::pods_of;
use crate::usage;

pub(super) fn sections(node: Node<'_>) -> Vec<Section> {
    vec![load(node), machine(node), journals(node), pods(node.0)]
}

fn load(node: Node<'_>) -> Section {
    let taint = |taint: Field<'_>| {
        let value = taint.get("value").text().map(|value| format!("={value}")).unwrap_or_default();
        format!("{}{value}:{}", taint.get("key"), taint.get("effect"))
    };
    let taints =
        Some(node.0.at("spec.taints").items().map(taint).join(", ")).filter(|taints| !taints.is_empty());
    let taints = taints.unwrap_or_else(|| if node.0.is_partial() { "unknown" } else { "none" }.into());
    let usage = usage::of(&[node], &pods_of(node.0).into_iter().map(Pod).collect_vec())
        .into_iter()
        .flatten()
        .collect_vec();
    let note =
        if usage.is_empty() { "The input does not show what its pods request." } else { usage::CAVEAT };
    Section {
        facts: facts([("Taints", taints)]),
        usage,
        note: Some(note.into()),
        ..titled("Requests against allocatable")
    }
}

fn machine(node: Node<'_>) -> Section {
    let cluster = node.0.cluster();
    let machine =
        cluster.all(kinds::MACHINE).find(|machine| machine.at("status.nodeRef.name").str() == node.0.name());
    let [current, desired] = ["currentConfig", "desiredConfig"].map(|key| node.daemon(key).str());
    let facts = facts([
        ("Instance type", node.0.label("node.kubernetes.io/instance-type").to_string()),
        ("Zone", node.0.label("topology.kubernetes.io/zone").to_string()),
        ("Machine phase", machine.map(|machine| machine.at("status.phase").to_string()).unwrap_or_default()),
        ("MCD state", ["state", "reason"].iter().filter_map(|key| node.daemon(key).text()).join(": ")),
        ("Current config", current.to_owned()),
        ("Desired config", if desired == current { "" } else { desired }.to_owned()),
    ]);
    let related = [machine, node.pool().map(|pool| pool.0), cluster.get(kinds::MACHINE_CONFIG, "", current)];
    let to = |object: Object<'_>| {
        link(
            format!("{} {}", object.kind().name, object.name()),
            LinkTarget::Object(object.subject().clone()),
        )
    };
    let note = machine.is_none().then(|| "The input has no Machine for it.".to_owned());
    Section {
        facts,
        links: related.into_iter().flatten().map(to).collect(),
        note,
        ..titled("Machine and config")
    }
}

fn journals(node: Node<'_>) -> Section {
    let logs = node.0.cluster().logs_of_node(node.0.name());
    let links = logs.iter().sorted_by_key(|log| log.node.is_none()).map(|log| {
        let shared = if log.node.is_none() { " (several nodes)" } else { "" };
        link(format!("{}{shared}", log.writer.name()), LinkTarget::File(Source::file(&log.member.path)))
    });
    let note = logs.is_empty().then(|| "No journal of this node was collected.".to_owned());
    Section { links: links.collect(), note, ..titled("Journals and dmesg") }
}
