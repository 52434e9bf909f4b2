//! The cluster cannot reach its own routes.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "ingress-path",
    explanation: "Route checks of authentication, console or ingress fail while the routers are ready. The \
                  end of the error names the broken hop: the wildcard DNS record, the upstream resolver, \
                  the load balancer, or the certificate. With unready routers, the walk goes on to them \
                  instead.",
    needs: Needs::Kinds(&[kinds::CLUSTER_OPERATOR]),
    check,
};

/// The end of an error, what it means, and what to do.
const HOPS: [(&str, &str, &str); 5] = [
    (
        "no such host",
        "the wildcard DNS record for the applications' domain is missing",
        "Create the `*.apps` record, pointing at the ingress load balancer.",
    ),
    (
        "server misbehaving",
        "the upstream DNS resolver fails",
        "Mend the resolvers in the nodes' /etc/resolv.conf, or the DNS operator's forwarders.",
    ),
    (
        "certificate is valid for",
        "the applications' domain leads to another server or certificate",
        "Point the `*.apps` record and port 443 at the routers, and check the names in their certificate.",
    ),
    (
        "unknown authority",
        "the routers' certificate is not trusted",
        "Add its CA to the ConfigMap that `spec.trustedCA` of the Proxy names.",
    ),
    (
        "",
        "the load balancer does not pass traffic to the routers",
        "Check that its pools for ports 80 and 443 hold the nodes that the routers run on now.",
    ),
];

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let hits = route_failures(graph);
    let hop = |hit: &Hit<'_, '_>| {
        HOPS.iter().position(|(ending, ..)| hit.part(1).contains(ending)).unwrap_or(HOPS.len() - 1)
    };
    let Some(hit) = hits.iter().min_by_key(|hit| hop(hit)) else { return Vec::new() };
    let (_, meaning, remedy) = HOPS[hop(hit)];
    let routers = graph.cluster.within(kinds::POD, "openshift-ingress").collect_vec();
    let are_down = !routers.is_empty() && routers.iter().all(|router| graph.fault(*router).is_some());
    let operator = graph.cluster.operator("ingress").and_then(|ingress| graph.fault(ingress.0));
    if are_down || operator.is_some_and(|ingress| ingress.says(pattern!("DeploymentAvailable=False"))) {
        return Vec::new();
    }
    let subject = kinds::INGRESS_CONTROLLER.subject("openshift-ingress-operator", "default");
    let state = if routers.is_empty() {
        "The routers were not collected."
    } else {
        "The routers are ready, so the fault lies on the way to them."
    };
    let draft =
        Draft::new(Standing::Latent, &subject, format!("The cluster cannot reach its own routes: {meaning}"))
            .detail(format!(
                "{state} The check ends with \"{}\". The address 172.30.0.10 in such an error does not \
                 implicate the cluster's DNS.",
                hit.part(1)
            ))
            .remedy(remedy, "Low: the operators recover by themselves.")
            .confidence(Confidence::Probable)
            .since(hits.iter().filter_map(|hit| hit.fault.since).min());

    let draft = draft
        .covering(subjects(&hits).chain(failing_canary(graph)))
        .resting_on([hit.subject()])
        .citing(hits.iter().map(|hit| hit.clue.cite_phrase(hit.part(1))));
    vec![draft.unproven_if(routers.is_empty(), "oc adm inspect clusteroperator/ingress")]
}

/// The ingress operator's own check of a route, which often fails without saying why.
pub(super) fn failing_canary<'g>(graph: &'g Graph<'_>) -> impl Iterator<Item = &'g mustsee_api::Subject> {
    graph
        .faults_of(kinds::CLUSTER_OPERATOR)
        .filter(|operator| operator.says(pattern!("CanaryChecks")))
        .map(Fault::subject)
}

pub(super) fn route_failures<'g, 'c>(graph: &'g Graph<'c>) -> Vec<Hit<'g, 'c>> {
    graph.hits(pattern!(concat!(
        r"(?:Route\w*(?:Degraded|Available)|[Cc]anary|RouterCerts|https://[\w.-]+\.apps\.)[^\n]*?",
        r"(no such host|server misbehaving|certificate is valid for|unknown authority",
        r"|connection refused|connection reset|EOF|i/o timeout|deadline exceeded|no route to host)",
    )))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn with_ready_routers_the_error_names_the_hop() {
        let mut sketch = degraded(
            "console",
            "RouteHealthDegraded: Get \"https://c.apps.x/health\": lookup c.apps.x on 172.30.0.10:53: no \
             such host",
        );
        assert!(
            RULE.blames(&sketch, "IngressController openshift-ingress-operator/default")
                .title
                .contains("wildcard")
        );
        assert_eq!(RULE.roles(sketch.patch("Pod", "router", unready(60, json!({})))), []);
    }
}
