//! Helpers for rules that find one fault on many objects.

use std::collections::BTreeMap;

use mustsee_api::{Subject, count_of};
use mustsee_cluster::kube::Node;
use mustsee_cluster::{LogLine, kinds};

use crate::draft::{Draft, Standing};
use crate::graph::{Fault, Graph, Hit};
use crate::text::some_of;

pub(crate) const MACHINE_CONFIG_NAMESPACE: &str = "openshift-machine-config-operator";

/// Groups in the order of their keys, so that findings do not depend on hashing. No group is empty.
pub(crate) fn grouped<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = Vec<T>> {
    let mut groups: BTreeMap<K, Vec<T>> = BTreeMap::new();
    items.into_iter().for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups.into_values()
}

/// Failing pods that `test` picks, by workload.
pub(crate) fn pods_by_workload<'g, 'c>(
    graph: &'g Graph<'c>,
    test: impl Fn(&Fault<'c>) -> bool,
) -> impl Iterator<Item = Vec<&'g Fault<'c>>> {
    grouped(graph.faults_of(kinds::POD).filter(move |pod| test(pod)), |pod| {
        // Where the owner was not collected, its pods still name it.
        let workload = pod.object.workload();
        let owner = workload.at("metadata.ownerReferences").item_with("apiVersion", "apps/v1");
        (
            workload.namespace(),
            workload.kind().name,
            owner.map_or(workload.name(), |owner| owner.get("name").str()),
        )
    })
}

/// A draft about the workload of `pods`. Its title is the workload's name, then `predicate`.
pub(crate) fn workload_draft(pods: &[&Fault<'_>], predicate: &str) -> Draft {
    let workload = pods[0].object.workload();
    let standing = if pods.iter().any(|pod| pod.is_lasting) { Standing::Everyday } else { Standing::Young };
    let since = pods.iter().filter_map(|pod| pod.since).min();
    Draft::new(standing, workload.subject(), format!("{} {predicate}", workload.subject()))
        .since(since)
        .shared_by(pods.iter().map(|pod| pod.subject()))
}

pub(crate) fn subjects<'h>(hits: &'h [Hit<'_, '_>]) -> impl Iterator<Item = &'h Subject> + Clone {
    hits.iter().map(Hit::subject)
}

/// `Node a` or `7 nodes (a, b, c and 4 more)`.
pub(crate) fn nodes_phrase(nodes: &[Subject]) -> String {
    match nodes {
        [only] => format!("Node {}", only.name),
        _ => format!(
            "{} ({})",
            count_of(nodes.len(), "node"),
            some_of(nodes.iter().map(|node| node.name.as_str()))
        ),
    }
}

pub(crate) fn how_to_unpause(pool: &str) -> String {
    let patch = r#"'{"spec":{"paused":false}}'"#;
    format!("In a maintenance window: `oc patch mcp/{pool} --type=merge -p {patch}`")
}

/// What the machine-config daemon reports for a node: on the node, or in a pool's message when the node was not collected.
pub(crate) struct Report<'g, 'c> {
    pub node: Subject,
    pub reason: String,
    pub hit: Hit<'g, 'c>,
}

pub(crate) fn node_reports<'g, 'c>(graph: &'g Graph<'c>, pattern: &regex::Regex) -> Vec<Report<'g, 'c>> {
    let on_nodes = graph.faults_of(kinds::NODE).filter_map(|node| node.hit(pattern));
    let mut reports: Vec<_> = on_nodes
        .map(|hit| Report { node: hit.subject().clone(), reason: hit.clue.text().to_owned(), hit })
        .collect();
    for reporter in graph.faults.iter().filter(|fault| fault.is_headline()) {
        let Some(hit) = reporter.hit(pattern) else { continue };
        for found in mustsee_cluster::pattern!(r#"Node (\S+) is reporting: \\*"(.*?)\\*"(?:, |[\])\\"]*$)"#)
            .captures_iter(hit.clue.text())
        {
            let node = kinds::NODE.subject("", &found[1]);
            if pattern.is_match(&found[2]) && reports.iter().all(|report| report.node != node) {
                reports.extend(reporter.hit(pattern).map(|hit| Report {
                    node,
                    reason: found[2].replace("\\\"", "\""),
                    hit,
                }));
            }
        }
    }
    reports
}

/// A cause on the reported nodes. Its title is their names, then `predicate`.
pub(crate) fn node_draft(reports: &[Report<'_, '_>], predicate: &str) -> Draft {
    let nodes: Vec<Subject> = reports.iter().map(|report| report.node.clone()).collect();
    Draft::new(Standing::Cause, &nodes[0], format!("{} {predicate}", nodes_phrase(&nodes)))
        .since(reports[0].hit.fault.since)
        .covering(nodes.iter().chain(reports.iter().map(|report| report.hit.subject())))
        .citing(reports.iter().take(2).map(|report| report.hit.cite()))
}

/// The last lines of the logs of the machine-config pods whose name starts with `prefix`, on `node` if one is given.
pub(crate) fn machine_config_log<'c>(
    graph: &Graph<'c>,
    prefix: &str,
    node: Option<Node<'_>>,
) -> Vec<LogLine<'c>> {
    let cluster = graph.cluster;
    let is_there = |pod: &str| {
        node.is_none_or(|node| {
            cluster
                .get(kinds::POD, MACHINE_CONFIG_NAMESPACE, pod)
                .is_some_and(|pod| pod.at("spec.nodeName").str() == node.0.name())
        })
    };
    let mut logs: Vec<_> = cluster
        .logs()
        .filter(|(namespace, pod, log)| {
            *namespace == MACHINE_CONFIG_NAMESPACE
                && pod.starts_with(prefix)
                && !log.container.contains("proxy")
                && is_there(pod)
        })
        .collect();
    logs.sort_by_key(|(_, pod, log)| (log.age, *pod));
    logs.into_iter().flat_map(|(.., log)| cluster.tail(log, 4000)).collect()
}
