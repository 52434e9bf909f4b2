//! The requested release cannot be downloaded or verified.

use crate::rules::prelude::*;
use crate::situation::refusal;

pub(crate) const RULE: Rule = Rule {
    id: "release-unverified",
    explanation: "An update was refused because its release image could not be fetched or its signature \
                  could not be verified. A failure to fetch the list of updates is harmless, and does not \
                  count.",
    needs: Needs::Kinds(&[kinds::CLUSTER_VERSION]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let Some(refusal) = graph
        .cluster
        .version()
        .and_then(refusal)
        .filter(|refusal| !refusal.reason().contains("Precondition"))
    else {
        return Vec::new();
    };
    let subject = refusal.0.object.subject();
    let downloads = graph.faults_of(kinds::POD).filter(|pod| {
        pod.object.namespace() == "openshift-cluster-version" && pod.object.name().starts_with("version-")
    });
    let draft = if pattern!("(?i)signature|verif").is_match(refusal.message()) {
        Draft::new(
            Standing::Cause,
            subject,
            "The update is refused: the release's signature cannot be verified",
        )
        .remedy(
            "Give the cluster the signature: let it reach the signature store, or apply the signature \
             ConfigMap that mirroring produced. Check the digest too.",
            "Low. Do not force the update: that skips verification and every other gate.",
        )
    } else {
        Draft::new(
            Standing::Cause,
            subject,
            format!("The update is refused: the release cannot be fetched: {}", innermost(refusal.message())),
        )
        .remedy(
            "Check that the release is in the registry or mirror, that a mirror rule covers it, and that \
             the pull secret opens it.",
            "Changing mirror rules restarts the container runtime on every node.",
        )
        .resting_on([subject])
    };
    let detail = format!(
        "Nothing of the new release has been applied, so any operator fault is a separate matter. \
         ClusterVersion says: {}",
        brief(refusal.message())
    );
    vec![
        draft
            .detail(detail)
            .since(refusal.since())
            .citing([refusal.cite()])
            .citing(downloads.map(|pod| pod.clues[0].cite())),
    ]
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn an_unverified_release_is_the_cause() {
        let refused = condition(
            "ReleaseAccepted=False",
            30,
            "RetrievePayload",
            "The update cannot be verified: unable to locate a valid signature",
        );
        assert!(
            RULE.blames(healthy().set("ClusterVersion", "", refused), "ClusterVersion version")
                .title
                .contains("signature")
        );
    }

    #[test]
    fn a_missing_channel_is_not() {
        assert_eq!(
            RULE.roles(healthy().set(
                "ClusterVersion",
                "",
                condition("RetrievedUpdates=False", 30, "NoChannel", "")
            )),
            []
        );
    }
}
