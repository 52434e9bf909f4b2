//! An admission webhook blocks what the platform must write.

use crate::graph::is_platform;
use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "webhook-down",
    explanation: "A failing object's error names a webhook that cannot be called or that denies the \
                  request. A webhook that fails open, or that nothing complains of, does not count. A \
                  platform webhook whose own pods are failing is a symptom of those.",
    needs: Needs::Kinds(&[kinds::VALIDATING_WEBHOOKS]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let cluster = graph.cluster;
    let mut hits = graph.hits(pattern!(concat!(
        r#"failed calling (?:admission )?webhook \\*"([^"\\]+)\\*""#,
        r#"|admission webhook \\*"([^"\\]+)\\*" denied"#
    )));
    hits.retain(|hit| !hit.clue.text().contains("failing open"));
    let draft = |hits: Vec<Hit<'_, '_>>| {
        let hit = &hits[0];
        let (name, denies) = (format!("{}{}", hit.part(1), hit.part(2)), hit.part(1).is_empty());
        let mut configurations =
            cluster.all(kinds::VALIDATING_WEBHOOKS).chain(cluster.all(kinds::MUTATING_WEBHOOKS));
        let webhook =
            configurations.find_map(|configuration| configuration.at("webhooks").item_with("name", &name));
        if !denies && webhook.is_some_and(|webhook| webhook.get("failurePolicy").str() == "Ignore") {
            return None;
        }
        let subject = webhook.map_or_else(
            || kinds::VALIDATING_WEBHOOKS.subject("", &name),
            |webhook| webhook.object.subject().clone(),
        );
        let (namespace, service) = webhook.map_or(("", ""), |webhook| {
            (
                webhook.at("clientConfig.service.namespace").str(),
                webhook.at("clientConfig.service.name").str(),
            )
        });
        let backend =
            cluster.get(kinds::ENDPOINTS, namespace, service).and_then(|endpoints| graph.fault(endpoints));
        let blocked =
            hits.iter().filter(|hit| !hit.fault.is_headline()).map(|hit| hit.subject().name.as_str());
        let standing =
            if hits.iter().any(|hit| hit.fault.is_lasting) { Standing::Everyday } else { Standing::Young };
        let draft = Draft::new(
            standing,
            &subject,
            format!(
                "{subject} {}",
                if denies {
                    "denies writes that the cluster needs"
                } else {
                    "blocks writes, because its backend cannot be reached"
                }
            ),
        )
        .detail(format!(
            "The API server must ask webhook {name} before it admits these objects, and gets: {}. Blocked: \
             {}.",
            innermost(hit.clue.text().split_once(hit.part(0)).map_or("", |(_, reply)| reply.trim_start_matches([':', ' ']))),
            some_of(blocked.chain(["what depends on it"]))
        ))
        .remedy(
            "Restore its backend, or exclude the platform's namespaces with a namespaceSelector. Failing \
             that, save the configuration and remove it for a time.",
            "While it is off, what it guards goes unchecked.",
        )
        .since(hits.iter().filter_map(|hit| hit.fault.since).min())
        .covering(subjects(&hits))
        .citing(webhook.map(|webhook| webhook.get("failurePolicy").cite()))
        .citing(hits.iter().rev().map(Hit::cite))
        .citing(backend.map(|backend| backend.clues[0].cite()))
        .unproven_if(
            webhook.is_none(),
            "oc get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml",
        );
        // Another's backend may be down for any reason; the platform is stuck because the webhook fails closed.
        Some(if is_platform(namespace) {
            draft.resting_on(backend.map(Fault::subject))
        } else {
            draft.covering(backend.map(Fault::subject)).covering(backend_pods(graph, namespace))
        })
    };
    grouped(hits, |hit| (hit.part(1), hit.part(2))).filter_map(draft).collect()
}

fn backend_pods<'g>(
    graph: &'g Graph<'_>,
    namespace: &'g str,
) -> impl Iterator<Item = &'g mustsee_api::Subject> {
    graph.faults_of(kinds::POD).filter(move |pod| pod.object.namespace() == namespace).map(Fault::subject)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn only_a_webhook_that_fails_closed_counts() {
        let with_policy = |policy| {
            failing_update(
                "deployment a/b has a replica failure FailedCreate: failed calling webhook \
                 \"pods.guard.example\": no endpoints available",
            )
            .add(object(
                kinds::VALIDATING_WEBHOOKS,
                "guard",
                json!({"webhooks": [{"name": "pods.guard.example", "failurePolicy": policy}]}),
            ))
            .clone()
        };
        let finding = RULE.blames(&with_policy("Fail"), "ValidatingWebhookConfiguration guard");
        assert!(finding.detail.contains("gets: no endpoints available."), "{}", finding.detail);
        assert_eq!(RULE.roles(&with_policy("Ignore")), []);
    }
}
