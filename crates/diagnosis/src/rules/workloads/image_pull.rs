//! Images cannot be pulled.

use mustsee_api::Subject;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "image-pull",
    explanation: "Pods are in ImagePullBackOff. Failures with one error are one finding; across several \
                  workloads, a credentials error goes to the pull secret, and a missing image goes to the \
                  mirror rule that covers it. Catalogue and sample images, which fail on any disconnected \
                  cluster, are only a risk.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let pulling = graph
        .faults_of(kinds::POD)
        .filter(|pod| pod.state.contains("ImagePull") || pod.state.contains("InvalidImageName"));
    let known = pattern!(concat!(
        r"(?i)unauthorized|authentication required|invalid username|parse auth",
        r"|manifest unknown|name unknown|not found|x509|no such host|i/o timeout",
        r"|connection refused|toomanyrequests"
    ));
    let is_optional = |pod: &Fault<'_>| {
        pod.object.namespace() == "openshift-marketplace"
            && !pod.object.name().starts_with("marketplace-operator")
    };
    let error_of = |pod: &Fault<'_>| pod.hit(known).map(|hit| hit.part(0).to_lowercase()).unwrap_or_default();
    // Only the pods whose events survive show the error. The rest of their kind share it.
    let any_error = pulling
        .clone()
        .filter(|pod| !is_optional(pod))
        .map(error_of)
        .find(|error| !error.is_empty())
        .unwrap_or_default();
    let key = |pod: &&Fault<'_>| {
        let tenant =
            Some(pod.object.namespace().to_owned()).filter(|namespace| !crate::graph::is_platform(namespace));
        (
            is_optional(pod),
            tenant,
            Some(error_of(pod))
                .filter(|error| !error.is_empty() && !is_optional(pod))
                .unwrap_or(any_error.clone()),
        )
    };
    let draft = |pods: Vec<&Fault<'_>>| {
        let hit = pods.iter().find_map(|pod| pod.hit(known));
        let first = hit.as_ref().map_or(pods[0], |hit| hit.fault);
        let image = first
            .pod()
            .and_then(|pod| {
                pod.containers().find(|status| status.at("state.waiting.reason").str().contains("Image"))
            })
            .map(|status| status.get("image"));
        let workloads = pods.iter().map(|pod| pod.object.workload().name()).unique().collect_vec();
        let error = hit.as_ref().map(|hit| format!(": {}", hit.part(0))).unwrap_or_default();
        let is_auth = pattern!("(?i)auth|username").is_match(&error);
        let mirror = mirror_rule(graph, image.map_or("", |image| image.str()));
        let draft = workload_draft(&pods, &format!("cannot pull its image{error}"))
            .detail(format!(
                "{} of {} wait for {}. {}",
                count_of(pods.len(), "pod"),
                some_of(workloads.iter().copied()),
                image.map_or("an image", |image| image.str()),
                hit.as_ref().map(|hit| innermost(hit.clue.text())).unwrap_or_default()
            ))
            .remedy(
                if is_auth {
                    "Correct the credentials for that registry in the pull secret."
                } else {
                    "Put the image in the registry or mirror, or correct its name or the mirror rule."
                },
                "A change to the global pull secret or to mirror rules is rolled out to every node.",
            )
            .citing(
                hit.iter()
                    .map(Hit::cite)
                    .chain(image.map(|image| image.cite()))
                    .chain(mirror.map(|rule| rule.cite())),
            );
        let shared: Option<Subject> = if is_auth {
            Some(kinds::SECRET.subject("openshift-config", "pull-secret"))
        } else {
            mirror.map(|rule| rule.object.subject().clone())
        };
        let is_release_image = crate::graph::is_platform(first.object.namespace());
        match shared {
            _ if is_optional(first) => Draft { standing: Standing::Risk, ..draft },
            Some(subject) if is_release_image && (is_auth || workloads.len() > 1) => {
                Draft { title: format!("Images cannot be pulled with {subject}{error}"), subject, ..draft }
                    .confidence(Confidence::Probable)
            }
            _ => draft,
        }
    };
    grouped(pulling, key).map(draft).collect()
}

fn mirror_rule<'c>(graph: &Graph<'c>, image: &str) -> Option<mustsee_cluster::Field<'c>> {
    let policies =
        graph.cluster.all(kinds::CONTENT_SOURCE_POLICY).chain(graph.cluster.all(kinds::DIGEST_MIRRORS));
    let rules = policies.flat_map(|policy| {
        policy.at("spec.repositoryDigestMirrors").or(policy.at("spec.imageDigestMirrors")).items()
    });
    rules
        .map(|rule| rule.get("source"))
        .find(|source| source.text().is_some_and(|source| image.starts_with(source)))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_lasting_failure_is_a_cause_and_a_first_retry_is_not() {
        RULE.blames(
            &waiting("console", 60, "ImagePullBackOff", "manifest unknown"),
            "Deployment openshift-console/console",
        );
        RULE.blames(
            &waiting("console", 60, "ErrImagePull", "unauthorized"),
            "Secret openshift-config/pull-secret",
        );
        assert_eq!(RULE.roles(&waiting("console", 1, "ErrImagePull", "i/o timeout")), []);
    }
}
