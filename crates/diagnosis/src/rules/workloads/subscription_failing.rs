//! OLM cannot install or update an operator.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "subscription-failing",
    explanation: "A Subscription cannot be resolved, unpacked or installed, or its ClusterServiceVersion \
                  has failed. That does not hold a cluster update, so during one it is only a risk. An \
                  install plan that waits for approval does not count.",
    needs: Needs::Kinds(&[kinds::SUBSCRIPTION]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let cluster = graph.cluster;
    let subscriptions = cluster.all(kinds::SUBSCRIPTION).filter_map(|subscription| {
        let failure = ["ResolutionFailed", "InstallPlanFailed", "BundleUnpackFailed"]
            .into_iter()
            .find_map(|name| subscription.condition_is(name, "True"))?;
        Some((subscription, Clue::Condition(failure), failure.since()))
    });
    // OLM copies a cluster-wide operator's version into every namespace.
    let failed = cluster.all(kinds::CSV).filter(|csv| {
        csv.text().contains("Failed")
            && csv.at("status.phase").str() == "Failed"
            && csv.at("status.reason").str() != "Copied"
    });
    let versions = failed.map(|csv| {
        (
            csv,
            Clue::Field(csv.at("status.message").or(csv.at("status.phase"))),
            csv.at("status.lastTransitionTime").time(),
        )
    });
    let lasting =
        subscriptions.chain(versions).filter(|(.., since)| graph.has_lasted(*since, Span::minutes(15)));
    let drafts = grouped(lasting, |(object, clue, _)| (object.namespace(), gist(clue.text()))).map(|group| {
        let (object, clue, since) = &group[0];
        let own = graph.faults_of(kinds::DEPLOYMENT).filter(|deployment| {
            object.kind() == kinds::CSV && deployment.object.namespace() == object.namespace()
        });
        // A bare reason may be what an earlier attempt left behind.
        Draft::new(
            if clue.text().contains(' ') { Standing::Everyday } else { Standing::Risk },
            object.subject(),
            format!("{} is failing: {}", object.subject(), innermost(clue.text())),
        )
        .detail(format!(
            "OLM cannot install or update {}. It says: {}",
            some_of(group.iter().map(|(object, ..)| object.name())),
            brief(clue.text())
        ))
        .remedy(
            "Check that its catalogue is healthy and offers that package and channel. Remove a failed \
             install plan or an orphaned version, so that OLM tries again.",
            "Removing a ClusterServiceVersion stops that operator until it is installed again.",
        )
        .since(*since)
        .resting_on(own.map(Fault::subject))
        .citing(group.iter().map(|(_, clue, _)| clue.cite()))
    });
    drafts.collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_failed_resolution_counts_and_a_pending_approval_does_not() {
        let with = |state| {
            healthy()
                .add(object(
                    kinds::SUBSCRIPTION,
                    "shop/cart",
                    json!({"status": {"conditions": [condition(state, 60, "", "no such channel")]}}),
                ))
                .clone()
        };
        RULE.blames(&with("ResolutionFailed"), "Subscription shop/cart");
        assert_eq!(RULE.roles(&with("InstallPlanPending")), []);
    }
}
