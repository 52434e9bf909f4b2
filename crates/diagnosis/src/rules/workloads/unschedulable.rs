//! No node can take a pod.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "unschedulable",
    explanation: "Pods have been unschedulable for a while, and no dead node, drain or claim explains it. \
                  With no worker node at all, they are one finding. A pod that waits a few minutes during a \
                  rollout does not count.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let is_unscheduled = |pod: &Fault<'_>| pod.object.condition_is("PodScheduled", "False").is_some();
    let cluster = graph.cluster;
    let has_no_workers = cluster.has(kinds::NODE)
        && cluster.nodes().all(|node| node.is_control_plane() && !node.roles().contains(&"worker"));
    let pods = graph.faults_of(kinds::POD).filter(|pod| is_unscheduled(pod));
    let draft = |pods: Vec<&Fault<'_>>| {
        let clue = &pods[0].clues[0];
        let reasons = clue.text().split(" preemption:").next().unwrap_or_default();
        let draft = workload_draft(&pods, &format!("cannot be scheduled: {}", brief(reasons)))
            .detail(format!(
                "Waiting: {}. The scheduler gives a reason for each node; the control plane's own taint is \
                 normal.",
                some_of(pods.iter().map(|pod| pod.object.name()))
            ))
            .remedy("Add nodes or room, or correct the node selector, tolerations or replica count.", "Low.")
            .citing(pods.iter().map(|pod| pod.clues[0].cite()));
        if !has_no_workers || pods.len() == 1 {
            return draft;
        }
        let title = format!(
            "The cluster has no worker nodes, so {} cannot be scheduled",
            count_of(pods.len(), "pod")
        );
        Draft { subject: kinds::POOL.subject("", "worker"), title, ..draft }
            .remedy("Boot the workers, and check that they reach the API and their Ignition source.", "Low.")
    };
    grouped(pods, |pod| (!has_no_workers).then(|| pod.object.workload().subject())).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_long_wait_counts_and_a_short_one_does_not() {
        let for_minutes = |age| {
            let status = json!({
                "phase": "Pending",
                "conditions": [
                    condition("PodScheduled=False", age, "Unschedulable", "0/6 nodes are available: 6 Insufficient cpu."),
                ],
            });
            healthy().patch("Pod", "console", json!({"spec": {"nodeName": null}, "status": status})).clone()
        };
        RULE.blames(&for_minutes(60), "Deployment openshift-console/console");
        assert_eq!(RULE.roles(&for_minutes(2)), []);
    }
}
