//! A pod's containers cannot be created.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "pod-stuck",
    explanation: "Pods have stayed in ContainerCreating or a container-creation error for a while, for a \
                  reason that no other rule knows. The kubelet's error is quoted. Pods that are just \
                  starting do not count.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let draft = |pods: Vec<&Fault<'_>>| {
        let clue = &pods[0].clues[0];
        let quote =
            if clue.text().contains(' ') { format!(": {}", innermost(clue.text())) } else { String::new() };
        workload_draft(&pods, &format!("is stuck in {}{quote}", pods[0].state))
            .detail(format!(
                "The kubelet has not started {}{}.",
                some_of(pods.iter().map(|pod| pod.object.name())),
                graph.duration(pods[0].since)
            ))
            .remedy(
                "Mend what the error names. With no error, delete the pod and watch its events.",
                "Low: its controller makes a new one.",
            )
            .citing(pods[0].clues.iter().map(Clue::cite))
            .unproven_if(
                quote.is_empty(),
                format!("oc adm node-logs {} -u kubelet -u crio", pods[0].object.at("spec.nodeName")),
            )
    };
    pods_by_workload(graph, |pod| pod.is_lasting && pod.state.contains("Creat")).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn only_a_lasting_wait_counts() {
        RULE.blames(
            &waiting("console", 60, "CreateContainerError", "executable file not found"),
            "Deployment openshift-console/console",
        );
        assert_eq!(RULE.roles(&waiting("console", 2, "ContainerCreating", "")), []);
    }
}
