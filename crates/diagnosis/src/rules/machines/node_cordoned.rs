//! A node that someone cordoned uses up its pool's allowance.

use mustsee_cluster::kube::Node;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "node-cordoned",
    explanation: "A node is cordoned although it is not being updated. A pool updates only while fewer than \
                  `maxUnavailable` nodes are out, so this can halt it. A cordon that belongs to an update \
                  does not count.",
    needs: Needs::Kinds(&[kinds::NODE]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let cordoned = graph
        .faults_of(kinds::NODE)
        .filter(|fault| fault.state == "Cordoned" && Node(fault.object).daemon("state").str() != "Working")
        .collect_vec();
    let nodes = cordoned.iter().map(|fault| fault.subject().clone()).collect_vec();
    let draft = |first: &&Fault<'_>| {
        // A failing node is the better reason for a halted pool.
        Draft::new(
            if graph.faults_of(kinds::NODE).any(|node| node.is_lasting) {
                Standing::Risk
            } else {
                Standing::Latent
            },
            first.subject(),
            format!("{} stayed cordoned outside any update", nodes_phrase(&nodes)),
        )
        .detail(
            "A cordoned node takes no pods, and counts against its pool's `maxUnavailable`, which is 1 by \
             default.",
        )
        .remedy(
            format!("If its maintenance is over: `oc adm uncordon {}`", first.object.name()),
            "Pods are scheduled there again.",
        )
        .confidence(Confidence::Probable)
        .since(first.since)
        .covering(&nodes)
        .citing(cordoned.iter().map(|fault| fault.clues[0].cite()))
    };
    cordoned.first().map(draft).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn only_a_cordon_outside_an_update_counts() {
        let mut sketch = healthy();
        assert_eq!(
            RULE.roles(sketch.patch("Node", "worker-0", json!({"spec": {"unschedulable": true}}))),
            [Role::Risk]
        );
        assert_eq!(
            RULE.roles(sketch.patch("Node", "worker-0", daemon_says(&[("desiredConfig", "new")]))),
            []
        );
    }
}
