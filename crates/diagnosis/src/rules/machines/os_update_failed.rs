//! The operating system cannot be updated on a node.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "os-update-failed",
    explanation: "A node is Degraded by an rpm-ostree or image error, or booted the wrong OS image. The \
                  daemon's first such error is quoted, because later retries only say that the state on \
                  disk is wrong. A pool that merely timed out does not count.",
    needs: Needs::Kinds(&[kinds::NODE]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let failure = pattern!(concat!(
        r"(?i)failed to update OS|rpm-ostree|depsolve|Hardlinking|chcon",
        r"|finalize previous deployment|expected target osImageURL|error pulling image"
    ));
    let draft = |reports: Vec<Report<'_, '_>>| {
        let log = graph
            .cluster
            .node(&reports[0].node.name)
            .map(|node| machine_config_log(graph, "machine-config-daemon", Some(node)))
            .unwrap_or_default();
        let first =
            log.iter().find(|line| line.body().starts_with(['E', 'W']) && failure.is_match(line.body()));
        let error = first.map_or(&*reports[0].reason, |line| line.message());
        node_draft(&reports, &format!("cannot update the operating system: {}", innermost(error)))
            .detail(format!(
                "The machine-config daemon gave up, and its pool waits. The first error: {}",
                brief(error)
            ))
            .remedy(
                "On the node, check `rpm-ostree status` for layered packages and extra repositories, access \
                 to the registry, and free space in /boot. The daemon retries by itself.",
                "The node reboots once the update succeeds.",
            )
            .citing(first.map(|line| line.cite(&innermost(error))))
            .unproven_if(
                first.is_none() && error.contains("osImageURL"),
                format!("oc adm node-logs {} -u rpm-ostreed -u ostree-finalize-staged", reports[0].node.name),
            )
    };
    grouped(node_reports(graph, failure), |report| report.hit.part(0).to_lowercase()).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn an_ostree_error_counts_and_a_time_out_does_not() {
        RULE.blames(
            &node_reporting(
                "failed to update OS to x: error running rpm-ostree rebase: Could not depsolve transaction",
            ),
            "Node worker-1",
        );
        assert_eq!(
            RULE.roles(&degraded("machine-config", "error during syncRequiredMachineConfigPools: timed out")),
            []
        );
    }
}
