//! The API server does not admit a workload's pods.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "pods-refused",
    explanation: "A workload's pods are forbidden, by a quota, a limit range, pod security or a missing \
                  service account. A quota is named as the subject. A rollout that is merely slow does not \
                  count.",
    needs: Needs::Kinds(&[kinds::DEPLOYMENT]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let mut hits = graph
        .hits(pattern!(r#"pods \\*"[^"]*" is forbidden: (?:(?:exceeded|failed) quota: ([a-z0-9.-]+))?"#));
    hits.retain(|hit| hit.fault.object.kind().group == "apps");
    let draft = |hit: &Hit<'_, '_>| {
        let quota = Some(hit.part(1))
            .filter(|name| !name.is_empty())
            .map(|name| kinds::Kind::new("", "ResourceQuota").subject(hit.fault.object.namespace(), name));
        let reason = hit.clue.text().split_once("is forbidden: ").map_or("", |(_, reason)| reason);
        Draft::new(
            if hit.fault.is_lasting { Standing::Everyday } else { Standing::Young },
            quota.as_ref().unwrap_or(hit.subject()),
            format!("{} may not create pods: {}", hit.subject(), brief(reason)),
        )
        .detail("No pod exists to look at: the API server refuses each one.")
        .remedy(
            "Raise or remove the quota or limit, or restore the service account or its access to an SCC.",
            "That also loosens the policy for others in the namespace.",
        )
        .since(hit.fault.since)
        .covering([hit.subject()])
        .citing([hit.cite()])
    };
    hits.iter().map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_quota_is_named_and_a_slow_rollout_is_left_alone() {
        let failing = |state, message| {
            healthy().set("Deployment", "console", condition(state, 60, "", message)).clone()
        };
        RULE.blames(
            &failing(
                "ReplicaFailure",
                "pods \"console-1\" is forbidden: exceeded quota: tight, requested: pods=1",
            ),
            "ResourceQuota openshift-console/tight",
        );
        assert_eq!(RULE.roles(&failing("Progressing=False", "timed out progressing")), []);
    }
}
