//! An aggregated API does not answer.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "aggregated-api",
    explanation: "APIServices have been unavailable for a while. That is nearly always a middle link, so \
                  failing backends take the blame. With ready backends, the network between nodes is \
                  suspected. A dead third-party API is a risk, unless something stuck names its group. \
                  Blips during a rollout do not count.",
    needs: Needs::Kinds(&[kinds::API_SERVICE]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let down = graph.faults_of(kinds::API_SERVICE).filter(|service| service.is_lasting);
    let draft = |services: Vec<&Fault<'_>>| {
        let first = services[0];
        let (namespace, name) =
            (first.object.at("spec.service.namespace").str(), first.object.at("spec.service.name").str());
        let is_served = graph
            .cluster
            .get(kinds::ENDPOINTS, namespace, name)
            .is_some_and(|endpoints| graph.fault(endpoints).is_none());
        let outages = graph
            .cluster
            .all(kinds::CONNECTIVITY_CHECK)
            .filter_map(|check| check.condition_is("Reachable", "False"))
            .filter(|_| is_served);
        let (state, remedy) = match is_served {
            true => (
                "although its backend is ready",
                "Check the overlay between nodes: MTU, firewall and NIC offload. The connectivity checks \
                 show which pairs fail.",
            ),
            false => (
                "because nothing serves it",
                "Restore its backend, or delete the APIService if its operator is gone.",
            ),
        };
        Draft::new(Standing::Latent, first.subject(), format!("{} is unavailable {state}", first.subject()))
            .detail(format!(
                "Service {namespace}/{name} should answer for {}. Discovery and namespace deletion fail \
                 while it does not. {}",
                count_of(services.len(), "API"),
                brief(first.clues[0].text())
            ))
            .remedy(remedy, "Deleting an APIService removes that API from the cluster.")
            .confidence(Confidence::Probable)
            .since(first.since)
            .shared_by(services.iter().map(|service| service.subject()))
            .citing([first.clues[0].cite()])
            .citing(outages.map(|outage| outage.cite()))
    };
    grouped(down, |service| service.object.at("spec.service.namespace").str()).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_dead_api_is_a_cause_only_of_what_names_it() {
        let api = json!({
            "spec": {"group": "custom.metrics.k8s.io"},
            "status": {"conditions": [condition("Available=False", 300, "ServiceNotFound", "gone")]},
        });
        let api = object(kinds::API_SERVICE, "v1.custom.metrics.k8s.io", api);
        assert_eq!(RULE.roles(healthy().add(api.clone())), [Role::Risk]);
        RULE.blames(
            degraded(
                "monitoring",
                "custom.metrics.k8s.io/v1: the server is currently unable to handle the request",
            )
            .add(api),
            "APIService v1.custom.metrics.k8s.io",
        );
    }
}
