//! A node has run out of disk, memory or process IDs.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "node-pressure",
    explanation: "A node reports pressure at capture time, so the kubelet evicts pods and takes no new \
                  ones. Pods that were evicted long ago do not count.",
    needs: Needs::Kinds(&[kinds::NODE]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let pressed = graph.faults_of(kinds::NODE).filter_map(|fault| {
        Some((
            fault,
            ["DiskPressure", "MemoryPressure", "PIDPressure"]
                .into_iter()
                .find_map(|name| fault.object.condition_is(name, "True"))?,
        ))
    });
    let groups = grouped(pressed, |(_, pressure)| pressure.name());
    let drafts = groups.map(|group| {
        let (first, pressure) = group[0];
        let nodes = group.iter().map(|(fault, _)| fault.subject().clone()).collect_vec();
        let is_there = |pod: &&Fault<'_>| {
            pod.pod().is_some_and(|pod| nodes.iter().any(|node| node.name == pod.node_name()))
        };
        let starved = graph
            .hits(pattern!(r"(?i)no space left|low on resource|node had condition|-pressure|\bevicted\b"));
        let is_new_there = |pod: &&Fault<'_>| pod.since >= pressure.since() && is_there(pod);
        let owners = graph.cluster.pods().filter(|pod| {
            pod.0.at("status.reason").str() == "Evicted"
                && nodes.iter().any(|node| node.name == pod.node_name())
        });
        Draft::new(
            if first.is_lasting { Standing::Everyday } else { Standing::Young },
            first.subject(),
            format!("{} reported {}", nodes_phrase(&nodes), pressure.name()),
        )
        .detail(format!(
            "The kubelet evicts pods there and accepts no new ones{}.",
            graph.duration(pressure.since())
        ))
        .remedy(
            "Find and remove what uses it up, or enlarge the node or its disk.",
            "Pruning images makes pods pull them again.",
        )
        .since(pressure.since())
        .covering(
            nodes
                .iter()
                .chain(subjects(&starved))
                .chain(graph.faults_of(kinds::POD).filter(is_new_there).map(Fault::subject)),
        )
        .covering(owners.map(|pod| pod.0.workload().subject()))
        .citing(group.iter().map(|(_, pressure)| pressure.cite()))
    });
    drafts.collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn pressure_counts_only_while_it_lasts() {
        let reporting = |state| healthy().set("Node", "worker-2", condition(state, 40, "", "disk")).clone();
        RULE.blames(&reporting("DiskPressure=True"), "Node worker-2");
        assert_eq!(RULE.roles(&reporting("DiskPressure=False")), []);
    }
}
