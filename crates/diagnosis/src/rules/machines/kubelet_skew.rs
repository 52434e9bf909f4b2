//! Kubelets are further behind the API server than is supported.

use mustsee_cluster::kube::{Minor, Node};

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "kubelet-skew",
    explanation: "Computed from the versions: a kubelet may be one minor behind on an odd 4.y and two on an \
                  even one. There is one finding a pool, with the node count and the lowest allowed \
                  version. The skew that every update passes through does not count.",
    needs: Needs::Kinds(&[kinds::NODE, kinds::CLUSTER_OPERATOR]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let cluster = graph.cluster;
    let stated =
        cluster.operator("kube-apiserver").and_then(|operator| operator.operand_version("kube-apiserver"));
    let Some(server) = stated.and_then(|stated| Minor::parse(stated.str())) else { return Vec::new() };
    // OpenShift 4.y is Kubernetes 1.(y+13).
    let allowed = match cluster.release() {
        Some(Minor(5, minor)) => 1 + minor % 3,
        _ => 1 + server.1 % 2,
    };
    let lowest = Minor(1, server.1.saturating_sub(allowed));
    let behind = cluster.nodes().filter(|node| node.kubelet_minor().is_some_and(|kubelet| kubelet < lowest));
    let draft = |nodes: Vec<Node<'_>>| {
        let pool = nodes[0].pool();
        let oldest = nodes.iter().copied().min_by_key(|node| node.kubelet_minor()).unwrap_or(nodes[0]);
        let is_paused = pool.is_some_and(|pool| pool.is_paused());
        let place = pool
            .map(|pool| format!(" of {}pool {}", if is_paused { "paused " } else { "" }, pool.0.name()))
            .unwrap_or_default();
        let title = format!(
            "{}{place} run kubelet {}, and API server {server} needs at least {lowest}",
            count_of(nodes.len(), "node"),
            oldest.kubelet_version()
        );
        let subject = pool.map_or(oldest.0, |pool| pool.0).subject();
        let remedy = if is_paused {
            how_to_unpause(&subject.name)
        } else {
            "Let these nodes update, or replace them.".into()
        };
        let draft = Draft::new(
            if is_between_steps(graph) { Standing::Risk } else { Standing::Cause },
            subject,
            title,
        )
        .detail(format!(
            "ClusterVersion completes without waiting for workers, so they fell behind unnoticed. OpenShift \
             supports kubelets from {lowest} on this release, and refuses the next minor update."
        ))
        .remedy(remedy, "Every node of the pool drains and reboots.")
        .citing(pool.filter(|_| is_paused).map(|pool| pool.0.at("spec.paused").cite()))
        .citing([oldest.kubelet_version().cite()].into_iter().chain(stated.map(|stated| stated.cite())));
        draft
            .covering(nodes.iter().map(|node| node.0.subject()).filter(|node| graph.place(node).is_none()))
            .covering(subjects(&graph.hits(pattern!("(?i)kubelet (?:minor )?version"))))
    };
    grouped(behind, |node| node.pool().map(|pool| pool.0.name())).map(draft).collect()
}

/// An update that is moving may yet close the gap.
fn is_between_steps(graph: &Graph<'_>) -> bool {
    graph.situation.phase == Phase::Updating && !graph.situation.is_overdue
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn three_behind_is_a_cause_and_two_is_allowed_on_an_even_release() {
        let with_kubelet = |version| {
            healthy()
                .patch("Node", "worker", json!({"status": {"nodeInfo": {"kubeletVersion": version}}}))
                .clone()
        };
        let title = RULE.blames(&with_kubelet("v1.26.3"), "MachineConfigPool worker").title;
        assert!(title.contains("3 nodes") && title.contains("at least 1.27"), "{title}");
        assert_eq!(RULE.roles(&with_kubelet("v1.27.3")), []);
    }
}
