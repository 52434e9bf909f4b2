//! A node's network plug-in does not answer, although the node is Ready.

use crate::graph::is_network_plugin;
use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "cni-socket",
    explanation: "Pods stay in ContainerCreating because the plug-in's socket on their node refuses \
                  connections or is missing. Failed name look-ups and empty endpoints only follow from it. \
                  It needs no ClusterVersion. Sandbox errors in the minutes after a reboot do not count.",
    needs: Needs::Kinds(&[kinds::POD, kinds::EVENT]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let mut hits =
        graph.hits(pattern!(r"dial unix (\S+?):? connect: (connection refused|no such file or directory)"));
    hits.retain(|hit| {
        hit.fault.pod().is_some_and(|pod| pod.phase() == "Pending" || pod.is_terminating())
            && pattern!("(?i)cni|sandbox").is_match(hit.clue.text())
    });
    let Some(hit) = hits.first() else { return Vec::new() };
    let names = hits.iter().filter_map(|hit| Some(hit.fault.pod()?.node_name())).unique().collect_vec();
    let nodes = names.iter().map(|name| kinds::NODE.subject("", name)).collect_vec();
    let plugins = graph.faults_of(kinds::POD).filter(|pod| {
        is_network_plugin(pod.object) && pod.pod().is_some_and(|pod| names.contains(&pod.node_name()))
    });
    let is_lasting =
        hits.iter().any(|hit| hit.fault.is_lasting || graph.has_lasted(hit.fault.since, Span::minutes(5)));
    let cause = Draft::new(
        if is_lasting { Standing::Cause } else { Standing::Young },
        &nodes[0],
        format!(
            "{} cannot give pods a network: {} answers \"{}\"",
            nodes_phrase(&nodes),
            hit.part(1),
            hit.part(2)
        ),
    )
    .detail(format!(
        "The network plug-in is not serving there, so {} cannot start. Their Services have no endpoints, \
         and look-ups of those names fail.",
        some_of(subjects(&hits).map(|pod| pod.name.as_str()))
    ))
    .remedy(
        "Read the log of the network plug-in's pod on that node, then restart that pod.",
        "Pods on the node lose their connections for a moment.",
    )
    .since(hit.fault.since)
    .covering(subjects(&hits))
    .resting_on(plugins.map(Fault::subject))
    .citing(hits.iter().map(Hit::cite));
    let texts = graph
        .cluster
        .bundle()
        .members()
        .iter()
        .filter(|member| {
            !member.path.contains("namespaces/") && member.path.ends_with(".log") && member.size < 8 << 20
        })
        .take(20);
    let look_up = texts
        .flat_map(|member| {
            ["Could not resolve host", "no such host"].map(|words| graph.cluster.cite_file(member, words))
        })
        .find(|source| source.line.is_some());
    let lead = look_up.filter(|_| is_lasting).map(|source| {
        Draft::new(
            Standing::FalseLead,
            hit.subject(),
            "A failed DNS look-up does not mean that DNS is broken",
        )
        .detail("A Service whose pods never started has no address to give.")
        .citing([source])
    });
    [cause].into_iter().chain(lead).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_refusing_socket_blames_the_node_once_it_has_lasted() {
        let refused = "Failed create pod sandbox: CNI request: dial unix /run/cni/server.sock: connect: \
                       connection refused";
        let for_minutes = |age| {
            waiting("console", age, "ContainerCreating", refused)
                .patch("Pod", "console", json!({"status": {"phase": "Pending"}}))
                .remove("ClusterVersion", "")
                .clone()
        };
        RULE.blames(&for_minutes(30), "Node master-0");
        assert_eq!(RULE.roles(&for_minutes(1)), []);
    }
}
