//! How full nodes are.

use mustsee_api::Usage;
pub(crate) use mustsee_cluster::kube::amount;
use mustsee_cluster::kube::{Node, Pod, quantity};

pub(crate) const CAVEAT: &str =
    "Only collected pods are counted. A must-gather leaves out the namespaces of applications.";

/// CPU, memory and pods. Each is `None` where the input has no pods, or does not say what is allocatable.
pub(crate) fn of(nodes: &[Node<'_>], pods: &[Pod<'_>]) -> [Option<Usage>; 3] {
    let has_pods = nodes.first().is_some_and(|node| node.0.cluster().pods().any(|pod| !pod.0.is_partial()));
    [("cpu", "CPU"), ("memory", "Memory"), ("pods", "Pods")].map(|(resource, name)| {
        let allocatable: f64 =
            nodes.iter().map(|node| quantity(node.0.at("status.allocatable").get(resource).value)).sum();
        let running = pods.iter().filter(|pod| !pod.is_finished());
        let requested = running
            .fold(0.0, |sum, pod| sum + if resource == "pods" { 1.0 } else { pod.requested(resource) });
        (has_pods && allocatable > 0.0).then(|| Usage {
            resource: name.to_owned(),
            requested: amount(resource, requested),
            allocatable: amount(resource, allocatable),
            // Cut off, as `oc describe node` does.
            percent: (requested * 100.0 / allocatable + 1e-9) as u32,
        })
    })
}
