//! Nodes refer to a rendered MachineConfig that does not exist.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "rendered-config-missing",
    explanation: "A node's daemon cannot find its rendered configuration. At installation, the bootstrap \
                  and in-cluster renders differ; later, someone deleted a render that was in use. Old \
                  renders that nothing uses do not count.",
    needs: Needs::Kinds(&[kinds::NODE, kinds::POOL]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let missing = pattern!(concat!(
        r#"(rendered-[a-z0-9-]+)\\*" not found|bootstrap generated MC (rendered-[a-z0-9-]+)"#,
        r#"|missing MachineConfig (rendered-[a-z0-9-]+)"#
    ));
    let name = |report: &Report<'_, '_>| [1, 2, 3].map(|group| report.hit.part(group)).concat();
    let draft = |reports: Vec<Report<'_, '_>>| {
        let name = name(&reports[0]);
        let (story, remedy) = match graph.situation.phase {
            Phase::Installing => (
                "The bootstrap machine and the cluster rendered different configurations, and their \
                 difference is the cause.",
                "Make the install-time inputs agree, and install again.",
            ),
            _ => (
                "It was deleted while nodes were using it.",
                "Recreate it from the node's copy in `/etc/machine-config-daemon/currentconfig`.",
            ),
        };
        let difference = graph
            .cluster
            .files_at("bootstrapconfigdiff")
            .map(|member| mustsee_api::Source::file(&member.path));
        let draft = node_draft(&reports, &format!("cannot find MachineConfig {name}"))
            .detail(story)
            .citing(difference);
        Draft { subject: kinds::MACHINE_CONFIG.subject("", &name), ..draft }
            .remedy(remedy, "Editing node annotations instead has made such cases worse.")
    };
    grouped(node_reports(graph, missing), name).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn the_missing_render_is_the_subject() {
        RULE.blames(
            &node_reporting("machineconfig \"rendered-worker-abc\" not found"),
            "MachineConfig rendered-worker-abc",
        );
        assert_eq!(RULE.roles(&node_reporting("secret \"pull\" not found")), []);
    }
}
