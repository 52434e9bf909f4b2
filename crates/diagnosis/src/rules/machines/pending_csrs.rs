//! Nodes wait for their certificates to be approved.

use mustsee_api::Subject;
use mustsee_cluster::{Object, decode};

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "pending-csrs",
    explanation: "Kubelet certificate requests have been pending for over ten minutes, for machines that \
                  are not Ready nodes. Requests are grouped by the node name inside them. Pending serving \
                  certificates of Ready nodes are a risk, unless something fails on them.",
    needs: Needs::Kinds(&[kinds::CSR]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let requests = pending(graph).map(|request| (request, node_name(request)));
    let is_ready = |name: &str| graph.cluster.node(name).is_some_and(|node| node.not_ready().is_none());
    let draft = |requests: Vec<(Object<'_>, String)>| {
        let (oldest, is_joined) = (requests[0].0, is_ready(&requests[0].1));
        let names = requests.iter().map(|(_, name)| name.as_str()).unique().collect_vec();
        let nodes = names.iter().filter_map(|name| graph.cluster.node(name)).map(|node| node.0.subject());
        let effect = if is_joined {
            "Logs, exec and metrics fail on them."
        } else {
            "They have booted and asked to join, and nothing approves a request that no Machine matches."
        };
        let title = format!(
            "{} of {} wait for approval",
            count_of(requests.len(), "certificate request"),
            count_of(names.len(), "node")
        );
        let draft = Draft::new(
            if is_joined { Standing::Latent } else { Standing::Everyday },
            oldest.subject(),
            title,
        )
        .detail(format!("They come from {}. {effect}", some_of(names.iter().copied())))
        .remedy(
            "Check that the names are your machines, then `oc adm certificate approve NAME`. Each node then \
             files a second, serving request: approve that too.",
            "Approving a stranger's request lets it join the cluster.",
        )
        .since(oldest.created())
        .citing(requests.iter().unique_by(|(_, name)| name).map(|(request, _)| request.cite()));
        if is_joined {
            draft.covering(subjects(&graph.hits(pattern!("remote error: tls: internal error"))))
        } else {
            draft.covering(nodes).covering(waiting_for_nodes(graph))
        }
    };
    // A node that has joined since leaves its earlier client requests behind.
    let current = requests.filter(|(request, name)| {
        !is_ready(name) || request.at("spec.signerName").str().ends_with("serving")
    });
    grouped(current.sorted_by_key(|(request, _)| request.created()), |(_, name)| is_ready(name))
        .map(draft)
        .collect()
}

pub(super) fn pending<'c>(graph: &Graph<'c>) -> impl Iterator<Item = Object<'c>> {
    graph.cluster.all(kinds::CSR).filter(|request| {
        let user = request.at("spec.username").str();
        request.conditions().next().is_none()
            && (user.ends_with("node-bootstrapper") || user.starts_with("system:node:"))
            && graph.has_lasted(request.created(), Span::minutes(10))
    })
}

/// What fails for want of nodes.
pub(super) fn waiting_for_nodes<'g>(graph: &'g Graph<'_>) -> impl Iterator<Item = &'g Subject> {
    let has_workers =
        graph.cluster.nodes().any(|node| !node.is_control_plane() && node.not_ready().is_none());
    let lack = if has_workers {
        pattern!("Insufficient (?:cpu|memory)|free ports|anti-affinity")
    } else {
        pattern!("nodes are available|no nodes available|0 worker nodes")
    };
    let operators = graph.failing_operators(if has_workers {
        &["machine-api"]
    } else {
        &["machine-api", "ingress", "monitoring", "image-registry"]
    });
    graph.faults.iter().filter(move |fault| fault.says(lack)).map(Fault::subject).chain(operators)
}

fn node_name(request: Object<'_>) -> String {
    let asked = decode::requested_name(request.at("spec.request").str())
        .unwrap_or_else(|| request.at("spec.username").to_string());
    asked.strip_prefix("system:node:").unwrap_or("an unnamed machine").to_owned()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn an_old_request_counts_and_a_new_one_does_not() {
        let filed = |age| {
            healthy().add(object(kinds::CSR, "csr-1", json!({
                "metadata": {"creationTimestamp": ago(age)},
                "spec": {"username": "system:node:worker-9"},
            }))).clone()
        };
        assert!(RULE.blames(&filed(40), "CertificateSigningRequest csr-1").detail.contains("worker-9"));
        assert_eq!(RULE.roles(&filed(2)), []);
    }
}
