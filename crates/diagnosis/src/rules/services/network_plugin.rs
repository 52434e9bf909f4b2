//! The network plug-in's pods are crashing.

use crate::graph::is_network_plugin;
use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "network-plugin",
    explanation: "Pods of OVN-Kubernetes, the SDN, Multus or another plug-in crash, and what lacks a \
                  network because of that is folded in. An MTU error goes to the network configuration. A \
                  DaemonSet that is short only by dead nodes does not count.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let is_crashing = |pod: &Fault<'_>| {
        is_network_plugin(pod.object)
            && (pod.state.contains("CrashLoop")
                || pod.state.contains("Error") && !pod.state.contains("Create"))
    };
    let mtu = pattern!(r"interface MTU \((\d+)\) is too small for specified overlay MTU \((\d+)\)");
    let unplugged = graph.hits(pattern!(concat!(
        r"(?i)NetworkPluginNotReady|network is not ready|No CNI configuration|CNI request",
        r"|pod (?:network )?sandbox|readiness ?indicator"
    )));
    let draft = |pods: Vec<&Fault<'_>>| {
        let nodes = pods.iter().filter_map(|pod| Some(pod.pod()?.node_name())).unique().collect_vec();
        let is_there = |hit: &&Hit<'_, '_>| {
            hit.fault.pod().is_none_or(|pod| nodes.contains(&pod.node_name()))
                && hit.fault.object.workload() != pods[0].object.workload()
        };
        let is_everywhere = nodes.len() > 1 && nodes.len() >= graph.cluster.nodes().len();
        let scope = if is_everywhere {
            "Every node fails, which points at the configuration or the release.".into()
        } else {
            format!("It fails on {}.", some_of(nodes.iter().copied()))
        };
        let draft = workload_draft(
            &pods,
            &format!("is crashing, so pods get no network: {}", innermost(pods[0].clues[0].text())),
        )
        .detail(scope)
        .remedy(
            "Mend what its last fatal line names. If one node alone fails, delete that pod first.",
            "Pods on a node lose their connections for a moment when its plug-in restarts.",
        )
        .covering(unplugged.iter().filter(is_there).map(Hit::subject))
        .citing(pods.iter().take(2).map(|pod| pod.clues[0].cite()));
        let Some(hit) = pods.iter().find_map(|pod| pod.hit(mtu)) else { return draft };
        let title = format!(
            "The overlay MTU of {} does not fit the nodes' interface MTU of {}, so {} crashes",
            hit.part(2),
            hit.part(1),
            draft.subject.name
        );
        let draft = Draft {
            subject: kinds::NETWORK_OPERATOR.subject("", "cluster"),
            title,
            rests_on: Vec::new(),
            ..draft
        };
        draft
            .remedy(
                "Raise the interface MTU, or lower the overlay's to 100 bytes below it.",
                "An MTU migration reboots every node twice.",
            )
            .citing([hit.cite()])
    };
    pods_by_workload(graph, is_crashing).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn an_mtu_error_goes_to_the_configuration() {
        let mut sketch = crashing("ovnkube-node", "Error");
        sketch.log(
            "openshift-ovn-kubernetes",
            "ovnkube-node-b4xzq",
            &[(2, "F0312 x] interface MTU (1400) is too small for specified overlay MTU (1458)")],
        );
        RULE.blames(&sketch, "Network cluster");
        assert_eq!(
            RULE.roles(
                sketch
                    .set("Node", "master-0", condition("Ready=Unknown", 90, "", ""))
                    .remove("Pod", "ovnkube")
            ),
            []
        );
    }
}
