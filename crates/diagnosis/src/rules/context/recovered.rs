//! Old failures that look alarming in a list of pods.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "recovered",
    explanation: "Failed installer, pruner and job pods and evicted pods stay listed after their work was \
                  retried. They are noted as history. A pod that is failing now is never among them.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let is_history = |pod: &mustsee_cluster::kube::Pod<'_>| {
        pod.phase() == "Failed" && graph.fault(pod.0.workload()).is_none()
    };
    let is_quiet = |pod: &mustsee_cluster::kube::Pod<'_>| {
        graph.faults_of(kinds::CLUSTER_OPERATOR).all(|fault| {
            !mustsee_cluster::kube::Operator(fault.object).namespaces().contains(pod.0.namespace())
        })
    };
    let failed = graph.cluster.pods().filter(is_history).filter(is_quiet).collect_vec();
    let note = |first: &mustsee_cluster::kube::Pod<'_>| {
        Draft::new(
            Standing::Note,
            first.0.subject(),
            format!(
                "{} ended in failure earlier, and nothing is failing for it now",
                count_of(failed.len(), "pod")
            ),
        )
        .detail(
            "A finished pod stays listed until it is pruned. No workload or operator that owns these \
             reports trouble.",
        )
        .covering(failed.iter().skip(1).map(|pod| pod.0.subject()))
        .citing(failed.iter().map(|pod| pod.0.at("status.phase").cite()))
    };
    failed.first().map(note).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_failed_pod_is_history_unless_its_operator_is_failing() {
        let failed = json!({"status": {"phase": "Failed"}});
        assert_eq!(RULE.roles(healthy().patch("Pod", "etcd", failed.clone())), [Role::Note]);
        assert_eq!(RULE.roles(degraded("etcd", "installer failed").patch("Pod", "etcd", failed)), []);
    }
}
